import { detail } from '$lib/services/detail';
import { annotations } from '$lib/services/annotations';
import { exits, libraryExits } from '$lib/services/exits';
import { history } from '$lib/services/history';
import { files } from '$lib/services/files';
import { privacy } from '$lib/services/privacy';
import { resume } from '$lib/services/resume';
import { search } from '$lib/services/search';
import { serve } from '$lib/services/serve';
import { share } from '$lib/services/share';
import { tree } from '$lib/services/tree';
import { deleteSessions } from '$lib/storage/sessions';

const services = {
  // Thousands of threads take thousands of requests, which would hold up the page.
  library: { delete: deleteSessions },
  tree,
  annotations,
  detail,
  files,
  search,
  resume,
  exits,
  libraryExits,
  share,
  privacy,
  history,
};
export type SessionServices = typeof services;
serve(services);
