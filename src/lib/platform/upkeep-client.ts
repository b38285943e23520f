import { cleanUpAfter } from '$lib/storage/pending';
import type { UpkeepServices } from '$workers/upkeep';
import UpkeepWorker from '$workers/upkeep?worker&inline';
import { WorkerLink, type Services } from './worker-link';

/**
 * Runs a pass over the whole library on a worker of its own. The worker ends with it, or at once
 * on `signal`, so words that it was given to redact do not stay in memory.
 */
export async function withUpkeep<Result>(
  signal: AbortSignal,
  task: (services: Services<UpkeepServices>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const link = new WorkerLink<UpkeepServices>(() => new UpkeepWorker());
  const stop = (): void => link.stop(signal.reason);
  signal.addEventListener('abort', stop);
  try {
    return await task(link.services);
  } catch (error) {
    cleanUpAfter(error);
    throw error;
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
