/**
 * All that a layout is told about a tree: sizes, in depth-first order. A box's parent is the
 * nearest box before it with a smaller depth, and boxes of one depth are equally wide.
 */
export interface Size {
  depth: number;
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export const COLUMN_GAP = 28;
export const ROW_GAP = 8;

/**
 * The top left corner of each box: a parent level with its first child, and each box as high as its
 * column allows. So the tree reads from the top down, and growing at its end moves nothing.
 */
export function layOutTree(sizes: Size[]): Point[] {
  const lefts = [0];
  const free: number[] = [];
  const points: Point[] = [];
  let line: Size[] = [];
  sizes.forEach((size, index) => {
    lefts[size.depth + 1] ??= (lefts[size.depth] ?? 0) + size.width + COLUMN_GAP;
    line.push(size);
    if (sizes[index + 1]?.depth === size.depth + 1) return;
    const middle = line.reduce(
      (lowest, { depth, height }) => Math.max(lowest, (free[depth] ?? 0) + height / 2),
      0,
    );
    for (const { depth, height } of line) {
      points.push({ x: lefts[depth] ?? 0, y: middle - height / 2 });
      free[depth] = middle + height / 2 + ROW_GAP;
    }
    line = [];
  });
  return points;
}
