import type { ChunkPart } from '$lib/core/chunks/chunk';
import type { EntryStore } from '$lib/core/chunks/store';
import type { Items } from '$lib/core/redact/redactor';
import { CHUNK_PARTS, database, write, type Database, type Write } from './database';

type Read = (key: string, part: ChunkPart) => Promise<Items | undefined>;

let read: Read | undefined;

/**
 * Reads that are asked for together share a transaction, which costs more than a small chunk does.
 * A session with thousands of subagents is mostly small chunks.
 */
function sharedRead(db: Database): Read {
  if (read) return read;
  const transaction = db.transaction(CHUNK_PARTS);
  // A failure reaches each caller through its own request.
  transaction.done.catch(() => {});
  queueMicrotask(() => (read = undefined));
  return (read = (key, part) => transaction.objectStore(part).get(key));
}

export const storedChunks: EntryStore = {
  async readPart(key, part) {
    const items = await sharedRead(await database())(key, part);
    if (items === undefined) throw new Error('The session changed while it was read. Try again.');
    return items;
  },

  replaceEntries: (entries) =>
    write(['entries'], (transaction) => {
      const store = transaction.objectStore('entries');
      return Promise.all(
        [...entries].map(
          async ([key, items]) => (await store.getKey(key)) && store.put(items, key),
        ),
      );
    }),
};

export function deleteChunks(transaction: Write, keys: (string | IDBKeyRange)[]): Promise<unknown> {
  return Promise.all(
    CHUNK_PARTS.flatMap((part) => keys.map((key) => transaction.objectStore(part).delete(key))),
  );
}
