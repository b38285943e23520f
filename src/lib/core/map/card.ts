import { isClientCommand, marksOf } from '../view/badges';
import type { Row } from '../view/project';

/** A node's box before it has a place: its size, and how many lines each text gets. */
export interface Card {
  row: Row;
  width: number;
  height: number;
  /** A `slim` card is one line, with its badges after the label. */
  form: 'slim' | 'full';
  labelLines: number;
  hintLines: number;
  hasBadges: boolean;
}

export const CARD_PADDING = 6;
export const LINE_HEIGHTS = { label: 18, hint: 17, badges: 21 };
export const SLIM_HEIGHT = 30;

/** Widths are estimated, since measuring thousands of labels would hold up the page. */
const LETTER_WIDTHS = { label: 7.3, hint: 6.2 };
const TEXT_MARGINS = 48;
const WIDE_LETTER = /[\u1100-\u11ff\u2e80-\ud7ff\uff00-\uff60]/g;
const MOST_LINES = 2;

const lettersIn = (text: string): number => text.replace(WIDE_LETTER, 'xx').length;

function linesFor(text: string, width: number, letterWidth: number): number {
  const needed = lettersIn(text) * letterWidth;
  return Math.min(MOST_LINES, Math.ceil(needed / (width - TEXT_MARGINS)));
}

/** The width that shows a topic's label, with its glyph, on one line. */
export const widthFor = ({ node }: Row): number =>
  Math.ceil((lettersIn(node.label) + 4) * LETTER_WIDTHS.label) + TEXT_MARGINS;

export const slimCard = (row: Row, width: number): Card => ({
  row,
  width,
  height: SLIM_HEIGHT,
  form: 'slim',
  labelLines: 1,
  hintLines: 0,
  hasBadges: true,
});

/** Steps and the client's own commands say too little to earn more than a line. */
const isMinor = ({ node }: Row): boolean =>
  ['work', 'note', 'compaction'].includes(node.kind) || isClientCommand(node);

export function cardFor(row: Row, width: number): Card {
  if (isMinor(row)) return slimCard(row, width);
  const { label, number = '', hint = '', kind } = row.node;
  // An open chapter's outcome is told by the turns that stand under it.
  const shownHint = kind === 'chapter' && row.open ? '' : hint;
  const labelLines = linesFor(`${number} ${label}`, width, LETTER_WIDTHS.label);
  const hintLines = linesFor(shownHint, width, LETTER_WIDTHS.hint);
  const hasBadges = marksOf(row).length > 0;
  const height =
    2 * CARD_PADDING +
    labelLines * LINE_HEIGHTS.label +
    hintLines * LINE_HEIGHTS.hint +
    (hasBadges ? LINE_HEIGHTS.badges : 0);
  return { row, width, height, form: 'full', labelLines, hintLines, hasBadges };
}
