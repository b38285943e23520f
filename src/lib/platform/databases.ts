import { transfer } from 'comlink';
import type { Databases } from '$lib/core/import/stores';

/** Reads databases on a worker that ends when `signal` aborts. SQLite is loaded with the first of them. */
export function databasesUntil(signal: AbortSignal): Databases {
  let started: Promise<Databases> | undefined;
  const start = async (): Promise<Databases> => {
    const worker = (await import('./database-worker')).newDatabaseWorker();
    signal.addEventListener('abort', () => worker.stop(signal.reason));
    return worker.services.database;
  };
  const service = async (): Promise<Databases> => {
    const running = await (started ??= start());
    signal.throwIfAborted();
    return running;
  };
  return {
    open: async (...asked) => (await service()).open(...asked),
    async read(...asked) {
      const piece = await (await service()).read(...asked);
      return transfer(piece, 'bytes' in piece ? [piece.bytes.buffer] : []);
    },
  };
}
