import { announce } from './changes';
import { deleteAndCompact } from './compact';
import { database, exclusively, write } from './database';
import { pendingLock } from './pending';

/** A tab that hangs must not keep the user's data alive. */
const LONGEST_WAIT_MS = 5000;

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
 * Deletes the library. Every tab is told to stop importing, and what it wrote until then is deleted
 * too.
 */
export function eraseEverything(): Promise<void> {
  return exclusively(async () => {
    await clearStores();
    announce({ kind: 'erased' });
    await importsEnd();
    await clearStores();
    await deleteAndCompact([(await database()).name]);
  });
}
