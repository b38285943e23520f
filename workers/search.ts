import { search } from '$lib/services/search';
import { serve } from '$lib/services/serve';

const services = { search };
export type SearchServices = typeof services;
serve(services);
