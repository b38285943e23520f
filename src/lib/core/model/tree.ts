import {
  boolean,
  choice,
  flag,
  list,
  nodeId,
  nullable,
  number,
  optional,
  record,
  text,
  time,
  type Infer,
} from './field';
import { INPUT_KINDS, TOOL_MEANINGS } from './kinds';

/** The root's id in every session. Other node ids come from event ids and never change. */
export const ROOT_ID = 'session';

/** One box of the Map and one row of the Outline. Counts cover the node's own line of work. */
export const NODE = {
  id: nodeId(),
  parent: nullable(nodeId()),
  kind: choice([
    'session',
    'chapter',
    'turn',
    // Steps
    'work',
    'reply',
    'decision',
    'subagent',
    'compaction',
    'note',
    // Under a decision
    'option',
    // From a ready-made tree, or added by the user
    'topic',
    'branch',
    'insight',
  ]),
  /** "7" for a turn, "7.2" for a step, "7.2.1" inside a subagent. */
  number: optional(text('outline')),
  label: text('outline'),
  /** A few words more: why a chapter began, what was chosen, which part is missing. */
  hint: optional(text('outline')),
  /** Why it is off the main line. Set on every node of the side branch. */
  aside: optional(choice(['abandoned', 'fork', 'explored', 'not-taken'])),
  /** Its parent was never written, so the link to the node before is a guess. */
  inferred: flag(),
  /** The last turn of the live branch. */
  tip: flag(),
  start: optional(time()),
  end: optional(time()),
  calls: number(),
  failed: number(),
  /** A call has no result yet. */
  running: flag('library'),
  /** Paths really changed. */
  files: optional(list(text('outline'))),
  added: optional(number()),
  removed: optional(number()),
  outputTokens: optional(number()),
  /** The size of the context at the node's last model call. */
  contextTokens: optional(number()),
  /** Its last test or build. */
  check: optional(
    record('outline', { ok: boolean(), passed: optional(number()), failed: optional(number()) }),
  ),
  commit: optional(text('outline')),
  /** Turns: how the person spoke. */
  input: optional(choice(INPUT_KINDS)),
  /** Work steps: what most of the calls did. */
  meaning: optional(choice(TOOL_MEANINGS)),
  /** Chapters: the numbers of the first and last turn. */
  turns: optional(list(text('outline'))),
  /** Options: the one that the person took. */
  taken: flag(),
  /** A label that the person gave inside the agent. */
  bookmark: optional(text('outline')),
  /** The sender of a shared tree starred it. */
  starred: flag(),
};

export type TreeNode = Infer<typeof NODE>;
export type NodeKind = TreeNode['kind'];
