import type { TreeNode } from '../model/tree';
import { isSideBranch } from './shape';

const total = ({ trouble = [] }: TreeNode): number =>
  trouble.reduce((sum, { count }) => sum + count, 0);

/** The nodes where trouble began, in reading order. Those above them only add it up. */
export function troubleSpots(nodes: TreeNode[]): Set<string> {
  const troubled = nodes.filter(({ trouble }) => trouble);
  const own = new Map(troubled.map((node) => [node.id, total(node)]));
  for (const node of troubled) {
    const above = own.get(node.parent ?? '');
    if (above !== undefined && !isSideBranch(node)) own.set(node.parent ?? '', above - total(node));
  }
  const canBegin = ({ kind }: TreeNode): boolean => !['session', 'chapter', 'phase'].includes(kind);
  return new Set(
    troubled.flatMap((node) => (canBegin(node) && (own.get(node.id) ?? 0) > 0 ? node.id : [])),
  );
}

/** The next or previous trouble from a node, going round at the end. */
export function nextTrouble(
  nodes: TreeNode[],
  from: string | undefined,
  by: 1 | -1,
): TreeNode | undefined {
  const spots = troubleSpots(nodes);
  const line = by > 0 ? nodes : nodes.toReversed();
  const at = line.findIndex(({ id }) => id === from);
  return (
    line.find(({ id }, index) => index > at && spots.has(id)) ??
    line.find(({ id }) => spots.has(id))
  );
}

/**
 * Where to fork so that a node's first trouble has not happened. A correction comes after the
 * mistake, so there it is the turn that was corrected.
 */
export function beforeTrouble(nodes: TreeNode[], id: string | undefined): TreeNode | undefined {
  const spots = troubleSpots(nodes);
  const spot =
    id && spots.has(id) ? nodes.find((node) => node.id === id) : nextTrouble(nodes, id, 1);
  if (!spot?.trouble?.some(({ kind }) => kind === 'correction') || spot.kind !== 'turn')
    return spot;
  const earlier = nodes.slice(0, nodes.indexOf(spot));
  const isCorrected = (node: TreeNode): boolean =>
    node.kind === 'turn' && node.input !== 'local' && node.input !== 'shell' && !node.aside;
  return (!spot.aside && earlier.findLast(isCorrected)) || spot;
}
