import type { RunLine } from '../view/run-lines';
import { withoutCutWord } from '../text/shorten';
import { factLine, badgesOf } from '../view/badges';
import type { Row } from '../view/project';
import type { TextLine } from './text-tree';

const words = (...parts: (string | undefined)[]): string =>
  withoutCutWord(parts.filter(Boolean).join(' '));

/** The Outline, for `textTree`. Mask these lines before drawing them, never after. */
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
