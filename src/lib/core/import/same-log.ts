import type { Placed } from '../chunks/load-events';
import type { ChunkWriter } from '../chunks/writer';
import { versionKey, type LogEvent } from '../model/events';
import { findPlaceholders } from '../redact/placeholder';
import type { Survey } from './survey';

/** Replies that agree over this many characters were not written for two different logs. */
const TELLING_LENGTH = 80;
const PAIRS_AT_ONCE = 500;

/** The text before the first placeholder, since what was removed differs from copy to copy. */
const readable = (text: string): string => text.slice(0, findPlaceholders(text)[0]?.index);

/** Whether two readers could have made these texts from one message. */
export function areAlike(one: string, other: string): boolean {
  const [first, second] = [one, other].map((text) =>
    readable(text)
      .toLowerCase()
      .replace(/[\s…]+/g, ''),
  ) as [string, string];
  return first.includes(second) || second.includes(first);
}

/** Whether one reader could have made both from one message. A reply may be saved half streamed. */
function areEqual(one: string, other: string, mayGrow: boolean): boolean {
  const [first, second] = [readable(one), readable(other)];
  const isOpen = mayGrow || first !== one || second !== other;
  return isOpen ? first.startsWith(second) || second.startsWith(first) : one === other;
}

const textOf = (event: LogEvent | undefined): string =>
  (event && 'text' in event && event.text) || '';

/** Older versions of Gemini CLI wrote a subagent's file under its parent's id, while a call waited. */
function ranWithin({ events: inner }: Survey, { events: outer }: Survey): boolean {
  const [start = NaN, end = NaN] = [inner[0]?.entry.time, inner.at(-1)?.entry.time];
  const calls = outer.filter(({ entry }) => entry.meaning === 'delegate');
  const delegated = new Set(calls.map(({ entry }) => entry.callId));
  return (
    (outer[0]?.entry.time ?? NaN) < start &&
    outer.some(({ entry }) => delegated.has(entry.callId) && (entry.time ?? NaN) >= end)
  );
}

/**
 * Whether two threads with one id are copies of one log. Ids alone do not tell: people scrub them,
 * and test data reuses them. What was said does.
 */
export async function isSameLog(
  stored: Survey,
  copy: Survey,
  writer: ChunkWriter,
): Promise<boolean> {
  if (stored.thread.format !== copy.thread.format) return true;
  // A thread without a version may be partly corrected, and so hold the work of two readers.
  const isOneReader = !!copy.thread.reader && stored.thread.reader === copy.thread.reader;
  const pairs = copy.events.flatMap((event): [Placed, Placed][] => {
    const { entry } = event;
    if (entry.kind !== 'prompt' && entry.kind !== 'reply') return [];
    const old = isOneReader ? stored.byVersion.get(versionKey(entry)) : stored.counterpartOf(entry);
    return old?.entry.kind === entry.kind ? [[old, event]] : [];
  });
  if (!pairs.length) {
    const touches = copy.events.some(({ entry }) => stored.byId.has(entry.parent ?? entry.id));
    const isSubagent = ranWithin(copy, stored) || ranWithin(stored, copy);
    return touches || isSubagent || !stored.beginsAnew || !copy.beginsAnew;
  }

  const prompts = { alike: 0, unlike: 0 };
  const replies = { alikeLength: 0, unlike: 0 };
  const distinct = new Set<string>();
  while (pairs.length) {
    const events = await writer.load(pairs.splice(0, PAIRS_AT_ONCE).flat());
    for (let index = 0; index < events.length; index += 2) {
      const [old, fresh] = [textOf(events[index]), textOf(events[index + 1])];
      const isReply = events[index]?.kind === 'reply';
      if (isOneReader) {
        if (!areEqual(old, fresh, isReply)) return false;
      } else if (!isReply) prompts[areAlike(old, fresh) ? 'alike' : 'unlike']++;
      else if (!areAlike(old, fresh)) replies.unlike++;
      else if (replies.alikeLength < TELLING_LENGTH && !distinct.has(old)) {
        distinct.add(old);
        replies.alikeLength += Math.min(old.length, fresh.length);
      }
    }
  }
  // A better reader changes some texts, so between readers most of the evidence has to agree.
  return (
    !prompts.unlike ||
    prompts.alike > prompts.unlike ||
    (!replies.unlike && replies.alikeLength >= TELLING_LENGTH)
  );
}
