/** Finds the events that release 1.0.0 put into `thread` although they came from the log of `other`. */

import type { Placed } from '../chunks/load-events';
import type { Entry } from '../model/entry';
import { versionKey } from '../model/events';
import type { Thread } from '../model/thread';
import { areAlike } from './same-log';
import type { Survey } from './survey';

/** Each event that was taken, with the other's own copy of it if there is one. */
type Taken = Map<Placed, Placed | undefined>;

/** Logs that say less than this many characters may be alike by chance. */
const TELLING_LENGTH = 60;

export const isSaidOrDone = ({ kind }: Entry): boolean =>
  kind === 'prompt' || kind === 'reply' || kind === 'call';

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
export function isUnrelated(thread: Survey, other: Survey): boolean {
  const { anchors = [], parent } = thread.thread;
  const { id } = other.thread;
  const isKin = parent?.thread === id || anchors.includes(id) || holdsStartOf(other, thread);
  return other.beginsAnew && !isKin;
}

/** The events from `start` on, if they have no times and say and do all that `wanted` does. */
function stretchAt(events: Placed[], start: number, wanted: Placed[]): Taken | undefined {
  const taken: Taken = new Map();
  let next = 0;
  for (let index = start; index < events.length; index++) {
    const event = events[index] as Placed;
    const { kind, time, gist } = event.entry;
    if (time || (next === wanted.length && kind !== 'result' && kind !== 'link')) break;
    taken.set(event, undefined);
    if (!isSaidOrDone(event.entry)) continue;
    // The older reader lost such a log's prompts when it followed a newer log.
    while (kind !== 'prompt' && wanted[next]?.entry.kind === 'prompt') next++;
    const own = wanted[next++];
    if (own?.entry.kind !== kind || !areAlike(own.entry.gist, gist)) return undefined;
    taken.set(event, own);
  }
  return next === wanted.length ? taken : undefined;
}

/** The first Codex logs have no times, so only the whole run of their words shows where one lies. */
function findByWords(thread: Survey, other: Survey): Taken {
  const wanted = [...other.byId.values()].filter(({ entry }) => isSaidOrDone(entry));
  const starts = thread.events.flatMap(({ entry }, index) => (isSaidOrDone(entry) ? index : []));
  // A joined file begins with the thread's own log, so its first answer is its own.
  const firstAnswer = starts.find((index) => thread.events[index]?.entry.kind !== 'prompt') ?? 0;
  for (const start of starts.filter((index) => index > firstAnswer || wasTar(thread.thread))) {
    const taken = stretchAt(thread.events, start, wanted);
    const words = [...(taken?.keys() ?? [])].filter(({ entry }) => isSaidOrDone(entry));
    if (!taken || words.map(({ entry }) => entry.gist).join('').length < TELLING_LENGTH) continue;
    // Results are paired too, since the user may have removed text from one.
    const results = other.events.filter(({ entry }) => entry.kind === 'result').values();
    for (const event of taken.keys())
      if (event.entry.kind === 'result') taken.set(event, results.next().value);
    return taken;
  }
  return new Map();
}

/**
 * A subagent's log opens with a copy of its parent's history, which its own thread leaves out. In
 * the fused thread that copy lies just before `first`, after a break in the order of time.
 */
function inheritedBefore(first: number, { events, byId }: Survey, other: Survey): Placed[] {
  const { parent, details } = other.thread;
  if (parent?.relation !== 'subagent') return [];
  const isOfItsOpening = (event: Placed | undefined): boolean => {
    const time = event?.entry.time ?? NaN;
    return (details.started ?? NaN) <= time && time <= other.startTime;
  };
  let start = first;
  while (isOfItsOpening(events[start - 1])) start--;
  const above = events[start]?.entry.parent;
  const followsBreak = !!above && (byId.get(above)?.entry.time ?? Infinity) > other.startTime;
  return followsBreak ? events.slice(start, first) : [];
}

export function findTaken(thread: Survey, other: Survey): Taken {
  const taken: Taken = new Map();
  if (!isFromFormat1(thread.thread) || wasTar(other.thread)) return taken;
  if (!other.time) {
    const byWords = findByWords(thread, other);
    if (byWords.size) return byWords;
  }
  const matches = thread.events.map(({ entry }) => {
    const same = other.byVersion.get(versionKey(entry));
    const twin = other.twinOf(entry);
    if (same && same.entry.time === entry.time) return same;
    return twin && areAlike(twin.entry.gist, entry.gist) ? twin : undefined;
  });
  // Relatives rightly share events. Between them, only a copy under another id shows a joined file.
  const isJoined = thread.thread.joins.some((key) => other.thread.joins.includes(key));
  const needsJoin = wasTar(thread.thread) || other.thread.parent?.relation === 'subagent';
  const mayShare = !isUnrelated(thread, other) && (isJoined || !needsJoin);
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
  const begin = thread.events.findIndex((event) => taken.has(event));
  for (const event of inheritedBefore(begin, thread, other)) taken.set(event, undefined);
  return taken;
}
