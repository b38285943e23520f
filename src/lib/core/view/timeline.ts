import type { MarkedNode } from '../annotations/apply';
import { troubleSpots } from './trouble';

/** One step of the main line, or a turn that has none. */
export interface Moment {
  node: MarkedNode;
  /** The ids of the chapters, the turn and the phases that hold it. */
  within: string[];
  /** The context's size, as last known. */
  tokens: number;
  /** Trouble began in it, or with the prompt that it answers. A lone failure is none. */
  troubled: boolean;
}

/** One or more moments in a row. */
export interface Bar {
  from: number;
  to: number;
  tokens: number;
  calls: number;
  failed: number;
  compacted: boolean;
  /** It made a commit or opened a pull request. */
  shipped: boolean;
  troubled: boolean;
  /** Where a click goes: its first trouble, else what it shipped, a failure, a compaction, its start. */
  target: Moment;
}

const HOLDERS = new Set(['chapter', 'turn', 'phase']);

export function momentsOf(nodes: MarkedNode[]): Moment[] {
  const moments: Moment[] = [];
  const paths = new Map<string | null, string[]>([[nodes[0]?.id ?? null, []]]);
  const spots = troubleSpots(nodes);
  let tokens = 0;
  for (const node of nodes) {
    const within = paths.get(node.parent);
    if (!within || node.aside || node.mark?.added || node.kind === 'topic') continue;
    if (HOLDERS.has(node.kind)) paths.set(node.id, [...within, node.id]);
    if (node.kind === 'chapter' || node.kind === 'phase') continue;
    let troubled = node.kind === 'turn' ? spots.has(node.id) : !!node.trouble?.length;
    if (node.kind !== 'turn') {
      // A turn's first step takes its place. The turn's own count is the one at its end.
      const turn = within.includes(moments.at(-1)?.node.id ?? '') ? moments.pop() : undefined;
      if (turn?.troubled) troubled = true;
      tokens = node.contextTokens ?? (node.kind === 'compaction' ? 0 : tokens);
    }
    moments.push({ node, within, tokens, troubled });
  }
  return moments;
}

const failures = ({ failed, check }: MarkedNode): number => failed || Number(check?.ok === false);
const ships = ({ node }: Moment): unknown => node.commits?.length || node.pullRequests?.length;
const troubles = ({ troubled }: Moment): boolean => troubled;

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
      shipped: part.some(ships),
      troubled: part.some(troubles),
      target:
        part.find(troubles) ??
        part.find(ships) ??
        part.find(({ node }) => failures(node)) ??
        compaction ??
        (part[0] as Moment),
    };
  });
}

/** The first and last moment that a node covers; for one off the main line, those of where it hangs. */
export function momentsUnder(
  moments: Moment[],
  path: MarkedNode[],
): [first: number, last: number] | undefined {
  for (const { id, members } of path.slice(1).reverse()) {
    const covers = ({ node, within }: Moment): boolean =>
      members?.includes(node.id) ?? (node.id === id || within.includes(id));
    const first = moments.findIndex(covers);
    if (first >= 0) return [first, moments.findLastIndex(covers)];
  }
  return undefined;
}
