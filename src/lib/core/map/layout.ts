import { groupBy } from '../model/groups';
import { MOST_CHILDREN } from '../tree/runs';
import type { Row } from '../view/project';
import { FRAME_PADDING, lineWidth, planBlocks, TRUNK_WIDTH, type Block } from './blocks';
import { cardFor, SLIM_HEIGHT, type Card } from './card';
import { BAND_GAP, type Graph, type Solution } from './elk';
import { boundsOf, curvedPath, roundedPath, type Point } from './geometry';
import { isSide } from './rows';
import type { Box, Edge, Scene } from './scene';

/** ELK's answers by the JSON of their graphs. Most blocks have the sizes of an earlier one. */
export type Solutions = Map<string, Solution>;

/** A block whose inside is laid out. Its parts and routes are placed from its own corner. */
interface Sized {
  block: Block;
  width: number;
  height: number;
  /** How far down an edge from the left meets it. */
  port: number;
  /** How far down the trunk comes out of it. */
  exit: number;
  parts: { at: Point; part: Sized; route: Point[] }[];
}

const TRUNK_X = TRUNK_WIDTH / 2;
const TITLE_MIDDLE = SLIM_HEIGHT / 2;

function leaf(block: Block): Sized {
  const { card, room } = block;
  const height = card?.height ?? SLIM_HEIGHT;
  return { block, width: room, height, port: TITLE_MIDDLE, exit: card ? height : 0, parts: [] };
}

const portOf = ({ block, height, port }: Sized, kind: Graph['kind']): number =>
  kind === 'mind-map' && block.kind === 'card' ? Math.round(height / 2) : port;

/** Leaves out the sizes that cannot move anything, so that more graphs are equal. */
function graphOf(kind: Graph['kind'], bands: Sized[][]): Graph {
  if (kind !== 'line')
    return { kind, bands: bands.map((band) => band.map((it) => [1, it.height, portOf(it, kind)])) };
  // A band's height only pushes the later ones down.
  const sizes: Graph['bands'] = bands.map((band) =>
    band.map(({ width }, place) => [place ? width : TRUNK_WIDTH, 1, TRUNK_X]),
  );
  // A card moves none above it, so all lines of single cards can be the start of one long line.
  if (sizes.every((band) => band.length === 1))
    while (sizes.length < MOST_CHILDREN) sizes.push([[TRUNK_WIDTH, 1, TRUNK_X]]);
  // A line starts from a point, from which its first band can fan out.
  return { kind, bands: [[[TRUNK_WIDTH, 1, TRUNK_X]], ...sizes] };
}

const moved = ({ x, y }: Point, by: Point): Point => ({ x: x + by.x, y: y + by.y });

function placeLine({ card }: Block, bands: Sized[][], solution: Solution): Sized['parts'] {
  const [start] = solution.corners as [Point];
  const top = card ? card.height + 2 : 0;
  const by = { x: (card ? FRAME_PADDING : 0) - start.x, y: top - 1 - BAND_GAP - start.y };
  let index = 1;
  let trunk: Point | undefined;
  return bands.flatMap((band) => {
    const placed = band.map((part) => {
      const [from, ...rest] = (solution.routes[index] as Point[]).map((it) => moved(it, by));
      const route = trunk || band.length > 1 ? [trunk ?? (from as Point), ...rest] : [];
      return { at: moved(solution.corners[index++] as Point, by), part, route };
    });
    const [lead] = placed as [Sized['parts'][number]];
    trunk = moved(lead.at, { x: TRUNK_X, y: lead.part.exit });
    // ELK was given parts 1 high.
    by.y += Math.max(...band.map(({ height }) => height)) - 1;
    return placed;
  });
}

function placeFork(bands: Sized[][], { corners, routes }: Solution): Sized['parts'] {
  const [host] = bands[0] as [Sized];
  // ELK was given a host 1 wide.
  const by = { x: host.width - 1, y: 0 };
  return bands.flat().map((part, index) => {
    const at = moved(corners[index] as Point, index ? by : { x: 0, y: 0 });
    const route = (routes[index] as Point[]).map((point) => moved(point, by));
    if (route[0] && !host.block.card)
      route.splice(0, 1, { x: TRUNK_X, y: 0 }, { x: TRUNK_X, y: route[0].y });
    return { at, part, route };
  });
}

function sized(block: Block, bands: Sized[][], solution: Solution): Sized {
  const isLine = block.kind === 'line';
  const parts = isLine ? placeLine(block, bands, solution) : placeFork(bands, solution);
  const padding = block.card ? FRAME_PADDING : 0;
  let [width, height] = [block.card?.width ?? 0, 0];
  for (const { at, part } of parts) {
    width = Math.max(width, at.x + part.width + padding);
    height = Math.max(height, at.y + part.height + padding);
  }
  if (isLine) {
    // The trunk leaves a container at its edge, and any other line where its last band lets it go.
    const last = parts.at(-(bands.at(-1)?.length ?? 1)) as Sized['parts'][number];
    const exit = block.card ? height : last.at.y + last.part.exit;
    return { block, width, height, port: TITLE_MIDDLE, exit, parts };
  }
  const [{ at, part: host }] = parts as [Sized['parts'][number]];
  const port = at.y + portOf(host, block.kind as Graph['kind']);
  return { block, width, height, port, exit: at.y + host.exit, parts };
}

/** Each list holds only blocks whose parts are in earlier lists. */
function insideOut(top: Block): Block[][] {
  const blocks = [top];
  for (const { bands } of blocks)
    for (const band of bands) for (const part of band) blocks.push(part);
  const levels = new Map<Block, number>();
  const above = (level: number, part: Block): number =>
    Math.max(level, (levels.get(part) ?? 0) + 1);
  for (const block of blocks.reverse())
    if (block.bands.length) levels.set(block, block.bands.flat().reduce(above, 0));
  const grouped = groupBy(blocks, (block) => levels.get(block) ?? 0);
  return [...grouped].sort(([a], [b]) => a - b).map(([, level]) => level);
}

const leadingCard = ({ card, bands }: Block): Card | undefined => card ?? bands[0]?.[0]?.card;

function* sceneOf(top: Sized, rows: Row[]): Generator<undefined, Scene> {
  const boxes = new Map<Row, Box>();
  const edges: Edge[] = [];
  const pending: [Sized, Point, Box | undefined][] = [[top, { x: 0, y: 0 }, undefined]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [{ block, parts, width, height }, corner, container] = next;
    const frame = block.kind === 'line' ? { ...corner, width, height } : undefined;
    const box = block.card && { ...block.card, ...corner, frame, container };
    if (box) boxes.set(box.row, box);
    if (parts.length) yield;
    for (const { at, part, route } of parts) {
      pending.push([part, moved(at, corner), box ?? container]);
      if (!route.length) continue;
      const points = route.map((point) => moved(point, corner));
      const to = leadingCard(part.block)?.row;
      const isAside = (to ?? box?.row)?.node.aside;
      edges.push({
        ...boundsOf(points),
        path: block.kind === 'mind-map' ? curvedPath(points) : roundedPath(points),
        kind: isAside ? 'aside' : block.kind === 'line' ? 'trunk' : 'side',
        container: box ?? container,
      });
    }
  }
  return {
    boxes: rows.flatMap((row) => boxes.get(row) ?? []),
    edges,
    width: top.width,
    height: top.height,
    isMindMap: top.block.kind !== 'line',
  };
}

/**
 * Lays rows out for a window that is `room` wide. It yields the graphs that `solutions` lacks, and
 * goes on once the caller has added them. In between it often yields nothing, so that the caller can
 * spread a large tree over several tasks.
 */
export function* layOut(
  rows: Row[],
  room: number,
  solutions: Solutions,
): Generator<Map<string, Graph> | undefined, Scene> {
  const top = yield* planBlocks(rows, room);
  const done = new Map<Block, Sized>();
  const [leaves = [], ...levels] = insideOut(top);
  for (const block of leaves) done.set(block, leaf(block));
  for (const level of levels) {
    const tasks = [];
    for (const block of level) {
      const bands = block.bands.map((band) => band.map((part) => done.get(part) as Sized));
      const graph = graphOf(block.kind as Graph['kind'], bands);
      tasks.push({ block, bands, graph, key: JSON.stringify(graph) });
      yield;
    }
    const unknown = tasks.filter(({ key }) => !solutions.has(key));
    if (unknown.length) yield new Map(unknown.map(({ key, graph }) => [key, graph]));
    for (const { block, bands, key } of tasks) {
      done.set(block, sized(block, bands, solutions.get(key) as Solution));
      yield;
    }
  }
  return yield* sceneOf(done.get(top) as Sized, rows);
}

/** The graph of a line of single cards, of which most of any Map is made. */
export const plainLine = (): Graph => graphOf('line', []);

/** About how tall the main line of some rows is, without asking ELK. */
export function estimateHeight(rows: Row[], room: number): number {
  const heightOf = (row: Row): number =>
    cardFor(row, lineWidth(room)).height + BAND_GAP + (row.open ? FRAME_PADDING : 0);
  return rows.reduce((sum, row) => sum + (row.parent && !isSide(row) ? heightOf(row) : 0), 0);
}
