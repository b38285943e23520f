import type { MarkedNode } from '../annotations/apply';
import { isPromptLevel, type Matches } from './filter';
import { isSideBranch, type Shape } from './shape';

/** One drawn node. Rows come depth first, the root first. */
export interface Row {
  node: MarkedNode;
  /** The row that it is drawn under. */
  parent: Row | undefined;
  /** 0 for the root. */
  depth: number;
  /** From 1, among `siblings` drawn rows. */
  position: number;
  siblings: number;
  foldable: boolean;
  /** A folded turn of the main line still has its side branches under it. */
  open: boolean;
  /** How many children the fold hides. */
  hidden: number;
  /** False where a filter shows it only as the way to a match, or from inside one. */
  match: boolean;
}

export interface Projection {
  isOpen: (node: MarkedNode) => boolean;
  matches?: Matches;
  promptsOnly?: boolean;
}

const NONE: MarkedNode[] = [];

/** The rows that every view draws. The cost follows the rows in view, not the size of the tree. */
export function project(shape: Shape, { isOpen, matches, promptsOnly }: Projection): Row[] {
  /** A match with none under it keeps all of its children, so that it can be looked into. */
  const kept = (parent: MarkedNode, nodes = NONE, open = true): MarkedNode[] => {
    if (!matches || (open && parent.parent !== null && !matches.above.has(parent.id))) return nodes;
    return nodes.filter(({ id }) => matches.found.has(id) || matches.above.has(id));
  };

  const childrenOf = (node: MarkedNode): MarkedNode[] | undefined => {
    if (!promptsOnly) return shape.children.get(node.id);
    if (node.kind === 'turn') return shape.branches.get(node.id);
    return shape.children.get(node.id)?.filter(isPromptLevel);
  };

  const rows: Row[] = [];
  const pending: Row[] = [];
  const queue = (nodes: MarkedNode[], parent?: Row): void => {
    const depth = parent ? parent.depth + 1 : 0;
    const siblings = nodes.length;
    for (let position = siblings, node; (node = nodes[position - 1]); position--) {
      const match = !matches || matches.found.has(node.id);
      const fold = { foldable: false, open: false, hidden: 0 };
      pending.push({ node, parent, depth, position, siblings, match, ...fold });
    }
  };

  queue(shape.root ? [shape.root] : []);
  for (let row = pending.pop(); row; row = pending.pop()) {
    const { node } = row;
    const children = kept(node, childrenOf(node));
    // A side branch folds whole, its later turns included.
    const branches = node.aside ? NONE : kept(node, shape.branches.get(node.id), false);
    const hideable = branches.length
      ? children.filter((child) => !isSideBranch(child)).length
      : children.length;
    row.foldable = hideable > 0 && node.parent !== null;
    row.open = row.foldable ? isOpen(node) : children.length > 0;
    row.hidden = row.open ? 0 : hideable;
    rows.push(row);
    queue(row.open ? children : branches, row);
  }
  return rows;
}
