/**
 * Keeps unrelated sessions apart. Release 1.0.0 read a tar, or logs that were joined into one file, as
 * one thread: it took the other logs' events, and in Claude Code's logs their ids as its aliases.
 * Here `thread` is the one that may have taken something, and `other` is the rightful owner.
 */

import type { Placed } from '../chunks/load-events';
import type { ChunkWriter } from '../chunks/writer';
import { versionKey, type LogEvent } from '../model/events';
import { joinsOf } from '../model/ids';
import type { Mark } from '../model/mark';
import type { Thread, ThreadDetails } from '../model/thread';
import { recoverRemoved } from './recover';
import { areAlike } from './same-log';
import type { Survey } from './survey';

/** A later session in the same file overwrote these. */
const NAMING = ['name', 'title', 'nativeId', 'costUsd'] as const;

/** Format 1 did not record a reader's version. A thread gets one once all of it has been read again. */
const isFromFormat1 = ({ reader }: Thread): boolean => !reader;

/** Release 1.0.0 read a tar as plain lines, so the tar's header broke the first of them. */
export const wasTar = (thread: Thread): boolean =>
  isFromFormat1(thread) &&
  /\.(?:tar|tgz|tzst)\b/i.test(thread.fileName) &&
  thread.problems.some(({ line }) => line === 1);

/** Whether a thread holds the prompt with which another one begins. */
function holdsStartOf(holder: Survey, other: Survey): boolean {
  const prompt = other.firstPrompt;
  const found = prompt && holder.counterpartOf(prompt)?.entry;
  return found !== undefined && areAlike(found.gist, prompt?.gist ?? '');
}

/** Whether `other` began by itself, and is no fork, parent or continuation of `thread`. */
function isUnrelated(thread: Survey, other: Survey): boolean {
  const { anchors = [], parent } = thread.thread;
  const { id } = other.thread;
  const isKin = parent?.thread === id || anchors.includes(id) || holdsStartOf(other, thread);
  return other.beginsAnew && !isKin;
}

/** The thread's events that came from the other's log, each with the other's own if it has one. */
function findTaken(thread: Survey, other: Survey): Map<Placed, Placed | undefined> {
  const taken = new Map<Placed, Placed | undefined>();
  if (!isFromFormat1(thread.thread) || wasTar(other.thread)) return taken;
  const matches = thread.events.map(({ entry }) => {
    const same = other.byVersion.get(versionKey(entry));
    const twin = other.twinOf(entry);
    if (same && same.entry.time === entry.time) return same;
    return twin && areAlike(twin.entry.gist, entry.gist) ? twin : undefined;
  });
  // Relatives rightly share events. Between them, only a copy under another id shows a joined file.
  const isJoined = thread.thread.joins.some((key) => other.thread.joins.includes(key));
  const mayShare = !isUnrelated(thread, other) && (isJoined || !wasTar(thread.thread));
  const first = thread.events.findIndex(({ entry }, index) => {
    const match = matches[index]?.entry;
    if (match?.id === entry.id) return !mayShare && entry.kind !== 'link';
    // Calls of two sessions can share a millisecond by chance. Words do not.
    return (match?.kind === 'prompt' || match?.kind === 'reply') && !!match.gist && !!entry.gist;
  });
  if (first < 0) return taken;
  // A fork has its parent's start under new ids in some formats, and must keep it.
  const start = thread.events.findIndex(({ entry }) => entry === thread.firstPrompt);
  if (mayShare && first <= start) return taken;

  const last = matches.findLastIndex(Boolean);
  const ids = new Set<string | null>();
  thread.events.forEach((event, index) => {
    const { id, parent, kind, time = other.time } = event.entry;
    const isMatch = matches[index] && (index >= first || (!mayShare && other.byId.has(id)));
    // The older reader made some events that the other's own copy does not have.
    const liesWithin = index < last && other.startTime <= time && time <= other.time;
    if (!isMatch && !(ids.has(parent) && (liesWithin || kind === 'link'))) return;
    taken.set(event, matches[index]);
    ids.add(id);
  });
  return taken;
}

/** The keys of the thread's chunks, rewritten without the given events. */
async function chunksWithout(
  { events }: Survey,
  taken: Placed[],
  writer: ChunkWriter,
): Promise<string[]> {
  const gone = new Set(taken.map(({ entry }) => versionKey(entry)));
  const stays = (event: Pick<LogEvent, 'id' | 'revision'>): boolean => !gone.has(versionKey(event));
  const chunks: string[] = [];
  for (const key of new Set(events.flatMap(({ entry, chunk }) => (stays(entry) ? chunk : []))))
    chunks.push(await writer.filtered(key, stays));
  return chunks;
}

/** The thread without the keys that join it to the other. */
function withoutKeysOf(thread: Thread, other: Thread): Thread {
  const isOwn = (key: string): boolean => key === thread.id || !other.joins.includes(key);
  const header = {
    ...thread,
    aliases: thread.aliases?.filter(isOwn),
    anchors: thread.anchors?.filter(isOwn),
  };
  return { ...header, joins: [...new Set([...thread.joins.filter(isOwn), ...joinsOf(header)])] };
}

function withoutNamingOf({ details }: Thread, other: Thread): ThreadDetails {
  const own = { ...details };
  for (const name of NAMING)
    if (own[name] === other.details[name]) Reflect.deleteProperty(own, name);
  return own;
}

/**
 * The thread without what belongs to the other, or undefined if it has nothing of it. Only a thread
 * of format 1 can lose events here. `moved` gets the other's id for each that left.
 */
export async function separate(
  thread: Survey,
  other: Survey,
  writer: ChunkWriter,
  moved: Map<string, string>,
): Promise<Thread | undefined> {
  const taken = findTaken(thread, other);
  const unrelated = isUnrelated(thread, other);
  const hasItsId = unrelated && thread.thread.aliases?.includes(other.thread.id);
  if (!taken.size && !hasItsId) return undefined;
  for (const [event, own] of taken) {
    if (own) moved.set(event.entry.id, own.entry.id);
    if (!own || !event.entry.hasRemoved) continue;
    // What the user redacted in the fused thread has to go from the other one too.
    const [stored, fresh] = await writer.load([event, own]);
    recoverRemoved(stored, fresh, writer.redactor);
  }
  return {
    ...(hasItsId ? withoutKeysOf(thread.thread, other.thread) : thread.thread),
    details: unrelated ? withoutNamingOf(thread.thread, other.thread) : thread.thread.details,
    chunks: await chunksWithout(thread, [...taken.keys()], writer),
  };
}

/** Whether nothing that the user or the agent said or did is left in a thread. */
export const isEmptied = ({ events }: Survey): boolean =>
  !events.some(({ entry }) => ['prompt', 'reply', 'call'].includes(entry.kind));

export interface Separated {
  threads: string[];
  holds(event: string): boolean;
}

/**
 * Where a mark belongs now, if its node's event has gone to another of these sessions. `added` has
 * the marks of the nodes that the user added, by node.
 */
export function rehomed(
  mark: Mark,
  added: Map<string, Mark>,
  sessions: Separated[],
  moved: Map<string, string>,
): Mark | undefined {
  const renamed = (node: string): string => node.replace(/^[^.]+/, (id) => moved.get(id) ?? id);
  const eventOf = (node: string): string => node.split('.', 1)[0] ?? '';
  // A node that the user added goes with the node of the log that it hangs under.
  let { node } = mark;
  for (let left = added.size; left && added.has(node); left--)
    node = added.get(node)?.parent ?? node;
  const own = sessions.find(({ threads }) => threads.includes(mark.thread));
  if (own?.holds(eventOf(node))) return undefined;
  const home = sessions.find((session) => session.holds(eventOf(renamed(node))));
  const thread = home === own ? mark.thread : home?.threads[0];
  if (!home || !thread) return undefined;
  return { ...mark, thread, node: renamed(mark.node), parent: mark.parent && renamed(mark.parent) };
}
