import { prepareRules } from '$lib/core/redact/search';
import { detail } from '$lib/services/detail';
import { layer } from '$lib/services/layer';
import { native } from '$lib/services/native';
import { privacy } from '$lib/services/privacy';
import { resume } from '$lib/services/resume';
import { serve } from '$lib/services/serve';
import { share } from '$lib/services/share';
import { tools } from '$lib/services/tools';
import { tree } from '$lib/services/tree';

const services = { tree, layer, detail, resume, native, share, privacy, tools };
export type SessionServices = typeof services;
serve(services);
prepareRules();
