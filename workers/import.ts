import { prepareRules } from '$lib/core/redact/search';
import { importing } from '$lib/services/import';
import { live } from '$lib/services/live';
import { serve } from '$lib/services/serve';

const services = { importing, live };
export type ImportServices = typeof services;
serve(services);
prepareRules();
