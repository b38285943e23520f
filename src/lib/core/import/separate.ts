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
import type { Survey } from './survey';
import { findTaken, isSaidOrDone, isUnrelated } from './taken';

/** A later session in the same file overwrote these. */
const NAMING = ['name', 'title', 'nativeId', 'costUsd'] as const;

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
  !events.some(({ entry }) => isSaidOrDone(entry));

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
