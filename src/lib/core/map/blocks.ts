/**
 * The Map is made of nested blocks, and ELK lays out each by itself:
 * - a `line` runs down the trunk, and is a container if it has a card as its heading;
 * - a `fork` has a card or a point of the trunk on the left, and what leaves it on the right;
 * - a `mind-map` is a fork with its topic centred on the topics under it.
 */
import { groupBy } from '../model/groups';
import type { Row } from '../view/project';
import { cardFor, slimCard, widthFor, type Card } from './card';
import { areParallel, isSide, isTopic } from './rows';

export interface Block {
  /** A `junction` is a bare point of the trunk. */
  kind: 'card' | 'junction' | 'line' | 'fork' | 'mind-map';
  card?: Card;
  /**
   * A line's bands from the top down: each starts with the block on the trunk, and may have parallel
   * subagents after it. A fork has two: its host, and its sides.
   */
  bands: Block[][];
  /** The width that it may fill. */
  room: number;
}

export const FRAME_PADDING = 12;
export const TRUNK_WIDTH = 40;
export const GAP = 8;
export const FORK_GAP = 32;
/** A narrower line has no room for anything beside its cards. */
export const ROOM_FOR_SIDES = 560;

const WIDTHS = { least: 240, most: 760, side: 264, topic: 240, openSide: 440, parallel: 210 };

const block = (kind: Block['kind'], room: number, bands: Block[][] = [], card?: Card): Block => ({
  kind,
  card,
  bands,
  room,
});

/** Sibling topics are as wide as the longest needs. */
const topicWidth = (rows: Row[]): number =>
  Math.min(
    WIDTHS.topic,
    rows.reduce((most, row) => Math.max(most, widthFor(row)), 0),
  );

/** Splits siblings into runs: of sides, of parallel subagents, or of one row. */
function runsOf(rows: Row[]): Row[][] {
  const runs: Row[][] = [];
  for (const row of rows) {
    const run = runs.at(-1) ?? [];
    const [first] = run;
    const joins =
      first &&
      isSide(first) === isSide(row) &&
      (isSide(row) || run.slice(-4).some((other) => areParallel(other, row)));
    if (joins) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** Builds blocks from the outside in, without recursion, since topics can nest thousands deep. */
class Planner {
  private readonly children: Map<Row | undefined, Row[]>;
  private readonly unfilled: [Block, Row][] = [];

  constructor(rows: Row[]) {
    this.children = groupBy(rows, ({ parent }) => parent);
  }

  *plan(root: Row, room: number): Generator<undefined, Block> {
    const under = this.under(root);
    const isLog = under.some((row) => !isSide(row));
    // A log's root needs no card, since the page's heading has its title.
    const top = isLog
      ? block('line', room, this.bands(under, room))
      : this.of(root, topicWidth([root]));
    for (let next = this.unfilled.pop(); next; next = this.unfilled.pop()) {
      this.fill(...next);
      yield;
    }
    return top;
  }

  private under(row: Row): Row[] {
    return this.children.get(row) ?? [];
  }

  private holdsLine(row: Row): boolean {
    return this.under(row).some((child) => !isSide(child));
  }

  private of(row: Row, room: number): Block {
    const made = block('card', room);
    this.unfilled.push([made, row]);
    return made;
  }

  private fill(made: Block, row: Row): void {
    const { room } = made;
    const under = this.under(row);
    if (this.holdsLine(row)) {
      const inside = Math.max(WIDTHS.least, room - 2 * FRAME_PADDING);
      const heading = cardFor(row, inside + 2 * FRAME_PADDING);
      Object.assign(made, block('line', room, this.bands(under, inside), heading));
    } else if (
      under.length &&
      room < ROOM_FOR_SIDES &&
      !isTopic(row) &&
      row.parent &&
      !isSide(row)
    ) {
      const host = block('card', room, [], cardFor(row, room));
      Object.assign(made, block('line', room, [[host], [this.offTrunk(under, room)]]));
    } else if (under.length) {
      const isMindMap = isTopic(row) || !row.parent;
      const width = isMindMap ? room : this.hostWidth(room);
      const bands = [[block('card', width, [], cardFor(row, width))], this.sides(under)];
      Object.assign(made, block(isMindMap ? 'mind-map' : 'fork', room, bands));
    } else {
      const isBesideFold = row.node.kind === 'subagent' && isSide(row);
      made.card = isBesideFold ? { ...slimCard(row, room), hasBadges: false } : cardFor(row, room);
    }
  }

  private hostWidth(room: number): number {
    return Math.max(Math.min(room, WIDTHS.side), room - FORK_GAP - WIDTHS.side);
  }

  /** Sides that leave the trunk itself. Without room beside the cards, they stand indented below. */
  private offTrunk(rows: Row[], room: number): Block {
    const isNarrow = room < ROOM_FOR_SIDES;
    const junction = block('junction', isNarrow ? TRUNK_WIDTH / 2 : this.hostWidth(room));
    const indented = (row: Row): Block =>
      this.of(row, Math.max(WIDTHS.parallel, room - junction.room - FORK_GAP));
    return block('fork', room, [[junction], isNarrow ? rows.map(indented) : this.sides(rows)]);
  }

  private sides(rows: Row[]): Block[] {
    const topic = topicWidth(rows);
    const width = (row: Row): number =>
      this.holdsLine(row) ? WIDTHS.openSide : isTopic(row) ? topic : WIDTHS.side;
    return rows.map((row) => this.of(row, width(row)));
  }

  private bands(rows: Row[], room: number): Block[][] {
    const beside = room - TRUNK_WIDTH;
    const fit = Math.floor(beside / (WIDTHS.parallel + GAP));
    return runsOf(rows).flatMap((run) => {
      if (isSide(run[0] as Row)) return [[this.offTrunk(run, room)]];
      if (run.length < 2 || fit < 2) return run.map((row) => [this.of(row, room)]);
      const columns = Math.min(fit, run.length);
      const width = Math.floor(beside / columns) - GAP;
      return [...groupBy(run, (_, index) => Math.floor(index / columns)).values()].map((band) => [
        block('junction', TRUNK_WIDTH),
        ...band.map((row) => this.of(row, this.holdsLine(row) ? WIDTHS.openSide : width)),
      ]);
    });
  }
}

/** The width of the main line in a window that leaves it `room`. */
export const lineWidth = (room: number): number =>
  Math.max(WIDTHS.least, Math.min(WIDTHS.most, room));

/** The blocks for some rows, the root first among them. It yields after each block. */
export const planBlocks = (rows: Row[], room: number): Generator<undefined, Block> =>
  new Planner(rows).plan(rows[0] as Row, lineWidth(room));
