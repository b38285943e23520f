import type { ChunkPart } from '../chunks/chunk';
import type { Mark } from '../model/mark';
import type { SessionSummary } from '../model/summary';
import type { Thread } from '../model/thread';
import type { Redacted } from '../redact/redactor';
import { joinThreads, type Joined } from '../tree/join';
import { loadThreads } from '../chunks/load-threads';

/** A session to search. */
export interface Target {
  summary: SessionSummary;
  /** In the session's order. */
  threads: Thread[];
  marks: Mark[];
  /** The name of its project, as the library shows it. */
  project?: string;
  /** Its joined events, where the session is loaded already. */
  events?: Joined['events'];
}

/** A chunk that was replaced since the search began reads as an empty list. */
export type ReadParts = (keys: string[], part: ChunkPart) => Promise<Redacted<string>[]>;

export const chunksOf = ({ threads }: Target): string[] => threads.flatMap(({ chunks }) => chunks);

export const isSubagent = (thread: Thread, { summary }: Target): boolean =>
  thread.parent?.relation === 'subagent' && thread.id !== summary.id;

/** `entries` holds that part of each of `chunksOf(target)`. */
export async function joinTarget(
  target: Target,
  entries: Redacted<string>[],
): Promise<Joined['events']> {
  if (target.events) return target.events;
  const byKey = new Map(chunksOf(target).map((key, index) => [key, entries[index]]));
  const readPart = (key: string): Promise<Redacted<string>> =>
    Promise.resolve(byKey.get(key) as Redacted<string>);
  return joinThreads(await loadThreads(target.threads, { readPart }))?.events ?? new Map();
}
