import { proxy } from 'comlink';
import type { FolderNews } from '$lib/services/follow/follower';
import { cleanUpAfter } from '$lib/storage/pending';
import type { Folder } from '$lib/storage/folders';
import { databasesUntil } from './databases';
import { newImportWorker } from './import-worker';

/** Follows a folder on a worker of its own, until `signal` aborts or the folder fails. */
export async function followFolder(
  folder: Folder,
  onNews: (news: FolderNews) => void,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const worker = newImportWorker();
  const { live } = worker.services;
  signal.addEventListener('abort', () => worker.stop(signal.reason));
  try {
    await live.follow(
      folder,
      proxy((news: FolderNews) => onNews(news)),
      proxy(databasesUntil(signal)),
    );
  } catch (error) {
    cleanUpAfter(error);
    throw error;
  } finally {
    worker.stop();
  }
}
