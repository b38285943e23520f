import type { Place } from './events';

/**
 * A thread is one line of recorded work: a session file, a fork, a subagent. Threads are stored
 * apart and joined into a session when it is read, so they may arrive in any order.
 */
export interface ThreadHeader {
  /** From the content, prefixed with the agent, and the same for every copy of the file. */
  id: string;
  /** Other names by which files refer to this thread. */
  aliases?: string[];
  /** Keys that a copy of this history would have too. Threads that share one join. */
  anchors?: string[];
  parent?: ThreadParent;
}

export interface ThreadParent {
  /** An id or alias. */
  thread: string;
  /** A `companion` only adds to its parent: a title, stored output, a subagent's call. */
  relation: 'subagent' | 'fork' | 'companion';
  /** The `callId` that started this subagent, where the file knows it. */
  call?: string;
  /** This thread's root follows the parent's last event below this ordinal. */
  beforeOrdinal?: number;
}

/** Text about a thread. Later values replace earlier ones. */
export interface ThreadFacts extends Place {
  /** The id that the agent's own resume command takes. */
  nativeId?: string;
  /** The name that the person gave. */
  name?: string;
  /** The title that the agent gave. */
  title?: string;
  /** The repository's remote URL. */
  repository?: string;
  model?: string;
  costUsd?: number;
  /** When the thread began, where its events do not tell (a fork's are copies). */
  started?: number;
  /** The program that wrote the log from which a share file was made. */
  sharedFrom?: string;
  /** What the sender of a share file chose to leave out, in words. */
  leftOut?: string;
}

export type ProblemKind = 'broken' | 'unknown' | 'repeated' | 'missing-parent' | 'cycle' | 'cut';

/** A line that was not read as it stood. `detail` never quotes more of it than a type name. */
export interface Problem {
  line: number;
  kind: ProblemKind;
  detail: string;
}

/** A stored thread. Its ids are digests of the reader's, and its text is redacted. */
export interface Thread extends ThreadHeader {
  /** The id of the format that read it. */
  format: string;
  /** The program that wrote it, as people call it. */
  agent: string;
  facts: ThreadFacts;
  fileName: string;
  /** The parent's id as the log spells it, to name it when it is missing. */
  parentName?: string;
  /** Every key by which other threads can join this one. */
  joins: string[];
  /** Keys of its chunks, in order. A chunk never changes; a rewrite stores a new key. */
  chunks: string[];
  problems: Problem[];
  /** The version of the redaction rules that all of its text has passed. */
  rules: number;
}
