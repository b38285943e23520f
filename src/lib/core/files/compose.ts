import { rowsBetween, sideOf, type Hunk, type Row } from './hunks';

/** A line that no hunk shows has a stand-in, which equals only itself. */
const STAND_IN = '\0';
export const isShown = (line: string): boolean => !line.startsWith(STAND_IN);

/** A line number past this is not believed, since every line above it takes memory. */
const MOST_LINES = 1e6;

/**
 * The net effect of numbered hunks on a file of which only they are known. Gives `conflict` where
 * a hunk does not fit what earlier ones showed, and undefined where one has no numbers.
 */
export function composed(passes: Hunk[][]): Row[] | 'conflict' | undefined {
  const first: { line?: string }[] = [];
  let cells: typeof first = [];
  let endIsShown = false;
  for (const hunks of passes) {
    for (const { oldAt, rows } of hunks.toReversed()) {
      if (oldAt === undefined || oldAt > MOST_LINES) return undefined;
      const old = sideOf(rows, 'old');
      while (cells.length < oldAt + old.length) {
        if (endIsShown) return 'conflict';
        const cell = {};
        first.push(cell);
        cells.push(cell);
      }
      for (const [index, line] of old.entries()) {
        const cell = cells[oldAt + index] ?? {};
        if ((cell.line ??= line) !== line) return 'conflict';
      }
      endIsShown ||= rows.at(-1)?.sign !== ' ' && cells.length === oldAt + old.length;
      const now = sideOf(rows, 'new').map((line) => ({ line }));
      cells = cells.slice(0, oldAt).concat(now, cells.slice(oldAt + old.length));
    }
  }
  const rest = endIsShown ? [] : [STAND_IN];
  first.forEach((cell, index) => (cell.line ??= STAND_IN + index));
  const linesIn = (list: typeof first): string[] => list.map(({ line = '' }) => line).concat(rest);
  return rowsBetween(linesIn(first), linesIn(cells));
}
