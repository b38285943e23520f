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
import { CHECK_KINDS } from './facts';
import { INPUT_KINDS, TOOL_MEANINGS } from './kinds';

/** The root's id in every session. Other node ids come from event ids and never change. */
export const ROOT_ID = 'session';

const PULL_REQUEST = {
  number: number(),
  title: optional(text('outline')),
  url: optional(text('outline')),
};

/** A quiet `git commit` prints no hash, and `--amend --no-edit` takes no subject. */
const COMMIT = {
  hash: optional(text('outline')),
  subject: optional(text('outline')),
  /** A later turn amended it, or reset it away. */
  replaced: flag(),
};

const TROUBLE = {
  /** `error` is the model's API failing. `struggle` is one failure chased over several tries. */
  kind: choice(['struggle', 'reverted', 'correction', 'error', 'interrupted', 'refused']),
  /** How often it happened. For a struggle, how many tries failed. */
  count: number(),
};

/**
 * One box of the Map and one row of the Outline. Counts cover the node's own line of work and the
 * subagents that it started, but no side branch.
 */
export const NODE = {
  id: nodeId(),
  parent: nullable(nodeId()),
  kind: choice([
    'session',
    'chapter',
    'turn',
    // One piece of work within a long turn or subagent. It holds steps, or smaller phases.
    'phase',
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
  /** "7" for a turn, "7.2" for a step, "7.2.1" inside a subagent. A phase has `steps` instead. */
  number: optional(text('outline')),
  label: text('outline'),
  /** The outcome line: what came of a chapter, turn, phase or subagent, or what was chosen. */
  hint: optional(text('outline')),
  /** Why it is off the main line. Set on every node of the side branch. */
  aside: optional(choice(['abandoned', 'fork', 'explored', 'not-taken'])),
  /** Its parent was never written, so the link to the node before is a guess. */
  inferred: flag(),
  /** The last turn of the live branch. */
  tip: flag(),
  start: optional(time()),
  end: optional(time()),
  /** Time really worked, without the waits for the user. */
  workedMs: optional(number()),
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
  /** Its last test or build. `ok` is absent where the log does not show how it went. */
  check: optional(
    record('outline', {
      kind: optional(choice(CHECK_KINDS)),
      ok: optional(boolean()),
      passed: optional(number()),
      failed: optional(number()),
    }),
  ),
  /** The hash of its last commit. */
  commit: optional(text('outline')),
  commits: optional(list(record('outline', COMMIT))),
  /** Those that it opened. */
  pullRequests: optional(list(record('outline', PULL_REQUEST))),
  subagents: optional(number()),
  compactions: optional(number()),
  /** What went wrong in it or under it, one item for each kind. */
  trouble: optional(list(record('outline', TROUBLE))),
  /** Turns: how the person spoke. */
  input: optional(choice(INPUT_KINDS)),
  /** Work steps: what most of the calls did. */
  meaning: optional(choice(TOOL_MEANINGS)),
  /** Chapters: the numbers of the first and last turn. */
  turns: optional(list(text('outline'))),
  /** Phases: the numbers of the first and last step. */
  steps: optional(list(text('outline'))),
  /** Options: the one that the person took. */
  taken: flag(),
  /** A label that the person gave inside the agent. */
  bookmark: optional(text('outline')),
  /** The sender of a shared tree starred it. */
  starred: flag(),
};

export type TreeNode = Infer<typeof NODE>;
export type NodeKind = TreeNode['kind'];
export type Trouble = Infer<typeof TROUBLE>;
