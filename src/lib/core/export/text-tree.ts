import stringWidth from 'string-width';
import { printable } from '../text/markdown';

export type TreeStyle = 'unicode' | 'ascii';

export interface TextLine {
  /** 0 for the root. */
  depth: number;
  text: string;
  /** Lined up after the text. */
  columns?: string[];
  /** Further lines under it. */
  body?: string[];
  /** More will follow, so its trunk is left open. */
  unfinished?: boolean;
}

const STROKES = {
  unicode: { branch: '├─ ', last: '└─ ', trunk: '│  ' },
  ascii: { branch: '|- ', last: '`- ', trunk: '|  ' },
};
const GAP = '   ';

/** The signs that Coppice itself writes. Letters of any script stay as they are. */
const ASCII_SIGNS = new Map(
  Object.entries({
    '…': '...',
    '·': '-',
    '−': '-',
    '–': '-',
    '→': '->',
    '“': '"',
    '”': '"',
    '↻': '*',
    '↵': '\\n',
    '★': '*',
  }),
);
const SIGN = new RegExp(`[${[...ASCII_SIGNS.keys()].join('')}]`, 'g');

/** A longer text is cut so that the columns after it stay in line. */
const WIDEST_TEXT = 88;
const NARROWEST_LABEL = 32;
/** Deeper lines are drawn at this depth, or a long chain would take a square of space. */
const DEEPEST = 60;

/** The signs and strokes are one column wide. With them replaced, most lines are ASCII, which is measured at once. */
const NARROW = new RegExp(`${SIGN.source}|[├─└│]`, 'g');
const widthOf = (text: string): number => stringWidth(text.replace(NARROW, 'x'));

const GRAPHEMES = new Intl.Segmenter();

function fit(text: string, width: number, ellipsis: string): string {
  if (widthOf(text) <= width) return text;
  let room = width - ellipsis.length;
  for (const { segment, index } of GRAPHEMES.segment(text))
    if ((room -= widthOf(segment)) < 0) return text.slice(0, index).trimEnd() + ellipsis;
  return text;
}

/** For each line, whether its trunk goes on below it. */
function trunksGoOn(depths: number[], lines: TextLine[]): boolean[] {
  const later: boolean[] = [];
  const goesOn: boolean[] = [];
  for (let index = depths.length - 1; index >= 0; index--) {
    const depth = depths[index] ?? 0;
    goesOn[index] = !!later[depth] || !!lines[index]?.unfinished;
    later.length = depth;
    later[depth] = true;
  }
  return goesOn;
}

/** Draws lines as a tree for a monospace font, in which wide characters take two columns. */
export function textTree(lines: TextLine[], style: TreeStyle): string {
  const { branch, last, trunk } = STROKES[style];
  const spell = (text: string): string =>
    style === 'ascii' ? text.replace(SIGN, (sign) => ASCII_SIGNS.get(sign) ?? '') : text;
  const flat = (text: string): string => spell(printable(text).replace(/[\n\t]/g, ' '));
  const depths = lines.map(({ depth }) => Math.min(depth, DEEPEST));
  const goesOn = trunksGoOn(depths, lines);

  const indents = [''];
  const widths: number[] = [];
  const drawn = lines.map(({ text, columns = [], body = [] }, index) => {
    const depth = depths[index] ?? 0;
    const indent = indents[depth] ?? '';
    const head = depth ? indent + (goesOn[index] ? branch : last) : '';
    const inner = (indents[depth + 1] = depth ? indent + (goesOn[index] ? trunk : GAP) : '');
    const rest = columns.slice(0, columns.findLastIndex(Boolean) + 1).map(flat);
    const room = Math.max(WIDEST_TEXT - head.length, NARROWEST_LABEL);
    const cells = [head + (rest.length ? fit(flat(text), room, spell('…')) : flat(text)), ...rest];
    const sizes = cells.slice(0, -1).map(widthOf);
    sizes.forEach((size, at) => (widths[at] = Math.max(widths[at] ?? 0, size)));
    const under = body.flatMap((part) => printable(part).split('\n'));
    return { cells, sizes, under: under.map((line) => `${inner}  ${spell(line)}`.trimEnd()) };
  });

  return drawn
    .flatMap(({ cells, sizes, under }) => {
      const padded = cells.map(
        (cell, at) => cell + ' '.repeat(Math.max(0, (widths[at] ?? 0) - (sizes[at] ?? Infinity))),
      );
      return [padded.join('  ')].concat(under);
    })
    .join('\n');
}
