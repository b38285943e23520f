import { escapeRegExp } from '../text/pattern';

export type Range = [start: number, end: number];

/** A phrase is found across a line break, and across Markdown's marks, which the reader never saw. */
const GAP = '[*`]{0,3}\\s+[*`]{0,3}';

/** Keyboards and models disagree on whether quotes and apostrophes are straight or curly. */
const inEitherShape = (word: string): string =>
  escapeRegExp(word).replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]');

/** Logs hold accents and Hangul both composed and, in macOS paths, decomposed. */
export function sourceOf(term: string): string {
  const forms = new Set([term, term.normalize('NFC'), term.normalize('NFD')]);
  return [...forms].map((form) => form.split(' ').map(inEitherShape).join(GAP)).join('|');
}

/** Where the terms stand in a text, in order and never overlapping. */
export function findRanges(text: string, terms: string[], most = Infinity): Range[] {
  const ranges: Range[] = [];
  if (!terms.length) return ranges;
  const longestFirst = terms.toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(sourceOf).join('|'), 'gi');
  for (const { index, 0: match } of text.matchAll(pattern))
    if (ranges.push([index, index + match.length]) >= most) break;
  return ranges;
}
