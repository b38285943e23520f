import { groupBy } from '../model/groups';
import type { Mark } from '../model/mark';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { marksByNode } from './apply';

/** A mark keeps naming the node that it was made on, so it goes back if that node returns. */
export interface Placement {
  /** The id of the node that shows the marks of `node`. */
  homeOf(node: string): string;
  /** By the id of a node: the marks that it shows because their own node is gone. */
  guests: Map<string, Mark[]>;
}

/** The node with this number, else the last one before it at that level, else the one above. */
function nearestByNumber(byNumber: Map<string | undefined, string>, number = ''): string {
  const parts = number.split('.').map(Number);
  for (let last = parts.pop(); last; last = parts.pop()) {
    for (let at = Math.min(last, byNumber.size); at > 0; at--) {
      const id = byNumber.get([...parts, at].join('.'));
      if (id) return id;
    }
  }
  return ROOT_ID;
}

/** Finds the nearest remaining node for each mark whose own is gone. `nodes` must be the whole tree. */
export function placeMarks(nodes: TreeNode[], marks: Mark[]): Placement {
  const present = new Set(marks.length ? nodes.map(({ id }) => id) : []);
  for (const mark of marks) if (mark.added) present.add(mark.node);
  const byNode = marksByNode(marks);
  let byNumber: Map<string | undefined, string> | undefined;

  function homeOf(node: string): string {
    if (!marks.length || present.has(node)) return node;
    // A chapter, phase or option has the id of its first turn or step, then a dot and a suffix.
    const [stem = ''] = node.split('.');
    if (present.has(stem)) return stem;
    byNumber ??= new Map(nodes.map(({ number, id }) => [number, id]));
    return nearestByNumber(byNumber, byNode.get(node)?.seenAs?.number);
  }

  const lost = [...byNode.values()].filter(({ node, removed }) => !present.has(node) && !removed);
  return { homeOf, guests: groupBy(lost, ({ node }) => homeOf(node)) };
}

/**
 * The marks for drawing the tree: a guest's star, note and picks join those of the node that shows
 * it, and added nodes hang there too. Its label stays behind, since it named something else.
 */
export function marksAsShown(marks: Mark[], { homeOf, guests }: Placement): Mark[] {
  const shown = marksByNode(marks);
  for (const [id, mark] of shown)
    if (mark.parent) shown.set(id, { ...mark, parent: homeOf(mark.parent) });
  for (const [home, moved] of guests) {
    const own = shown.get(home) ?? { thread: moved[0]?.thread ?? '', node: home };
    const all = [own, ...moved];
    const picks = all.flatMap((mark) => mark.picks ?? []).sort((a, b) => a.time - b.time);
    for (const { node } of moved) shown.delete(node);
    shown.set(home, {
      ...own,
      star: all.some((mark) => mark.star) || undefined,
      note: all.flatMap((mark) => mark.note ?? []).join('\n\n') || undefined,
      picks: picks.length ? picks : undefined,
    });
  }
  return [...shown.values()];
}
