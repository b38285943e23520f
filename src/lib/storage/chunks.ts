import type { ChunkSource } from '$lib/core/chunks/store';
import { CHUNK_PARTS, database, type Write } from './database';

export const storedChunks: ChunkSource = {
  async readPart(key, part) {
    const json = await (await database()).get(part, key);
    if (json === undefined) throw new Error('The session changed while it was read. Try again.');
    return json;
  },
};

export function deleteChunks(transaction: Write, keys: (string | IDBKeyRange)[]): Promise<unknown> {
  return Promise.all(
    CHUNK_PARTS.flatMap((part) => keys.map((key) => transaction.objectStore(part).delete(key))),
  );
}
