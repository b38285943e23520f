import type { ChunkSource } from './store';
import { inOneShape, type Entry } from '../model/entry';
import type { Thread } from '../model/thread';
import { restored } from '../redact/redactor';

export interface LoadedThread {
  thread: Thread;
  chunks: { key: string; entries: Entry[] }[];
}

/** More would only hold their unparsed text in memory. */
const READ_TOGETHER = 16;

/** A chunk never changes, so those in `known` are not read again. */
export async function loadThreads(
  threads: Thread[],
  source: ChunkSource,
  known: LoadedThread[] = [],
): Promise<LoadedThread[]> {
  const have = new Map(
    known.flatMap(({ chunks }) => chunks.map(({ key, entries }) => [key, entries])),
  );
  const missing = threads.flatMap(({ chunks }) => chunks).filter((key) => !have.has(key));
  const readOne = async (key: string): Promise<unknown> =>
    have.set(key, restored<Entry>(await source.readPart(key, 'entries')).map(inOneShape));
  const readOn = async (): Promise<void> => {
    while (missing.length) await Promise.all(missing.splice(0, READ_TOGETHER).map(readOne));
  };
  // One group is on its way while the other is parsed.
  await Promise.all([readOn(), readOn()]);
  return threads.map((thread) => ({
    thread,
    chunks: thread.chunks.map((key) => ({ key, entries: have.get(key) ?? [] })),
  }));
}
