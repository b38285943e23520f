import type { Tally } from './entry';
import type { InputKind, ToolMeaning } from './events';

/** The root's id in every session. Other node ids come from event ids and never change. */
export const ROOT_ID = 'session';

export type NodeKind =
  | 'session'
  | 'chapter'
  | 'turn'
  // Steps
  | 'work'
  | 'reply'
  | 'decision'
  | 'subagent'
  | 'compaction'
  | 'note'
  // Under a decision
  | 'option'
  // From a ready-made tree, or added by the user
  | 'topic'
  | 'branch'
  | 'insight';

/** One box of the Map and one row of the Outline. Counts cover the node's own line of work. */
export interface TreeNode {
  id: string;
  parent: string | null;
  kind: NodeKind;
  /** "7" for a turn, "7.2" for a step, "7.2.1" inside a subagent. */
  number?: string;
  label: string;
  /** A few words more: why a chapter began, what was chosen, which part is missing. */
  hint?: string;
  /** Why it is off the main line. Set on every node of the side branch. */
  aside?: 'abandoned' | 'fork' | 'explored' | 'not-taken';
  /** Its parent was never written, so the link to the node before is a guess. */
  inferred?: true;
  /** The last turn of the live branch. */
  tip?: true;
  start?: number;
  end?: number;
  calls: number;
  failed: number;
  /** A call has no result yet. */
  running?: true;
  /** Paths really changed. */
  files?: string[];
  added?: number;
  removed?: number;
  outputTokens?: number;
  /** The size of the context at the node's last model call. */
  contextTokens?: number;
  /** Its last test or build. */
  check?: Partial<Tally> & { ok: boolean };
  commit?: string;
  /** Turns: how the person spoke. */
  input?: InputKind;
  /** Work steps: what most of the calls did. */
  meaning?: ToolMeaning;
  /** Chapters: the numbers of the first and last turn. */
  turns?: [first: string, last: string];
  /** Options: the one that the person took. */
  taken?: true;
  /** A label that the person gave inside the agent. */
  bookmark?: string;
  /** The sender of a shared tree starred it. */
  starred?: true;
}
