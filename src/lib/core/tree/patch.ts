import type { TreeNode } from '../model/tree';

/**
 * A JSON array of nodes, or a run of the nodes that the page already has. The JSON is in UTF-8, since
 * bytes take half the room of a string and cross to the page without a copy.
 */
export type Piece = Uint8Array<ArrayBuffer> | [from: number, count: number];

/** Each node's JSON, with its position. */
export type SentNodes = Map<string, number>;

/** The page parses one piece in a few milliseconds. */
const NODES_PER_PIECE = 2000;

/** A session that has grown keeps the node objects of its earlier steps. */
const written = new WeakMap<TreeNode, string>();

function jsonOf(node: TreeNode): string {
  let json = written.get(node);
  if (!json) written.set(node, (json = JSON.stringify(node)));
  return json;
}

/** Describes a tree by what differs from the one sent before, so that few nodes cross to the page. */
export function diffNodes(
  before: SentNodes | undefined,
  nodes: TreeNode[],
): { pieces: Piece[]; now: SentNodes } {
  const now: SentNodes = new Map();
  const pieces: Piece[] = [];
  const fresh: string[] = [];
  const endFresh = (): void => {
    if (fresh.length) pieces.push(new TextEncoder().encode(`[${fresh.splice(0).join()}]`));
  };
  nodes.forEach((node, position) => {
    const json = jsonOf(node);
    now.set(json, position);
    const was = before?.get(json);
    if (was === undefined) {
      if (fresh.push(json) === NODES_PER_PIECE) endFresh();
      return;
    }
    endFresh();
    const run = pieces.at(-1);
    if (Array.isArray(run) && run[0] + run[1] === was) run[1]++;
    else pieces.push([was, 1]);
  });
  endFresh();
  return { pieces, now };
}

export const nodesOfPiece = (piece: Piece, before: TreeNode[]): TreeNode[] =>
  Array.isArray(piece)
    ? before.slice(piece[0], piece[0] + piece[1])
    : (JSON.parse(new TextDecoder().decode(piece)) as TreeNode[]);
