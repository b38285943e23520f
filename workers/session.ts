import { prepareRules } from '$lib/core/redact/search';
import { detail } from '$lib/services/detail';
import { annotations } from '$lib/services/annotations';
import { exits, libraryExits } from '$lib/services/exits';
import { history } from '$lib/services/history';
import { files } from '$lib/services/files';
import { privacy } from '$lib/services/privacy';
import { resume } from '$lib/services/resume';
import { serve } from '$lib/services/serve';
import { share } from '$lib/services/share';
import { tree } from '$lib/services/tree';

const services = {
  tree,
  annotations,
  detail,
  files,
  resume,
  exits,
  libraryExits,
  share,
  privacy,
  history,
};
export type SessionServices = typeof services;
serve(services);
prepareRules();
