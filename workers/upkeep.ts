import { backup } from '$lib/services/backup';
import { serve } from '$lib/services/serve';
import { sweep } from '$lib/services/sweep';

const services = { sweep, backup };
export type UpkeepServices = typeof services;
serve(services);
