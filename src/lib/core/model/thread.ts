import { PLACE } from './events';
import { choice, id, list, number, optional, record, text, time, type Infer } from './field';
import type { Memory } from './memory';

const PARENT = {
  /** An id or alias. */
  thread: id(),
  /** A `companion` only adds to its parent: a title, stored output, a subagent's call. */
  relation: choice(['subagent', 'fork', 'companion']),
  /** The `callId` that started this subagent, where the file knows it. */
  call: optional(id()),
  /** This thread's root follows the parent's last event below this ordinal. */
  beforeOrdinal: optional(number()),
};

/**
 * A thread is one line of recorded work: a session file, a fork, a subagent. Threads are stored
 * apart and joined into a session when it is read, so they may arrive in any order.
 */
export const THREAD_HEADER = {
  /** From the content, prefixed with the agent, and the same for every copy of the file. */
  id: id('library'),
  /** Other names by which files refer to this thread. */
  aliases: optional(list(id('library'))),
  /** Keys that a copy of this history would have too. Threads that share one join. */
  anchors: optional(list(id('library'))),
  parent: optional(record('library', PARENT)),
};

/** Text about a thread. Later values replace earlier ones. */
export const THREAD_DETAILS = {
  ...PLACE,
  /** The id that the agent's own resume command takes. */
  nativeId: optional(text('library')),
  /** The name that the person gave. */
  name: optional(text('library')),
  /** The title that the agent gave. */
  title: optional(text('library')),
  /** The repository's remote URL. */
  repository: optional(text('library')),
  model: optional(text('outline')),
  /** The agent's own total for the thread and its subagents. */
  costUsd: optional(number()),
  /** The time of the last record that `costUsd` covers. Without it, the total covers all. */
  costTime: optional(time('library')),
  /** When the thread began, where its events do not tell (a fork's are copies). */
  started: optional(time()),
  /** The program that wrote the log from which a share file was made. */
  sharedFrom: optional(text('library')),
  /** What the sender of a share file chose to leave out, in words. */
  leftOut: optional(text('library')),
};

/** A line that was not read as it stood. `detail` never quotes more of it than a type name. */
const PROBLEM = {
  line: number(),
  kind: choice(['broken', 'unknown', 'repeated', 'missing-parent', 'cycle', 'cut']),
  detail: text('library'),
};

/** A thread as a backup holds it. Its ids are digests of the reader's, and its text is redacted. */
export const THREAD = {
  ...THREAD_HEADER,
  /** The id of the format that read it. */
  format: text('library'),
  /** The version of that format's reader. Format 1 did not record it. */
  reader: optional(number('library')),
  /** The program that wrote it, as people call it. */
  agent: text('library'),
  details: record('library', THREAD_DETAILS),
  fileName: text('library'),
  /** The parent's id as the log spells it, to name it when it is missing. */
  parentName: optional(text('library')),
  /** Every key by which other threads can join this one. */
  joins: list(id('library')),
  problems: list(record('library', PROBLEM)),
};

export type ThreadHeader = Infer<typeof THREAD_HEADER>;
export type ThreadDetails = Infer<typeof THREAD_DETAILS>;
export type ThreadParent = Infer<typeof PARENT>;
export type Problem = Infer<typeof PROBLEM>;
export type ProblemKind = Problem['kind'];
export type ThreadRecord = Infer<typeof THREAD>;

/** A stored thread. */
export interface Thread extends ThreadRecord {
  /** Keys of its chunks, in order. A chunk never changes; a rewrite stores a new key. */
  chunks: string[];
  /** The version of the redaction rules that all of its text has passed. */
  rules: number;
  /** Digests of what was removed. One thread holds them for its whole session. */
  memory?: Memory;
  /** The `DERIVED_VERSION` that all of its entries were made by. */
  derived?: number;
}

/** A thread of format 1, from a database or a backup, as format 2 spells it. */
export function upgradeThread(thread: Record<string, unknown>): Record<string, unknown> {
  const { facts: details, ...rest } = thread;
  return details ? { ...rest, details } : thread;
}
