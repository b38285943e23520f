import { groupBy } from '../model/groups';
import type { Mark } from '../model/mark';
import { ROOT_ID, type TreeNode } from '../model/tree';

/** A node as the user sees it: `label` and `parent` are theirs where they changed them. */
export interface MarkedNode extends TreeNode {
  mark?: Mark;
  /** The label from the log, where a mark replaces it. */
  loggedLabel?: string;
  /** Set on a node that only groups repeated work for display: the ids of its steps. */
  members?: string[];
}

/** One mark for each node. Threads that joined later may each have marked it. */
export function marksByNode(marks: Mark[]): Map<string, Mark> {
  const byNode = new Map<string, Mark>();
  for (const mark of marks) {
    const first = byNode.get(mark.node);
    byNode.set(mark.node, first ? { ...mark, ...first } : mark);
  }
  return byNode;
}

export const childrenByParent = <Node extends TreeNode>(nodes: Node[]): Map<string, Node[]> =>
  groupBy(nodes, (node) => node.parent ?? '');

function withMark(node: TreeNode, mark: Mark): MarkedNode {
  const label = mark.label ?? mark.byModel?.label;
  const marked: MarkedNode = { ...node, mark };
  if (label !== undefined) Object.assign(marked, { label, loggedLabel: node.label });
  if (mark.parent !== undefined && node.parent !== null) marked.parent = mark.parent;
  return marked;
}

function addedNodes(marks: Iterable<Mark>): MarkedNode[] {
  return [...marks]
    .flatMap((mark) =>
      mark.added
        ? {
            id: mark.node,
            parent: mark.parent ?? ROOT_ID,
            kind: mark.added.kind,
            label: mark.label ?? mark.byModel?.label ?? '',
            start: mark.added.time,
            calls: 0,
            failed: 0,
            mark,
          }
        : [],
    )
    .sort((a, b) => a.start - b.start);
}

/** Puts parents first again. A node whose parent is gone, or is in a cycle, hangs from the root. */
function rehang(nodes: MarkedNode[]): MarkedNode[] {
  const children = childrenByParent(nodes);
  const reached = new Set<string>();
  const ordered: MarkedNode[] = [];
  const walk = (top: MarkedNode): void => {
    const pending: [MarkedNode, boolean][] = [[top, false]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, underRemoved] = next;
      if (reached.has(node.id)) continue;
      reached.add(node.id);
      const removed = underRemoved || (node.parent !== null && !!node.mark?.removed);
      if (!removed) ordered.push(node);
      for (const child of children.get(node.id)?.toReversed() ?? []) pending.push([child, removed]);
    }
  };
  for (const node of nodes) if (node.parent === null) walk(node);
  const ids = new Set(nodes.map((node) => node.id));
  const stray = nodes.filter((node) => !reached.has(node.id));
  for (const node of stray) if (!ids.has(node.parent ?? '')) walk({ ...node, parent: ROOT_ID });
  for (const node of stray) if (node.mark?.parent) walk({ ...node, parent: ROOT_ID });
  return ordered;
}

/** The tree with the user's annotations on it, parents before children. Unmarked nodes are not copied. */
export function applyMarks(nodes: TreeNode[], marks: Mark[]): MarkedNode[] {
  if (!marks.length || !nodes.length) return nodes;
  const byNode = marksByNode(marks);
  const marked = nodes.map((node) => {
    const mark = byNode.get(node.id);
    return mark ? withMark(node, mark) : node;
  });
  const reshaped = marks.some((mark) => mark.added || mark.parent || mark.removed);
  return reshaped ? rehang(marked.concat(addedNodes(byNode.values()))) : marked;
}
