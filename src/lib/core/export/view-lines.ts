import type { Outgoing } from '../outgoing/outgoing';
import { rowsOnShow, runOnShow, type OnShow } from '../view/on-show';
import type { RunLine } from '../view/run-lines';
import { factLine, badgesOf } from '../view/badges';
import type { Row } from '../view/project';
import type { TextLine } from './text-tree';

const words = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');

/** The Outline, for `textTree`. */
export const outlineLines = (rows: Row[]): TextLine[] =>
  rows.map((row) => {
    const { number, label, mark } = row.node;
    const text = words(number, mark?.star && '★', label);
    return { depth: row.depth, text, columns: [words(factLine(badgesOf(row)))] };
  });

/** A line of Run, for `textTree`. */
export function runTextLine({
  kind,
  depth,
  number,
  title,
  text,
  note,
  status,
  duration = '',
}: RunLine): TextLine {
  const heading = title && (kind === 'call' ? title : `${title}:`);
  return {
    depth,
    text: words(number, heading, text),
    columns: [status ?? '', duration, words(note)],
    unfinished: kind === 'working',
  };
}

/** The Outline or Run as it is on screen. */
export async function linesOnShow(out: Outgoing<'others'>, onShow: OnShow): Promise<TextLine[]> {
  const rows = rowsOnShow(out, onShow);
  if (onShow.view !== 'run') return outlineLines(rows);
  const lines = await runOnShow(out, rows, onShow);
  return lines.map((line) => ({ ...runTextLine(line), body: line.body }));
}
