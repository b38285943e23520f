import { database } from '$lib/services/database';
import { serve } from '$lib/services/serve';

const services = { database };
export type DatabaseServices = typeof services;
serve(services);
