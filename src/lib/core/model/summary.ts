import type { Place } from './events';

/** Main threads only, all branches, shared history once. */
export interface Stats {
  prompts: number;
  toolCalls: number;
  /** Calls made inside a script, which `toolCalls` leaves out. */
  nestedCalls: number;
  toolErrors: number;
  compactions: number;
  branchPoints: number;
  outputTokens: number;
  turns: number;
  subagents: number;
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
  costUsd?: number;
  start?: number;
  end?: number;
  stats: Stats;
  lastPrompt?: string;
  lastReply?: string;
  /** How the live branch ends. */
  state: 'working' | 'waiting' | 'finished';
  /** Parts that the logs refer to and that were not imported, in words. */
  missing: string[];
}
