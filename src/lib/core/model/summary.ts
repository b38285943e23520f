import type { Bill } from './bill';
import type { Place } from './events';
import type { TreeNode } from './tree';

/** Main threads only, all branches, shared history once. */
export interface Stats {
  prompts: number;
  toolCalls: number;
  /** Calls made inside a script, which `toolCalls` leaves out. */
  nestedCalls: number;
  toolErrors: number;
  /** Calls whose outcome the log does not record. Any of them may have failed too. */
  unknownOutcomes?: number;
  compactions: number;
  branchPoints: number;
  outputTokens: number;
  turns: number;
  subagents: number;
  /** The calls that those made, which `toolCalls` leaves out. Absent where there are none. */
  subagentCalls?: number;
}

type Dated<Name extends 'pullRequests' | 'commits'> = NonNullable<TreeNode[Name]>[number] & {
  time?: number;
};

/** What the pills of a library row are drawn from. */
export interface Marks extends Pick<TreeNode, 'check' | 'trouble'> {
  pullRequests?: Dated<'pullRequests'>[];
  commits?: Dated<'commits'>[];
}

/** The time that was worked within one hour of the clock, in turns that one model answered. */
export interface Work {
  /** The start of the hour. */
  time: number;
  model?: string;
  ms: number;
}

/** Why a session needs its owner again. */
export interface Unfinished {
  reason: 'question' | 'plan' | 'stopped' | 'todos' | 'check';
  /** For example "Asks: Shall I merge it?" or "2 of 7 tasks are open". */
  text: string;
}

/** A session as the library lists it. Derived from its threads whenever one changes. */
export interface SessionSummary extends Place {
  /** The id of its first thread. The id of any other of its threads opens it too. */
  id: string;
  threads: string[];
  /** The ids that the agent itself uses, for finding a session by prefix. */
  nativeIds: string[];
  format: string;
  agent: string;
  title: string;
  repository?: string;
  model?: string;
  bill?: Bill;
  start?: number;
  end?: number;
  /** Time really worked. This is the one duration that is shown for a session. */
  workedMs?: number;
  /** `workedMs` by hour and model. */
  work?: Work[];
  /** One line on what came of it. */
  outcome?: string;
  marks?: Marks;
  unfinished?: Unfinished;
  stats: Stats;
  lastPrompt?: string;
  lastReply?: string;
  /** How the live branch ends. */
  state: 'working' | 'waiting' | 'finished';
  /** Some of its messages were edited out of the model's context. */
  hasEdits?: true;
  /** Parts that the logs refer to and that were not imported, in words. */
  missing: string[];
}
