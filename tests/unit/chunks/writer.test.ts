import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import type { Chunk } from '$lib/core/chunks/chunk';
import { ChunkWriter } from '$lib/core/chunks/writer';
import { Redactor } from '$lib/core/redact/redactor';
import { MemoryLibrary } from '../../support/read';

/** A chunk that is on its way to the store and no longer in memory, as in a huge import. */
async function chunkUnderWay(writeChunk: (chunk: Chunk, library: MemoryLibrary) => unknown) {
  const library = new MemoryLibrary();
  library.writeChunk = async (chunk) =>
    void (await writeChunk(await setTimeout(5, chunk), library));
  const writer = new ChunkWriter(library, new Redactor());
  const key = await writer.link('second', 'first');
  writer.release();
  return { writer, key };
}

it('makes every reader wait for the writes under way', async () => {
  const { writer, key } = await chunkUnderWay((chunk, { chunks }) => chunks.set(chunk.key, chunk));
  const read = await Promise.all([writer.readEntries(key), writer.readEntries(key)]);
  expect(read).toMatchObject([[{ id: 'second' }], [{ id: 'second' }]]);
});

it('tells everyone who waits of a failed write', async () => {
  const { writer } = await chunkUnderWay(() => Promise.reject(new Error('The disk is full')));
  await expect(writer.settled()).rejects.toThrow('full');
  await expect(writer.settled()).rejects.toThrow('full');
});
