import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js';
import { FORK_GAP, GAP, TRUNK_WIDTH } from './blocks';
import type { Point } from './geometry';

/**
 * One block as ELK sees it: sizes alone, never text. An edge leads from the first part of each band
 * to every part of the next, and meets a part `port` from its corner.
 */
export interface Graph {
  kind: 'line' | 'fork' | 'mind-map';
  bands: [width: number, height: number, port: number][][];
}

/** In the order of the graph's parts. A route leads to its part, so the first part has none. */
export interface Solution {
  corners: Point[];
  routes: Point[][];
}

const COMMON = {
  'elk.algorithm': 'layered',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.edgeRouting': 'ORTHOGONAL',
  'elk.spacing.nodeNode': String(GAP),
  'elk.spacing.edgeEdge': '0',
  // Keeps the parts of a band in the order of the coordinates that they come with.
  'elk.layered.crossingMinimization.strategy': 'INTERACTIVE',
  'elk.layered.nodePlacement.bk.edgeStraightening': 'NONE',
  // Lines a parent up with its first child, so that a child added at the end moves nothing.
  'elk.layered.nodePlacement.bk.fixedAlignment': 'RIGHTDOWN',
};

const spacing = (gap: number): Record<string, string> => ({
  'elk.layered.spacing.nodeNodeBetweenLayers': String(gap),
  'elk.layered.spacing.edgeNodeBetweenLayers': String(gap / 2),
});

export const BAND_GAP = 12;

const OPTIONS: Record<Graph['kind'], Record<string, string>> = {
  line: { ...COMMON, 'elk.direction': 'DOWN', ...spacing(BAND_GAP) },
  fork: { ...COMMON, 'elk.direction': 'RIGHT', ...spacing(FORK_GAP) },
  'mind-map': {
    ...COMMON,
    'elk.direction': 'RIGHT',
    ...spacing(TRUNK_WIDTH + GAP),
    'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
  },
};

function elkGraph({ kind, bands }: Graph): ElkNode {
  const isDown = kind === 'line';
  const edges: ElkExtendedEdge[] = [];
  const children = bands.flatMap((band, level) =>
    band.map(([width, height, port], place): ElkNode => {
      const id = `${level}.${place}`;
      if (level)
        edges.push({ id: `to ${id}`, sources: [`${level - 1}.0 out`], targets: [`${id} in`] });
      const portAt = (name: string, side: string, depth: number): object => ({
        id: `${id} ${name}`,
        ...(isDown ? { x: port, y: depth } : { x: depth, y: port }),
        layoutOptions: { 'elk.port.side': side },
      });
      return {
        ...{ id, width, height },
        ...(isDown ? { x: place * 1e4, y: level * 1e7 } : { x: level * 1e4, y: place * 1e7 }),
        layoutOptions: {
          'elk.portConstraints': 'FIXED_POS',
          'elk.alignment': isDown ? 'TOP' : 'LEFT',
        },
        ports: [
          portAt('in', isDown ? 'NORTH' : 'WEST', 0),
          portAt('out', isDown ? 'SOUTH' : 'EAST', isDown ? height : width),
        ] as ElkNode['ports'],
      };
    }),
  );
  return { id: 'block', layoutOptions: OPTIONS[kind], children, edges };
}

const rounded = ({ x = 0, y = 0 }: Partial<Point>): Point => ({
  x: Math.round(x),
  y: Math.round(y),
});

export async function solve(elk: ELK, graph: Graph): Promise<Solution> {
  const { children = [], edges = [] } = await elk.layout(elkGraph(graph));
  const routes = edges.map(({ sections = [] }: ElkExtendedEdge) =>
    sections
      .flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint])
      .map(rounded),
  );
  return { corners: children.map(rounded), routes: [[], ...routes] };
}
