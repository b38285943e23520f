import type { ReadDatabase } from '$lib/core/import/stores';

/** Reads databases on a worker that ends when `signal` aborts. SQLite is loaded with the first of them. */
export function databaseReader(signal: AbortSignal): ReadDatabase {
  let started: Promise<ReadDatabase> | undefined;
  const start = async (): Promise<ReadDatabase> => {
    const worker = (await import('./database-worker')).newDatabaseWorker();
    signal.addEventListener('abort', () => worker.stop(signal.reason));
    return (...asked) => {
      signal.throwIfAborted();
      return worker.services.database.read(...asked);
    };
  };
  return async (...asked) => (await (started ??= start()))(...asked);
}
