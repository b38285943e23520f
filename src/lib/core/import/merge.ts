import { digest } from '../model/digest';
import type { Thread } from '../model/thread';
import { keepRedacted } from '../redact/keep';
import { versionKey } from '../model/events';
import type { ChunkWriter } from '../chunks/writer';

const union = (first: string[] = [], second: string[] = []): string[] => [
  ...new Set([...first, ...second]),
];

/** A thread's events by version, its live end, and when it was last written to. */
async function survey(
  { chunks }: Thread,
  writer: ChunkWriter,
): Promise<{ known: Set<string>; ids: Set<string>; tip?: string; time: number }> {
  const known = new Set<string>();
  const ids = new Set<string>();
  let tip: string | undefined;
  let time = 0;
  for (const key of chunks) {
    for (const entry of await writer.readEntries(key)) {
      known.add(versionKey(entry));
      // A revision stands in its first version's place.
      if (!ids.has(entry.id)) ids.add((tip = entry.id));
      time = Math.max(time, entry.time ?? 0);
    }
  }
  return { known, ids, tip, time };
}

/** The copy's chunks without the events that the thread has, and whether the copy is the newer. */
async function additions(
  stored: Thread,
  copy: Thread,
  writer: ChunkWriter,
): Promise<{ chunks: string[]; isNewer: boolean }> {
  const [old, fresh] = [await survey(stored, writer), await survey(copy, writer)];
  const isNew = (event: Parameters<typeof versionKey>[0]): boolean =>
    !old.known.has(versionKey(event));
  const chunks: string[] = [];
  let last: string | undefined;
  for (const key of copy.chunks) {
    const entries = await writer.readEntries(key);
    const added = entries.filter(isNew);
    for (const { id } of added) if (!old.ids.has(id)) old.ids.add((last = id));
    if (added.length)
      chunks.push(added.length === entries.length ? key : await writer.filtered(key, isNew));
  }
  const isNewer =
    fresh.time === old.time
      ? chunks.length > 0 || fresh.known.size >= old.known.size
      : fresh.time > old.time;
  // The last event is the live end. Where the additions fill a gap or an old branch, a link says so.
  const { tip } = isNewer ? fresh : old;
  if (last && tip && last !== tip)
    chunks.push(await writer.link(digest(`${tip} after ${last}`), tip));
  return { chunks, isNewer };
}

/**
 * Adds another copy of a thread to the stored one. Stored events keep their place, so numbers
 * stay; `isSequel` says that the copy holds only what follows them.
 */
export async function mergeThread(
  stored: Thread,
  copy: Thread,
  writer: ChunkWriter,
  isSequel: boolean,
): Promise<Thread> {
  const { chunks, isNewer } = isSequel
    ? { chunks: copy.chunks, isNewer: true }
    : await additions(stored, copy, writer);
  const [older, newer] = isNewer ? [stored, copy] : [copy, stored];
  return {
    ...stored,
    aliases: union(stored.aliases, copy.aliases),
    anchors: union(stored.anchors, copy.anchors),
    joins: union(stored.joins, copy.joins),
    parent: stored.parent ?? copy.parent,
    parentName: stored.parentName ?? copy.parentName,
    details: keepRedacted(stored.details, { ...older.details, ...newer.details }),
    problems: keepRedacted(stored.problems, newer.problems),
    chunks: await writer.folded([...stored.chunks, ...chunks]),
  };
}
