import type { EntryStore } from '$lib/core/chunks/store';
import { CHUNK_PARTS, database, write, type Write } from './database';

export const storedChunks: EntryStore = {
  async readPart(key, part) {
    const items = await (await database()).get(part, key);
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
