import type { MarkedNode } from '../annotations/apply';
import type { Row } from '../view/project';
import type { Shape } from '../view/shape';

/** More would push the main line apart, and a badge counts them anyway. */
const MOST_BESIDE = 3;

function subagentsUnder(node: MarkedNode, { children }: Shape): MarkedNode[] {
  const found: MarkedNode[] = [];
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.kind === 'subagent') found.push(next);
    else if (next.aside === node.aside) pending.push(...(children.get(next.id) ?? []).toReversed());
  }
  return found;
}

/** Adds the subagents that a folded turn or phase hides, which the Map draws beside it. */
export function withFoldedSubagents(rows: Row[], shape: Shape): Row[] {
  return rows.flatMap((parent) => {
    const { kind, subagents = 0 } = parent.node;
    const isHost = (kind === 'turn' || kind === 'phase') && parent.foldable && !parent.open;
    if (!isHost || !subagents || subagents > MOST_BESIDE) return parent;
    const beside = subagentsUnder(parent.node, shape).map((node, index, { length }): Row => ({
      ...{ node, parent, depth: parent.depth + 1, position: index + 1, siblings: length },
      ...{ foldable: false, open: false, hidden: 0, match: true },
    }));
    return [parent, ...beside];
  });
}

const TOPICS = ['topic', 'branch', 'insight'];

export const isTopic = ({ node }: Row): boolean => TOPICS.includes(node.kind);

/** Whether a row hangs beside its parent's line of work, and not in it. */
export function isSide(row: Row): boolean {
  const { node, parent } = row;
  if (isTopic(row) || node.kind === 'option' || !parent?.open || isTopic(parent)) return true;
  if (parent.node.kind === 'option' || parent.node.kind === 'decision') return true;
  return !!node.aside && node.aside !== parent.node.aside;
}

/** Whether two subagents worked at the same time. */
export const areParallel = ({ node: first }: Row, { node: second }: Row): boolean =>
  first.kind === 'subagent' &&
  second.kind === 'subagent' &&
  (second.start ?? Infinity) <= Math.max(first.start ?? -Infinity, (first.end ?? -Infinity) - 1);
