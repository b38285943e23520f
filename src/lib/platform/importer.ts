import { proxy, transfer } from 'comlink';
import type { ImportOptions, ImportReport, SourceFile } from '$lib/core/model/import';
import type { ImportPage } from '$lib/services/import';
import { cleanUpAfter } from '$lib/storage/pending';
import { databasesUntil } from './databases';
import { newImportWorker } from './import-worker';
import { prepareTree } from './session-client';

/** More workers than this gain nothing, since they all write to one database. */
const MOST_WORKERS = 8;
/** Sending a file to a worker makes the page wait for the disk. */
const FILES_A_TASK = 64;
/** From this size memory counts more than time, and ending a worker is the one way to free it at once. */
const HUGE_FROM_BYTES = 3e8;

const first = newImportWorker();
const second = newImportWorker();

export function warmUp(): void {
  first.start();
  second.start();
}

/** Has a worker import the files. The page only starts and ends workers, and passes on progress. */
export async function runImport(
  files: SourceFile[],
  options: ImportOptions,
  { onProgress, restore }: Pick<ImportPage, 'onProgress' | 'restore'>,
  signal: AbortSignal,
): Promise<ImportReport> {
  const pool = [first, second];
  const stopAll = (reason?: unknown): void => pool.forEach((worker) => worker.stop(reason));
  const cancel = (): void => stopAll(signal.reason);
  const ended = new AbortController();
  const unsent = [...files];
  let isHuge = false;
  let isRunning = true;

  const page: ImportPage = {
    databases: databasesUntil(ended.signal),
    more: async () => unsent.splice(0, FILES_A_TASK),
    restore,

    onProgress(progress) {
      isHuge = progress.bytesTotal > HUGE_FROM_BYTES;
      // The tree is built on the idle core while the import commits.
      if (progress.preview && progress.isWhole && !isHuge) prepareTree(progress.preview);
      // Progress has a channel of its own, so it may arrive after the result.
      return isRunning ? onProgress(progress) : undefined;
    },

    async hire(count) {
      signal.throwIfAborted();
      const size = Math.min(count + 1, navigator.hardwareConcurrency, MOST_WORKERS);
      while (pool.length < size) pool.push(newImportWorker());
      const ports = pool.slice(1).map((worker) => {
        const { port1, port2 } = new MessageChannel();
        worker.services.importing.help(transfer(port1, [port1])).then(
          // The delay lets the worker send its last answer before it is ended.
          () => isHuge && setTimeout(() => isRunning && worker.stop(), 100),
          (error: unknown) => isRunning && stopAll(error),
        );
        return port2;
      });
      return transfer(ports, ports);
    },
  };

  signal.addEventListener('abort', cancel);
  try {
    return await first.services.importing.run(options, proxy(page));
  } catch (error) {
    stopAll(error);
    cleanUpAfter(error);
    throw error;
  } finally {
    isRunning = false;
    ended.abort();
    signal.removeEventListener('abort', cancel);
    for (const worker of pool.slice(isHuge ? 0 : 2)) worker.stop();
  }
}
