/**
 * Keeps unrelated sessions apart. Version 1 read a tar, or logs that were joined into one file, as
 * one thread: it took the other sessions' events, and their ids as its aliases.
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

/** Whether a thread holds the prompt with which another one begins. */
function holdsStartOf(holder: Survey, other: Survey): boolean {
  const prompt = other.firstPrompt;
  const found = prompt && holder.counterpartOf(prompt)?.entry;
  return found !== undefined && areAlike(found.gist, prompt?.gist ?? '');
}

/** Whether `thread` claims the name or the events of a session that began without it. */
export function hasTaken(thread: Survey, stranger: Survey): boolean {
  const { aliases = [], anchors = [], parent } = thread.thread;
  const { id } = stranger.thread;
  const isKin = parent?.thread === id || anchors.includes(id) || holdsStartOf(stranger, thread);
  return stranger.beginsAnew && !isKin && (aliases.includes(id) || holdsStartOf(thread, stranger));
}

/** The thread's events that came from the stranger's log, each with the stranger's own if it has one. */
function findTaken(thread: Survey, stranger: Survey): Map<Placed, Placed | undefined> {
  const matches = thread.events.map(({ entry }) => {
    const same = stranger.byVersion.get(versionKey(entry));
    const twin = stranger.twinOf(entry);
    return same ?? (twin && areAlike(twin.entry.gist, entry.gist) ? twin : undefined);
  });
  const first = matches.findIndex((match) => match?.entry.kind === 'prompt');
  const last = matches.findLastIndex(Boolean);
  const taken = new Map<Placed, Placed | undefined>();
  const ids = new Set<string | null>();
  thread.events.forEach((event, index) => {
    const { id, parent, kind } = event.entry;
    // The older reader made some events that the stranger's own copy does not have.
    const hangsFromIt = ids.has(parent) && (index < last || kind === 'link');
    const isMatch = matches[index] && (stranger.byId.has(id) || (first >= 0 && index >= first));
    if (!isMatch && !hangsFromIt) return;
    taken.set(event, matches[index]);
    ids.add(id);
  });
  return taken;
}

/**
 * The thread without the stranger's names and events. `moved` gets the stranger's id for each event
 * that left, so that marks can follow.
 */
export async function separate(
  survey: Survey,
  stranger: Survey,
  writer: ChunkWriter,
  moved: Map<string, string>,
): Promise<Thread> {
  const { thread } = survey;
  const taken = findTaken(survey, stranger);
  for (const [event, own] of taken) {
    if (own) moved.set(event.entry.id, own.entry.id);
    if (!own || !event.entry.hasRemoved) continue;
    const [stored, fresh] = await writer.load([event, own]);
    recoverRemoved(stored, fresh, writer.redactor);
  }
  const gone = new Set([...taken.keys()].map(({ entry }) => versionKey(entry)));
  const stays = (event: Pick<LogEvent, 'id' | 'revision'>): boolean => !gone.has(versionKey(event));
  const chunks: string[] = [];
  for (const key of new Set(
    survey.events.flatMap(({ entry, chunk }) => (stays(entry) ? chunk : [])),
  ))
    chunks.push(await writer.filtered(key, stays));

  const isOwn = (key: string): boolean => key === thread.id || !stranger.thread.joins.includes(key);
  const header = {
    ...thread,
    aliases: thread.aliases?.filter(isOwn),
    anchors: thread.anchors?.filter(isOwn),
  };
  const details: ThreadDetails = { ...thread.details };
  for (const name of NAMING)
    if (details[name] === stranger.thread.details[name]) details[name] = undefined;
  const joins = [...new Set([...thread.joins.filter(isOwn), ...joinsOf(header)])];
  return { ...header, joins, details, chunks };
}

export interface Separated {
  threads: string[];
  holds(event: string): boolean;
}

/** Where a mark belongs now, if its node's event has gone to another of these sessions. */
export function rehomed(
  mark: Mark,
  sessions: Separated[],
  moved: Map<string, string>,
): Mark | undefined {
  const renamed = (node: string): string => node.replace(/^[^.]+/, (id) => moved.get(id) ?? id);
  const eventOf = (node: string): string => node.split('.', 1)[0] ?? '';
  // A node that the user added goes with the node that it hangs from.
  const node = (mark.added && mark.parent) || mark.node;
  const own = sessions.find(({ threads }) => threads.includes(mark.thread));
  if (own?.holds(eventOf(node))) return undefined;
  const thread = sessions.find((session) => session.holds(eventOf(renamed(node))))?.threads[0];
  if (!thread) return undefined;
  return { ...mark, thread, node: renamed(mark.node), parent: mark.parent && renamed(mark.parent) };
}
