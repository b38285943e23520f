import { CHANGE_SUMMARY, RUN_FACTS } from './facts';
import { flag, id, list, nodeId, number, optional, record, text, type Infer } from './field';
import { NODE } from './tree';

/** The format of a tree that came in a share file. */
export const SHARED_TREE = 'share';

/** A question by its labels alone. */
const QUESTION_SUMMARY = {
  text: text('outline'),
  options: list(text('outline')),
  /** The reply gave its options no numbers or letters, so an answer such as "2" means something else. */
  unnumbered: flag(),
};

/** What a test or build printed about itself. */
const TALLY = { passed: number(), failed: number() };

/** The parts of an entry that are worked out from text, and that a share carries in its place. */
export const SHARED = {
  /** In a shared tree: the id of the node that shows the event. */
  node: optional(nodeId('library')),
  gist: optional(text('rebuilt')),
  /** Equal for calls with the same tool and arguments. */
  signature: optional(id()),
  changes: optional(list(record('outline', CHANGE_SUMMARY))),
  /** Asked by a tool, or found at the end of a reply. */
  questions: optional(list(record('outline', QUESTION_SUMMARY))),
  /** On a shell call's result. */
  facts: optional(record('outline', RUN_FACTS)),
  /** Shares of the first release have these two in place of `facts`. */
  tally: optional(record('outline', TALLY)),
  commit: optional(text('outline')),
};

/** A node as its sender saw it. */
export const DRAWN = {
  node: record('library', NODE),
  /** The last event of the history that continuing from the node hands on. */
  event: optional(id('library')),
};

export type Shared = Infer<typeof SHARED>;
export type Drawn = Infer<typeof DRAWN>;
export type { ChangeSummary } from './facts';
export type QuestionSummary = Infer<typeof QUESTION_SUMMARY>;
