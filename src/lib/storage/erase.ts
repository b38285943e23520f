import { deleteDB, openDB } from 'idb';
import { announce } from './changes';
import { database, exclusively, write } from './database';
import { pendingLock } from './pending';

/** A tab that hangs must not keep the user's data alive. */
const LONGEST_WAIT_MS = 5000;
/** A compaction starts a moment after its deletion has been reported as done. */
const COMPACTION_GAP_MS = 100;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function clearStores(): Promise<void> {
  const names = [...(await database()).objectStoreNames];
  await write(names, (transaction) =>
    Promise.all(names.map((name) => transaction.objectStore(name).clear())),
  );
}

async function importsEnd(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  const pending = held.flatMap(({ name }) => (name?.startsWith(pendingLock('')) ? name : []));
  await Promise.allSettled(
    pending.map((name) => navigator.locks.request(name, { signal }, () => {})),
  );
}

/**
 * Chromium leaves cleared records in its files until it compacts them, which deleting a database
 * makes it do. That compaction skips what was written last, and the spare databases, deleted
 * after it, start further ones that reach it.
 */
async function deleteFromDisk(): Promise<void> {
  const { name } = await database();
  const spares = [1, 2, 3].map((number) => `${name}-spare-${number}`);
  for (const spare of spares) {
    const db = await openDB(spare, 1, {
      upgrade: (created) => void created.createObjectStore('spare').put(0, 0),
    });
    db.close();
  }
  for (const doomed of [name, ...spares]) {
    // A tab that hangs blocks this until it is closed. The stores are empty by then.
    await Promise.race([deleteDB(doomed), pause(LONGEST_WAIT_MS)]);
    await pause(COMPACTION_GAP_MS);
  }
}

/** Deletes the library. Tabs stop their imports at the news, and what those still wrote goes too. */
export function eraseEverything(): Promise<void> {
  return exclusively(async () => {
    await clearStores();
    announce({ kind: 'erased' });
    await importsEnd();
    await clearStores();
    await deleteFromDisk();
  });
}
