import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import type { Chunk } from '$lib/core/chunks/chunk';
import { ChunkWriter } from '$lib/core/chunks/writer';
import { Redactor } from '$lib/core/redact/redactor';
import { LibraryWriter } from '$lib/storage/import-store';
import '../../support/browser-storage';

/** A chunk that is on its way to the store and no longer in memory, as in a huge import. */
async function chunkUnderWay(
  writeChunk: (chunk: Chunk, store: (chunk: Chunk) => unknown) => unknown,
) {
  const store = new LibraryWriter();
  const write = store.writeChunk.bind(store);
  store.writeChunk = async (chunk) => void (await writeChunk(await setTimeout(5, chunk), write));
  const writer = new ChunkWriter(store, new Redactor());
  const key = await writer.link('second', 'first');
  writer.release();
  return { writer, key };
}

it('makes every reader wait for the writes under way', async () => {
  const { writer, key } = await chunkUnderWay((chunk, store) => store(chunk));
  const read = await Promise.all([writer.readEntries(key), writer.readEntries(key)]);
  expect(read).toMatchObject([[{ id: 'second' }], [{ id: 'second' }]]);
});

it('tells everyone who waits of a failed write', async () => {
  const { writer } = await chunkUnderWay(() => Promise.reject(new Error('The disk is full')));
  await expect(writer.settled()).rejects.toThrow('full');
  await expect(writer.settled()).rejects.toThrow('full');
});
