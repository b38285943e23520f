import type { Thread } from '../model/thread';
import { keepRedacted } from '../privacy/keep';
import { versionKey } from './collector';
import type { Workbench } from './workbench';

const union = (first: string[] = [], second: string[] = []): string[] => [
  ...new Set([...first, ...second]),
];

/** The copy's chunks without the events that the thread has, and whether the copy had them all. */
async function additions(
  stored: Thread,
  copy: Thread,
  bench: Workbench,
): Promise<{ chunks: string[]; coversStored: boolean }> {
  const known = new Set<string>();
  for (const key of stored.chunks) {
    for (const entry of await bench.readEntries(key)) known.add(versionKey(entry));
  }
  const isNew = (event: Parameters<typeof versionKey>[0]): boolean => !known.has(versionKey(event));
  const chunks: string[] = [];
  let shared = 0;
  for (const key of copy.chunks) {
    const entries = await bench.readEntries(key);
    const fresh = entries.filter(isNew).length;
    shared += entries.length - fresh;
    if (fresh) chunks.push(fresh === entries.length ? key : await bench.filtered(key, isNew));
  }
  return { chunks, coversStored: shared >= known.size };
}

/**
 * Adds another copy of a thread to the stored one. Stored events keep their place, so numbers
 * stay; `isSequel` says that the copy holds only what follows them.
 */
export async function mergeThread(
  stored: Thread,
  copy: Thread,
  bench: Workbench,
  isSequel: boolean,
): Promise<Thread> {
  const { chunks, coversStored } = isSequel
    ? { chunks: copy.chunks, coversStored: true }
    : await additions(stored, copy, bench);
  // A shorter copy's title is the older one.
  const [older, newer] = coversStored || chunks.length ? [stored, copy] : [copy, stored];
  return {
    ...stored,
    aliases: union(stored.aliases, copy.aliases),
    anchors: union(stored.anchors, copy.anchors),
    joins: union(stored.joins, copy.joins),
    parent: stored.parent ?? copy.parent,
    parentName: stored.parentName ?? copy.parentName,
    facts: keepRedacted(stored.facts, { ...older.facts, ...newer.facts }),
    problems: keepRedacted(stored.problems, newer.problems),
    chunks: await bench.folded([...stored.chunks, ...chunks]),
  };
}
