import { lineBefore, lineEnd } from '../rule';

const MAX_LINE = 400;
/** A column's header is looked for this far above a value. */
export const MAX_TABLE = 4000;
const DELIMITERS = [/[|│┃]/, /\t+/, / {2,}/, /[,;]/];
const RULER = /^[\s|│┃+:=─━┼├┤╞╡═╪-]*$/;
const TITLE = /^[\s"'*`]*[A-Za-z][A-Za-z _()/.-]{0,40}[\s"'*`]*$|^\s*#?$/;
const INSERT = /\(([\w\s,"`]{1,400})\)\s*VALUES\s*(?:\([^()]*\),\s*)*\(((?:[^()]|\(\))*)$/i;

const withoutNumber = (line: string): string => line.replace(/^\s*(?:\d+[→\t]\s*)?/, '');

/** The title of the column in which a value stands: in a table, in CSV or in SQL's `INSERT`. */
export function columnOf(text: string, start: number): string | undefined {
  const before = lineBefore(text, start, MAX_LINE);
  const above = text.slice(Math.max(0, start - MAX_TABLE), start - before.length);
  if (before.endsWith("'")) {
    const [, names, values] = INSERT.exec(above.slice(-MAX_LINE) + before) ?? [];
    if (names) return names.split(',')[(values ?? '').split(',').length - 1];
  }
  const rest = text.slice(start, start + MAX_LINE);
  const row = withoutNumber(before + rest.slice(0, lineEnd(rest, 0))).trimEnd();
  const delimiter = DELIMITERS.find((candidate) => candidate.test(row));
  if (!delimiter) return undefined;
  const count = row.split(delimiter).length;
  let header: string[] | undefined;
  for (const line of above.split('\n').slice(0, -1).reverse()) {
    if (line.trim() && RULER.test(line)) continue;
    const cells = withoutNumber(line).trimEnd().split(delimiter);
    if (cells.length !== count) break;
    header = cells;
  }
  if (!header?.every((cell) => TITLE.test(cell))) return undefined;
  return header[withoutNumber(before).split(delimiter).length - 1];
}
