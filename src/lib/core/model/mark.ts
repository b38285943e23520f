import type { NodeKind } from './tree';

/** What the user added to one node. Stored apart from the log, so no import touches it. */
export interface Mark {
  /** One of the session's threads. It still finds the session after others have joined it. */
  thread: string;
  node: string;
  star?: true;
  /** Replaces the node's label; on the root, the session's title. */
  label?: string;
  /** Replaces a topic's text. */
  text?: string;
  /** The user's private note. */
  note?: string;
  /** Text pasted back from the user's model. */
  byModel?: { label?: string; summary?: string; consequences?: string; recommended?: true };
  /** The user made this node. */
  added?: { kind: Extract<NodeKind, 'topic' | 'branch' | 'insight'>; time: number };
  /** Where an added node or a moved topic hangs. */
  parent?: string;
  /** A topic of an imported tree that the user deleted. */
  removed?: true;
  /** Each time a brief or session file was taken from the node. */
  picks?: { mode: 'continue' | 'fork'; time: number }[];
  /** The node's number and label when it was last marked, for lists across sessions. */
  seenAs?: { number?: string; label: string };
}
