import type { Placed } from '../chunks/load-events';
import type { ChunkWriter } from '../chunks/writer';
import type { Entry } from '../model/entry';
import { versionKey, type LogEvent } from '../model/events';
import type { Thread } from '../model/thread';
import type { Redacted } from '../redact/redactor';
import { recoverRemoved } from './recover';
import { areAlike } from './same-log';
import type { Survey } from './survey';

/** How many events of an older copy go into one chunk. */
const EVENTS_A_CHUNK = 300;

const ANSWERS = new Set<Entry['kind']>(['reply', 'thinking', 'call']);

const brokenLines = ({ problems }: Thread): number =>
  problems.filter(({ kind }) => kind === 'broken' || kind === 'cut').length;

/** For each event that only `old` has and that leads to a shared one: whether `better` links past it. */
function findBypassed(old: Survey, better: Survey): Map<string, boolean> {
  const bypassed = new Map<string, boolean>();
  for (const { entry } of old.events) {
    const fresh = better.byId.get(entry.id)?.entry;
    if (!fresh) continue;
    const isLinked = !fresh.inferred && (fresh.parent === null || better.byId.has(fresh.parent));
    let above = entry.parent;
    while (above && old.byId.has(above) && !better.byId.has(above) && !bypassed.has(above)) {
      bypassed.set(above, isLinked);
      above = old.byId.get(above)?.entry.parent ?? null;
    }
  }
  return bypassed;
}

/**
 * The events that only an older reader's copy has, without those that it misread. The others come
 * from lines that the better reader's file lacks: later turns, another branch, or a damaged part.
 */
export function surplusOf(old: Survey, better: Survey): Set<Placed> {
  const own = old.events.filter(({ entry }) => !better.byVersion.has(versionKey(entry)));
  const bypassed = findBypassed(old, better);
  // A cut last line costs no earlier event, so one broken line is allowed for.
  const isDamaged = brokenLines(better.thread) > brokenLines(old.thread) + 1;
  // Events with an answer below them in their own turn. Children come later, so this goes backwards.
  const answered = new Set<string | null>();
  for (const { entry } of own.toReversed())
    if (ANSWERS.has(entry.kind) || (entry.kind !== 'prompt' && answered.has(entry.id)))
      answered.add(entry.parent);
  const kept = new Set<string | null>();

  const wasReadAgain = (entry: Entry): boolean => {
    const twin = better.twinOf(entry)?.entry;
    return twin !== undefined && (entry.kind !== 'prompt' || areAlike(entry.gist, twin.gist));
  };
  const isMisread = (entry: Entry): boolean => {
    if (isDamaged || better.byId.has(entry.id)) return false;
    if (kept.has(entry.parent)) return false;
    // A file can lose whole turns from its start or middle, and then links past them too.
    if (entry.kind === 'prompt' && answered.has(entry.id)) return wasReadAgain(entry);
    const isBypassed = bypassed.get(entry.id);
    if (isBypassed !== undefined) return isBypassed;
    if (!entry.time) return entry.kind === 'link';
    return wasReadAgain(entry) || entry.time < better.time;
  };
  return new Set(own.filter(({ entry }) => !isMisread(entry) && kept.add(entry.id)));
}

/** Each surplus event goes after the nearest earlier event that both copies have, or else first. */
function placeSurplus(
  old: Survey,
  better: Survey,
  surplus: Set<Placed>,
): Map<Placed | undefined, Placed[]> {
  const after = new Map<Placed | undefined, Placed[]>();
  let anchor: Placed | undefined;
  for (const event of old.events) {
    if (!surplus.has(event)) anchor = better.counterpartOf(event.entry) ?? anchor;
    else if (!after.get(anchor)?.push(event)) after.set(anchor, [event]);
  }
  return after;
}

const lengthOf = (event: LogEvent): number => (event.kind === 'output' ? event.text.length : 0);

/**
 * The stored events that must stay in place of the copy's: a tool output that the copy has less of,
 * and any event from which a value was removed that cannot be found in the copy.
 */
async function findIrreplaceable(
  old: Survey,
  better: Survey,
  writer: ChunkWriter,
): Promise<Map<Placed, Placed>> {
  const staying = new Map<Placed, Placed>();
  for (const event of old.events) {
    const { entry } = event;
    const fresh = (entry.hasRemoved || entry.kind === 'output') && better.counterpartOf(entry);
    if (!fresh) continue;
    const [stored, read] = (await writer.load([event, fresh])) as [LogEvent, LogEvent];
    if (lengthOf(read) < lengthOf(stored) || !recoverRemoved(stored, read, writer.redactor))
      staying.set(fresh, event);
  }
  return staying;
}

async function holdSameEvents(old: Survey, keys: string[], writer: ChunkWriter): Promise<boolean> {
  let at = 0;
  for (const key of keys) {
    const events = await writer.readEvents(key);
    const stored = await writer.load(old.events.slice(at, (at += events.length)));
    if (JSON.stringify(events) !== JSON.stringify(stored)) return false;
  }
  return at === old.events.length;
}

export interface Correction {
  /** Undefined if the stored events were right already. */
  chunks?: string[];
  surplus: Set<Placed>;
}

/** Replaces a stored thread's events by a better reading of its log. `end` may add a last chunk. */
export async function correct(
  old: Survey,
  better: Survey,
  writer: ChunkWriter,
  end: (last: string | undefined, surplus: Set<Placed>) => Promise<string[]>,
): Promise<Correction> {
  recoverRemoved(old.thread.details, better.thread.details, writer.redactor);
  const staying = await findIrreplaceable(old, better, writer);
  const surplus = surplusOf(old, better);
  const after = placeSurplus(old, better, surplus);
  const order = [undefined, ...better.events].flatMap((event) => [
    ...(event ? [event] : []),
    ...(after.get(event) ?? []),
  ]);

  const chunks: string[] = [];
  const touched = new Set([...staying.keys(), ...after.keys()].map((event) => event?.chunk));
  const write = async (events: Placed[]): Promise<string> => {
    const loaded = await writer.load(events.map((event) => staying.get(event) ?? event));
    const linked = loaded.map((event, index) => {
      const { id, parent } = (events[index] as Placed).entry;
      return { ...event, id, parent } as Redacted<LogEvent>;
    });
    return writer.write(linked, 0);
  };
  for (let start = 0, stop = 0; start < order.length; start = stop) {
    const first = order[start] as Placed;
    const isAsWritten = !surplus.has(first) && !touched.has(first.chunk);
    while (order[stop]?.chunk === first.chunk && (isAsWritten || stop - start < EVENTS_A_CHUNK))
      stop++;
    chunks.push(
      await writer.scrubbed(isAsWritten ? first.chunk : await write(order.slice(start, stop))),
    );
  }
  const last = [...new Set(order.map(({ entry }) => entry.id))].at(-1);
  chunks.push(...(await end(last, surplus)));
  const isSame = order.length <= old.events.length && (await holdSameEvents(old, chunks, writer));
  return { chunks: isSame ? undefined : chunks, surplus };
}
