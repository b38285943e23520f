import type { TreeNode } from '../model/tree';

/**
 * A JSON array of nodes, or a run of the nodes that the page already has. The JSON is in UTF-8, since
 * bytes take half the room of a string and cross to the page without a copy.
 */
export type Piece = Uint8Array<ArrayBuffer> | [from: number, count: number];

/** The page parses one piece in a few milliseconds. */
const NODES_PER_PIECE = 2000;

/** A session that has grown keeps the node objects of its earlier steps, so few need comparing. */
const isSame = (one: TreeNode | undefined, other: TreeNode): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

/** Describes a tree by what differs from the one sent before, so that few nodes cross to the page. */
export function diffNodes(before: TreeNode[], nodes: TreeNode[]): Piece[] {
  const positions = new Map(before.map(({ id }, position) => [id, position]));
  const pieces: Piece[] = [];
  const fresh: TreeNode[] = [];
  const endFresh = (): void => {
    if (fresh.length) pieces.push(new TextEncoder().encode(JSON.stringify(fresh.splice(0))));
  };
  for (const node of nodes) {
    const was = positions.get(node.id);
    if (was === undefined || !isSame(before[was], node)) {
      if (fresh.push(node) === NODES_PER_PIECE) endFresh();
      continue;
    }
    endFresh();
    const run = pieces.at(-1);
    if (Array.isArray(run) && run[0] + run[1] === was) run[1]++;
    else pieces.push([was, 1]);
  }
  endFresh();
  return pieces;
}

export const nodesOfPiece = (piece: Piece, before: TreeNode[]): TreeNode[] =>
  Array.isArray(piece)
    ? before.slice(piece[0], piece[0] + piece[1])
    : (JSON.parse(new TextDecoder().decode(piece)) as TreeNode[]);
