/** Unified hunks, exact to the byte. Every line here keeps its own line break, if it has one. */

import { diffArrays } from 'diff';

export interface Row {
  sign: ' ' | '-' | '+';
  line: string;
}

export interface Hunk {
  /** How many lines stand above it before the change. Absent where the log does not say. */
  oldAt?: number;
  newAt?: number;
  rows: Row[];
}

/** Past this many changed lines, the search for the shortest diff takes seconds. */
const MOST_EDITS = 2000;

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const signed = (sign: Row['sign'], lines: string[]): Row[] => lines.map((line) => ({ sign, line }));

/** Every line of both texts, each marked as kept, removed or added. */
export function rowsBetween(old: string[], now: string[]): Row[] {
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [gone, come] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];
  const parts =
    gone.length && come.length ? diffArrays(gone, come, { maxEditLength: MOST_EDITS }) : undefined;
  const middle = parts
    ? parts.flatMap(({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value))
    : signed('-', gone).concat(signed('+', come));
  return signed(' ', old.slice(0, head)).concat(middle, signed(' ', old.slice(old.length - tail)));
}

export const isChange = ({ sign }: Row): boolean => sign !== ' ';

export const sideOf = (rows: Row[], side: 'old' | 'new'): string[] =>
  rows.filter(({ sign }) => sign !== (side === 'old' ? '+' : '-')).map(({ line }) => line);

const CONTEXT = 3;

/** Cuts rows into hunks. A line that `isUsable` refuses is never taken as context. */
export function hunksOf(rows: Row[], isUsable: (line: string) => boolean = () => true): Hunk[] {
  const isKept = rows.map(isChange);
  for (const direction of [1, -1]) {
    let reach = 0;
    for (let at = direction > 0 ? 0 : rows.length - 1, row; (row = rows[at]); at += direction) {
      if (isChange(row)) reach = CONTEXT;
      else if (reach > 0 && isUsable(row.line)) [isKept[at], reach] = [true, reach - 1];
      else reach = 0;
    }
  }
  const hunks: Hunk[] = [];
  let [oldAt, newAt] = [0, 0];
  rows.forEach((row, at) => {
    if (isKept[at] && !isKept[at - 1]) hunks.push({ oldAt, newAt, rows: [] });
    if (isKept[at]) hunks.at(-1)?.rows.push(row);
    if (row.sign !== '+') oldAt++;
    if (row.sign !== '-') newAt++;
  });
  return hunks;
}

const OPPOSITE = { ' ': ' ', '+': '-', '-': '+' } as const;

export const reversed = ({ oldAt, newAt, rows }: Hunk): Hunk => ({
  oldAt: newAt,
  newAt: oldAt,
  rows: rows.map(({ sign, line }) => ({ sign: OPPOSITE[sign], line })),
});

/** Undefined where a hunk is not as long as its header says, as when a log has cut it. */
export function parseHunks(patch: string): Hunk[] | undefined {
  const hunks: Hunk[] = [];
  let [oldLeft, newLeft] = [0, 0];
  for (const text of patch.split('\n')) {
    const header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(text);
    const rows = hunks.at(-1)?.rows;
    const last = rows?.at(-1);
    if (header) {
      if (oldLeft || newLeft) return undefined;
      [oldLeft, newLeft] = [Number(header[2] ?? 1), Number(header[4] ?? 1)];
      // An empty side gives the number of the line above it.
      const above = (start = '', length: number): number => Number(start) - (length ? 1 : 0);
      hunks.push({ oldAt: above(header[1], oldLeft), newAt: above(header[3], newLeft), rows: [] });
    } else if (text.startsWith('\\') && last) last.line = last.line.slice(0, -1);
    else if (oldLeft > 0 || newLeft > 0) {
      const sign = text.charAt(0) || ' ';
      if (sign !== ' ' && sign !== '+' && sign !== '-') return undefined;
      rows?.push({ sign, line: `${text.slice(1)}\n` });
      if (sign !== '+') oldLeft--;
      if (sign !== '-') newLeft--;
    }
  }
  return hunks.length && !oldLeft && !newLeft ? hunks : undefined;
}

function headerOf({ oldAt, newAt, rows }: Hunk): string {
  if (oldAt === undefined || newAt === undefined) return '@@';
  const range = (above: number, side: 'old' | 'new'): string => {
    const { length } = sideOf(rows, side);
    return `${above + (length ? 1 : 0)},${length}`;
  };
  return `@@ -${range(oldAt, 'old')} +${range(newAt, 'new')} @@`;
}

const rowText = ({ sign, line }: Row): string =>
  line.endsWith('\n') ? sign + line : `${sign}${line}\n\\ No newline at end of file\n`;

export const hunksText = (hunks: Hunk[]): string =>
  hunks.map((hunk) => `${headerOf(hunk)}\n${hunk.rows.map(rowText).join('')}`).join('');

/** The text after numbered hunks, or undefined where one does not fit just where it says. */
export function applyHunks(text: string, hunks: Hunk[]): string | undefined {
  const lines = linesOf(text);
  let [result, done] = ['', 0];
  for (const { oldAt = -1, rows } of hunks) {
    const old = sideOf(rows, 'old');
    if (oldAt < done || oldAt > lines.length) return undefined;
    if (old.some((line, index) => line !== lines[oldAt + index])) return undefined;
    result += lines.slice(done, oldAt).join('') + sideOf(rows, 'new').join('');
    done = oldAt + old.length;
  }
  return result + lines.slice(done).join('');
}
