import type { MarkedNode } from '../annotations/apply';
import { groupBy } from '../model/groups';
import type { Row } from '../view/project';
import { COLUMN_GAP, ROW_GAP, type Point, type Size } from './tree';

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Box extends Rect {
  row: Row;
  /** Its place in reading order. */
  index: number;
  parent?: Box;
  /** Its last child. */
  last?: Box;
}

/** The Map's boxes. Each column is sorted from the top down. */
export interface Scene {
  boxes: Box[];
  columns: Box[][];
  width: number;
  height: number;
}

/** By depth. With chapters, four columns must fit beside the detail pane. */
const WIDTHS = {
  overview: [72, 560],
  chapters: [72, 216, 300],
  turns: [72, 440, 360],
  topics: [220],
};
const OTHER_WIDTH = 290;
export const BOX_HEIGHT = 48;
export const LINE_HEIGHT = 18;
/** Estimates, since measuring thousands of labels would hold up the page. */
const LETTER_WIDTH = 6.6;
const LABEL_MARGINS = 56;
const WIDE_LETTER = /[\u1100-\u11ff\u2e80-\ud7ff\uff00-\uff60]/g;

const isStub = (width: number): boolean => width === WIDTHS.turns[0];

/** The root of a log is a small box, since the heading has its title already. */
export const nodeInBox = ({ row: { node }, width }: Box): MarkedNode =>
  isStub(width) ? { ...node, label: 'Session' } : node;

function needsTwoLines({ node: { label, number = '', kind } }: Row, width: number): boolean {
  if (kind === 'work' || isStub(width)) return false;
  const room = (width - LABEL_MARGINS) / LETTER_WIDTH - number.length;
  return label.length > room || label.replace(WIDE_LETTER, 'xx').length > room;
}

export function sizesOf(rows: Row[]): Size[] {
  const has = (kind: string): boolean => rows.some(({ node }) => node.kind === kind);
  // Folded chapters have the room to tell the story in full.
  const chapters = rows.some(({ depth }) => depth > 1) ? 'chapters' : 'overview';
  const widths = WIDTHS[has('chapter') ? chapters : has('turn') ? 'turns' : 'topics'];
  return rows.map((row) => {
    const width = widths[row.depth] ?? OTHER_WIDTH;
    const height = BOX_HEIGHT + (needsTwoLines(row, width) ? LINE_HEIGHT : 0);
    return { depth: row.depth, width, height };
  });
}

export function sceneOf(rows: Row[], sizes: Size[], points: Point[]): Scene {
  const above: Box[] = [];
  let [right, bottom] = [0, 0];
  const boxes = rows.map((row, index) => {
    const { x, y } = points[index] as Point;
    const { width, height } = sizes[index] as Size;
    const box: Box = {
      row,
      index,
      x,
      y,
      width,
      height,
      parent: above[row.depth - 1],
      last: undefined,
    };
    if (box.parent) box.parent.last = box;
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
    return (above[row.depth] = box);
  });
  const columns = [...groupBy(boxes, ({ row }) => row.depth).values()];
  return { boxes, columns, width: right, height: bottom };
}

export const boxFor = ({ boxes }: Scene, id: string | undefined): Box | undefined =>
  id === undefined ? undefined : boxes.find(({ row }) => row.node.id === id);

/** The index of a column's first box that reaches below `y`. */
export function firstBelow(column: Box[], y: number): number {
  let [low, high] = [0, column.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const box = column[middle] as Box;
    if (box.y + box.height > y) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The boxes in an area, and in each column it crosses the one just before and after. */
export function boxesIn({ columns }: Scene, { x, y, width, height }: Rect): Box[] {
  return columns.flatMap((column) => {
    const [first] = column as [Box];
    if (first.x - COLUMN_GAP > x + width || first.x + first.width < x) return [];
    const from = Math.max(0, firstBelow(column, y) - 1);
    return column.slice(from, firstBelow(column, y + height) + 1);
  });
}

export const middleOf = ({ y, height }: Rect): number => y + height / 2;

/**
 * Parents that slide down along their children to stay below `top`, as far as their column has room,
 * and the `y` of each. The Map then always shows what the boxes on screen belong to.
 */
export function slideTo({ columns }: Scene, top: number): Map<Box, number> {
  const slid = new Map<Box, number>();
  for (const column of columns) {
    const below = firstBelow(column, top);
    const index = (column[below]?.y ?? Infinity) < top ? below : below - 1;
    const box = column[index];
    if (!box?.last) continue;
    const room = (column[index + 1]?.y ?? Infinity) - ROW_GAP - box.height;
    const y = Math.min(top, room, middleOf(box.last) - box.height / 2);
    if (y > box.y) slid.set(box, y);
  }
  return slid;
}

const CORNER = 8;

/** An SVG path from a parent at height `from` to its child at `to`, cut to the heights given. */
export function edgePath(child: Box, from: number, to: number, top = -Infinity): string {
  const trunk = child.x - COLUMN_GAP / 2;
  const start =
    from < top && to > top ? `M${trunk} ${top}` : `M${child.x - COLUMN_GAP} ${from}H${trunk}`;
  const bend = Math.max(-CORNER, Math.min(CORNER, to - from));
  return `${start}V${to - bend}Q${trunk} ${to} ${trunk + Math.abs(bend)} ${to}H${child.x}`;
}
