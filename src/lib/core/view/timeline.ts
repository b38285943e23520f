import type { MarkedNode } from '../annotations/apply';

/** One step of the main line, or a turn that has none. */
export interface Moment {
  node: MarkedNode;
  turn: MarkedNode;
  /** The context's size, as last known. */
  tokens: number;
}

/** One or more moments in a row. */
export interface Bar {
  from: number;
  to: number;
  tokens: number;
  calls: number;
  failed: number;
  compacted: boolean;
  /** Where a click goes: its first failure, else its compaction, else its start. */
  target: Moment;
}

export function momentsOf(nodes: MarkedNode[]): Moment[] {
  const moments: Moment[] = [];
  let turn: MarkedNode | undefined;
  let tokens = 0;
  for (const node of nodes) {
    if (node.aside || node.mark?.added) continue;
    if (node.kind === 'turn') turn = node;
    else if (!turn || node.parent !== turn.id) continue;
    else if (moments.at(-1)?.node === turn) moments.pop();
    // A turn's own count is the one at its end.
    if (node !== turn) tokens = node.contextTokens ?? (node.kind === 'compaction' ? 0 : tokens);
    moments.push({ node, turn, tokens });
  }
  return moments;
}

const failures = ({ failed, check }: MarkedNode): number => failed || Number(check?.ok === false);

export function barsOf(moments: Moment[], most: number): Bar[] {
  const count = Math.min(moments.length, most);
  return Array.from({ length: count }, (_, index) => {
    const edge = (at: number): number => Math.floor((at * moments.length) / count);
    const part = moments.slice(edge(index), edge(index + 1));
    const sum = (of: (node: MarkedNode) => number): number =>
      part.reduce((total, { node }) => total + of(node), 0);
    const compaction = part.find(({ node }) => node.kind === 'compaction');
    return {
      from: edge(index),
      to: edge(index + 1),
      tokens: part.reduce((largest, { tokens }) => Math.max(largest, tokens), 0),
      calls: sum(({ calls }) => calls),
      failed: sum(failures),
      compacted: !!compaction,
      target: part.find(({ node }) => failures(node)) ?? compaction ?? (part[0] as Moment),
    };
  });
}

/** The first and last moment that a node covers; for one off the main line, those of where it hangs. */
export function momentsUnder(
  moments: Moment[],
  path: MarkedNode[],
): [first: number, last: number] | undefined {
  for (const { id, members } of path.slice(1).reverse()) {
    const covers = ({ node, turn }: Moment): boolean =>
      members?.includes(node.id) ?? (node.id === id || turn.id === id || turn.parent === id);
    const first = moments.findIndex(covers);
    if (first >= 0) return [first, moments.findLastIndex(covers)];
  }
  return undefined;
}
