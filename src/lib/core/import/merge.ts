import type { ChunkWriter } from '../chunks/writer';
import { digest } from '../model/digest';
import { versionKey } from '../model/events';
import type { Thread } from '../model/thread';
import { keepRedacted } from '../redact/keep';
import { correct, surplusOf } from './correct';
import type { Survey } from './survey';

const union = (first: string[] = [], second: string[] = []): string[] => [
  ...new Set([...first, ...second]),
];

/** Format 1 did not record its readers' versions, so all of them count as older than any now. */
const readerOf = ({ reader = 0 }: Thread): number => reader;

/** The last event is the live end. Where another one should be, a link that follows it says so. */
async function endAt(
  tip: string | undefined,
  last: string | undefined,
  writer: ChunkWriter,
): Promise<string[]> {
  return last && tip && last !== tip
    ? [await writer.link(digest(`${tip} after ${last}`), tip)]
    : [];
}

/** The stored thread with the given chunks, and with what the copy adds to its header. */
export function withCopy(stored: Thread, copy: Thread, chunks: string[], isNewer: boolean): Thread {
  const [older, newer] = isNewer ? [stored, copy] : [copy, stored];
  const parent = stored.parent ?? copy.parent;
  const call = parent?.call ?? copy.parent?.call;
  return {
    ...stored,
    aliases: union(stored.aliases, copy.aliases),
    anchors: union(stored.anchors, copy.anchors),
    joins: union(stored.joins, copy.joins),
    parent: parent && call ? { ...parent, call } : parent,
    parentName: stored.parentName ?? copy.parentName,
    details: keepRedacted(stored.details, { ...older.details, ...newer.details }),
    problems: keepRedacted(stored.problems, newer.problems),
    chunks,
  };
}

/** Adds the events that only the copy has. Stored events keep their place, so numbers stay. */
async function extended(old: Survey, fresh: Survey, writer: ChunkWriter): Promise<Thread> {
  const [stored, copy] = [old.thread, fresh.thread];
  // An old backup must not bring back what a better reader has since put right.
  const isOutdated = stored.format === copy.format && readerOf(copy) < readerOf(stored);
  const events = isOutdated ? [...surplusOf(fresh, old)] : fresh.events;
  const added = events.filter(({ entry }) => !old.byVersion.has(versionKey(entry)));
  const wanted = new Set(added.map(({ entry }) => versionKey(entry)));
  const chunks: string[] = [];
  for (const key of new Set(added.map(({ chunk }) => chunk)))
    chunks.push(await writer.filtered(key, (event) => wanted.has(versionKey(event))));
  const isNewer =
    fresh.time === old.time
      ? chunks.length > 0 || fresh.events.length >= old.events.length
      : fresh.time > old.time;
  const last = [...new Set(added.map(({ entry }) => entry.id))].findLast((id) => !old.byId.has(id));
  chunks.push(...(await endAt((isNewer ? fresh : old).tip, last, writer)));
  const merged = withCopy(stored, copy, [...stored.chunks, ...chunks], isNewer);
  // Events that it took from an older reader must stay open to correction.
  return isOutdated && added.length ? { ...merged, reader: copy.reader } : merged;
}

/** Takes the copy's events in place of the stored ones, and keeps the turns that the copy lacks. */
async function corrected(old: Survey, fresh: Survey, writer: ChunkWriter): Promise<Thread> {
  const [stored, copy] = [old.thread, fresh.thread];
  const { chunks = stored.chunks, surplus } = await correct(old, fresh, writer, (last, kept) => {
    const oldTip = old.byId.get(old.tip ?? '');
    const endsLater = oldTip && kept.has(oldTip) && old.time >= fresh.time;
    return endAt((endsLater ? old : fresh).tip, last, writer);
  });
  const hasOtherNames = stored.aliases?.some((alias) => !copy.joins.includes(alias));
  const isNewer = !surplus.size || fresh.time >= old.time || hasOtherNames === true;
  const merged = withCopy(stored, copy, chunks, isNewer);
  const { aliases, anchors, joins, parent, parentName, reader } = copy;
  // While events of the older reader remain, a longer copy can still correct them.
  return surplus.size ? merged : { ...merged, aliases, anchors, joins, parent, parentName, reader };
}

/** Merges two copies of one log. A better reader's copy, or a stored tool output's, corrects the other. */
export function mergeThread(old: Survey, fresh: Survey, writer: ChunkWriter): Promise<Thread> {
  const [stored, copy] = [old.thread, fresh.thread];
  const isOutput = fresh.events[0]?.entry.kind === 'output';
  const isBetter = stored.format === copy.format && readerOf(copy) > readerOf(stored);
  return (isBetter || isOutput ? corrected : extended)(old, fresh, writer);
}
