import {
  choice,
  flag,
  id,
  list,
  nodeId,
  number,
  optional,
  record,
  text,
  time,
  type Infer,
} from './field';

/** `continue`, `fork` and `explore` are edited briefs. `answer` is the Other answer to a question. */
const DRAFT_FIELDS = ['goal', 'folder', 'answer', 'continue', 'fork', 'explore'] as const;

const DRAFT = {
  field: choice(DRAFT_FIELDS, 'library'),
  /** Which of a decision's questions it is for, from 0. */
  question: optional(number('library')),
  /** A digest of the Other answer whose brief it is. */
  answer: optional(id('library')),
  text: text('library'),
};

/**
 * What the user added to one node. Stored apart from the log, so no import touches it. A share holds
 * no marks: the fields that may leave shape its nodes.
 */
export const MARK = {
  /** One of the session's threads. It still finds the session after others have joined it. */
  thread: id('library'),
  node: nodeId(),
  star: flag(),
  /** Replaces the node's label; on the root, the session's title. */
  label: optional(text('outline')),
  /** Replaces a topic's text. */
  text: optional(text('conversation')),
  /** The user's private note. */
  note: optional(text('rebuilt')),
  /** Text pasted back from the user's model. */
  byModel: optional(
    record('outline', {
      label: optional(text('outline')),
      summary: optional(text('library')),
      consequences: optional(text('library')),
      recommended: flag('library'),
    }),
  ),
  /** The user made this node. */
  added: optional(
    record('outline', { kind: choice(['topic', 'branch', 'insight']), time: time() }),
  ),
  /** Where an added node or a moved topic hangs. */
  parent: optional(nodeId()),
  /** A topic of an imported tree that the user deleted. */
  removed: flag(),
  /** Each time a brief or session file was taken from the node. */
  picks: optional(list(record('library', { mode: choice(['continue', 'fork']), time: time() }))),
  /** What the user typed or switched on for resuming from the node. */
  drafts: optional(list(record('library', DRAFT))),
  planOnly: flag('library'),
  triedNext: flag('library'),
  /**
   * The node's number when it was last marked, only to find the nearest node once it is gone. Show
   * numbers and labels from the tree: numbers can move, and a label may be redacted later.
   */
  seenAs: optional(record('library', { number: optional(text('library')) })),
};

export type Mark = Infer<typeof MARK>;

/** Tells the drafts of one node apart. */
export type DraftName = Omit<Infer<typeof DRAFT>, 'text'>;

export const isSameDraft = (a: DraftName, b: DraftName): boolean =>
  a.field === b.field && a.question === b.question && a.answer === b.answer;

export const draftIn = (mark: Mark | undefined, name: DraftName): string =>
  mark?.drafts?.find((draft) => isSameDraft(draft, name))?.text ?? '';
