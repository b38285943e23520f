import type { Thread } from '$lib/core/model/thread';
import type { Redacted } from '$lib/core/redact/redactor';
import { deleteChunks } from './chunks';
import { compactSoon } from './compact';
import { CHUNK_PARTS, database, write } from './database';

/** Held by an import for as long as it has pending chunks. The browser frees it if the import dies. */
export const pendingLock = (run: string): string => `coppice-import-${run}`;

/** Lets Erase wait for an import whose chunks are still in memory, and so has no pending record. */
export async function whileImporting<Result>(task: () => Promise<Result>): Promise<Result> {
  return await navigator.locks.request(pendingLock(crypto.randomUUID()), task);
}

export function dropPending(run: string): Promise<void> {
  return write(['pending', ...CHUNK_PARTS], async (transaction) => {
    const pending = transaction.objectStore('pending');
    if (!(await pending.getKey(run))) return;
    await Promise.all([
      pending.delete(run),
      deleteChunks(transaction, [IDBKeyRange.bound(run, `${run}~`)]),
    ]);
  });
}

/** Removes what interrupted imports wrote. It waits for those that are still running. */
export async function dropDeadImports(): Promise<void> {
  const runs = await (await database()).getAllKeys('pending');
  await Promise.all(
    runs.map((run) => navigator.locks.request(pendingLock(run), () => dropPending(run))),
  );
}

/** Removes what a worker that failed or was ended wrote. If storage ran out, it frees that room too. */
export function cleanUpAfter(error: unknown): void {
  const isFull = error instanceof Error && error.name === 'QuotaExceededError';
  dropDeadImports().then(
    () => isFull && compactSoon(),
    () => {},
  );
}

/** The threads of a running import that holds this one. */
export async function findPreview(thread: string): Promise<Redacted<Thread>[] | undefined> {
  const pending = await (await database()).getAll('pending');
  return pending.find(({ preview }) => preview?.some(({ id }) => id === thread))?.preview;
}
