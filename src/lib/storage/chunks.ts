import type { EntryStore } from '$lib/core/chunks/store';
import { CHUNK_PARTS, database, write, type Write } from './database';

export const storedChunks: EntryStore = {
  async readPart(key, part) {
    const json = await (await database()).get(part, key);
    if (json === undefined) throw new Error('The session changed while it was read. Try again.');
    return json;
  },

  replaceEntries: (entries) =>
    write(['entries'], (transaction) => {
      const store = transaction.objectStore('entries');
      return Promise.all(
        [...entries].map(async ([key, json]) => (await store.getKey(key)) && store.put(json, key)),
      );
    }),
};

export function deleteChunks(transaction: Write, keys: (string | IDBKeyRange)[]): Promise<unknown> {
  return Promise.all(
    CHUNK_PARTS.flatMap((part) => keys.map((key) => transaction.objectStore(part).delete(key))),
  );
}
