import { backup } from '$lib/services/backup';
import { refresh } from '$lib/services/refresh';
import { serve } from '$lib/services/serve';
import { sweep } from '$lib/services/sweep';

const services = { sweep, backup, refresh };
export type UpkeepServices = typeof services;
serve(services);
