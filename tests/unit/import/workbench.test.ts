import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import type { Chunk } from '$lib/core/import/chunk';
import { Workbench } from '$lib/core/import/workbench';
import { Redactor } from '$lib/core/redact/redactor';
import { MemoryLibrary } from '../../support/read';

/** A chunk that is on its way to the store and no longer in memory, as in a huge import. */
async function chunkUnderWay(writeChunk: (chunk: Chunk, library: MemoryLibrary) => unknown) {
  const library = new MemoryLibrary();
  library.writeChunk = async (chunk) =>
    void (await writeChunk(await setTimeout(5, chunk), library));
  const bench = new Workbench(library, new Redactor());
  const key = await bench.link('second', 'first');
  bench.release();
  return { bench, key };
}

it('makes every reader wait for the writes under way', async () => {
  const { bench, key } = await chunkUnderWay((chunk, { chunks }) => chunks.set(chunk.key, chunk));
  const read = await Promise.all([bench.readEntries(key), bench.readEntries(key)]);
  expect(read).toMatchObject([[{ id: 'second' }], [{ id: 'second' }]]);
});

it('tells everyone who waits of a failed write', async () => {
  const { bench } = await chunkUnderWay(() => Promise.reject(new Error('The disk is full')));
  await expect(bench.settled()).rejects.toThrow('full');
  await expect(bench.settled()).rejects.toThrow('full');
});
