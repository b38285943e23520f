import type { IDBPDatabase, IDBPTransaction } from 'idb';
import { upgradeThread } from '$lib/core/model/thread';
import { withWords } from '$lib/core/redact/words';

type Upgrading = IDBPTransaction<unknown, string[], 'versionchange'>;
type Migration = (db: IDBPDatabase, transaction: Upgrading) => void | Promise<void>;

const toFormat1: Migration = (db) => {
  db.createObjectStore('threads', { keyPath: 'id' }).createIndex('joins', 'joins', {
    multiEntry: true,
  });
  db.createObjectStore('sessions', { keyPath: 'id' }).createIndex('threads', 'threads', {
    multiEntry: true,
  });
  db.createObjectStore('drafts', { keyPath: 'run' });
  db.createObjectStore('marks', { keyPath: ['thread', 'node'] });
  db.createObjectStore('sources', { keyPath: 'key' });
  for (const name of ['entries', 'talk', 'work', 'trees', 'deleted', 'settings', 'folders'])
    db.createObjectStore(name);
};

/** Leaves log text alone, so it is quick for any library. Derived data is made again afterwards. */
const toFormat2: Migration = async (_, transaction) => {
  transaction.objectStore('drafts').name = 'pending';
  const threads = transaction.objectStore('threads');
  const stored = await threads.getAll();
  const marks = transaction.objectStore('marks');
  const seen = (await marks.getAll()).filter((mark) => mark.seenAs);
  const settings = transaction.objectStore('settings');
  const words = (await settings.get('words')) as string[] | undefined;
  await Promise.all([
    // Format 1 kept the user's words in clear.
    words && settings.put(withWords([], words), 'words'),
    // Format 1 kept a copy of each marked node's label, which could outlive a redaction.
    ...seen.map((mark) => marks.put({ ...mark, seenAs: { number: mark.seenAs.number } })),
    ...stored.map((thread) => threads.put(upgradeThread(thread))),
    transaction.objectStore('trees').clear(),
    // Without their stamps, known files are read again, which corrects what format 1 misread.
    transaction.objectStore('sources').clear(),
  ]);
};

/** Step N takes a database from version N to N + 1. Never edit one that has been released. */
const MIGRATIONS = [toFormat1, toFormat2];

export const DATABASE_VERSION = MIGRATIONS.length;

/** All steps share one transaction, so an upgrade that fails or is interrupted changes nothing. */
export async function migrate(db: IDBPDatabase, from: number, upgrading: Upgrading): Promise<void> {
  // A failure reaches the caller through the request that opens the database.
  upgrading.done.catch(() => {});
  try {
    for (const step of MIGRATIONS.slice(from)) await step(db, upgrading);
  } catch {
    try {
      upgrading.abort();
    } catch {
      // A failed request has aborted it already.
    }
  }
}
