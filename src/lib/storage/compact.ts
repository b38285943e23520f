import { deleteDB, openDB } from 'idb';

/** A tab that hangs blocks the deletion of a database until it is closed. */
const LONGEST_WAIT_MS = 5000;
/** A compaction starts a moment after its deletion has been reported as done. */
const GAP_MS = 100;
const SPARE = 'coppice-spare-';

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Deletes the named databases, and has the browser drop deleted records from its files.
 *
 * Chromium keeps such records on disk, and counts them against the quota, until it compacts its
 * files. Deleting a database makes it compact the files that hold that database. Empty spares are
 * made first, so that they land in one file with the latest deletions. The first compaction only
 * writes that file, which is why there are several spares.
 */
export async function deleteAndCompact(names: string[]): Promise<void> {
  await navigator.locks.request('coppice-compact', async () => {
    // A tab that was closed half way leaves its spares behind, and only new ones are of use.
    const left = (await indexedDB.databases()).flatMap(({ name }) =>
      name?.startsWith(SPARE) ? name : [],
    );
    const spares = [1, 2, 3].map(() => SPARE + crypto.randomUUID());
    for (const spare of spares)
      (await openDB(spare, 1, { upgrade: (db) => void db.createObjectStore('spare') })).close();
    for (const name of [...names, ...spares, ...left]) {
      await Promise.race([deleteDB(name), pause(LONGEST_WAIT_MS)]);
      await pause(GAP_MS);
    }
  });
}

/** Compacts in the background. If that fails, the browser does it later by itself. */
export function compactSoon(): void {
  deleteAndCompact([]).catch(() => {});
}
