import { DERIVED_VERSION, staleChunks } from '../model/derived';
import type { Thread } from '../model/thread';
import { packEntries, readEvents } from './chunk';
import type { EntryStore } from './store';

const CHUNKS_AT_ONCE = 16;

/**
 * Makes the entries of chunks again from their events. They are replaced in place, since events do
 * not change under a key. So this needs no lock, and an interruption does no harm.
 */
export async function deriveEntries(
  keys: string[],
  store: EntryStore,
  onChunks?: (count: number) => void,
): Promise<void> {
  for (let start = 0; start < keys.length; start += CHUNKS_AT_ONCE) {
    const made = keys
      .slice(start, start + CHUNKS_AT_ONCE)
      .map(async (key) => [key, packEntries(await readEvents(store, key))] as const);
    await store.replaceEntries(new Map(await Promise.all(made)));
    onChunks?.(made.length);
  }
}

/** The threads with current entries. `done` names chunks that were derived again just before. */
export async function withFreshEntries<Stored extends Thread>(
  threads: Stored[],
  store: EntryStore,
  done = new Set<string>(),
): Promise<Stored[]> {
  const keys = staleChunks(threads);
  await deriveEntries(
    keys.filter((key) => !done.has(key)),
    store,
  );
  return threads.map((thread) =>
    thread.derived === DERIVED_VERSION ? thread : { ...thread, derived: DERIVED_VERSION },
  );
}
