import type { Entry } from './entry';
import type { TreeNode } from './tree';

/** The format of a tree that came in a share file. */
export const SHARED_TREE = 'share';

/** An event's node, and the parts of its entry that came from text which the sender left out. */
export type Shared = Partial<
  Pick<Entry, 'node' | 'gist' | 'signature' | 'changes' | 'questions' | 'tally' | 'commit'>
>;

/** A node as its sender saw it. */
export interface Drawn {
  node: TreeNode;
  /** The last event of the history that continuing from the node hands on. */
  event?: string;
}
