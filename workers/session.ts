import { prepareRules } from '$lib/core/redact/search';
import { detail } from '$lib/services/detail';
import { annotations } from '$lib/services/annotations';
import { sessionFiles } from '$lib/services/session-files';
import { privacy } from '$lib/services/privacy';
import { resume } from '$lib/services/resume';
import { serve } from '$lib/services/serve';
import { share } from '$lib/services/share';
import { tools } from '$lib/services/tools';
import { tree } from '$lib/services/tree';

const services = { tree, annotations, detail, resume, sessionFiles, share, privacy, tools };
export type SessionServices = typeof services;
serve(services);
prepareRules();
