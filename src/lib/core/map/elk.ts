import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js';
import { COLUMN_GAP, ROW_GAP, type Point, type Size } from './tree';

/** ELK needs seconds for more boxes than this, and its stack overflows on very deep trees. */
export const MOST_FOR_ELK = 400;

/** The arrangement of `layOutTree`, so that nothing jumps when ELK's answer replaces it. */
const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'RIGHT',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.edgeRouting': 'POLYLINE',
  'elk.spacing.nodeNode': String(ROW_GAP),
  'elk.spacing.edgeEdge': '0',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '0',
  'elk.layered.spacing.edgeNodeBetweenLayers': '0',
  'elk.layered.spacing.nodeNodeBetweenLayers': String(COLUMN_GAP),
  'elk.layered.mergeEdges': 'true',
  'elk.layered.layering.strategy': 'LONGEST_PATH_SOURCE',
  // Keeps siblings in the order of the `y` that they come with.
  'elk.layered.crossingMinimization.strategy': 'INTERACTIVE',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'RIGHTDOWN',
  'elk.layered.nodePlacement.bk.edgeStraightening': 'NONE',
};

function graphOf(sizes: Size[]): ElkNode {
  const above: string[] = [];
  const edges: ElkExtendedEdge[] = [];
  const children = sizes.map(({ depth, width, height }, index) => {
    const id = (above[depth] = String(index));
    const parent = above[depth - 1];
    if (parent) edges.push({ id: `to ${id}`, sources: [parent], targets: [id] });
    return { id, width, height, x: depth * 1000, y: index * 1000 };
  });
  return { id: 'tree', layoutOptions: OPTIONS, children, edges };
}

export async function layOutWithElk(elk: ELK, sizes: Size[]): Promise<Point[]> {
  const { children = [] } = await elk.layout(graphOf(sizes));
  return children.map(({ x = 0, y = 0 }) => ({ x, y }));
}
