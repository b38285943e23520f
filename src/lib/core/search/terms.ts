export type Range = [start: number, end: number];

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Logs hold accents and Hangul both composed and, in macOS paths, decomposed. */
export function spellings(term: string, spell: (form: string) => string): string {
  const forms = new Set([term, term.normalize('NFC'), term.normalize('NFD')]);
  return [...forms].map(spell).join('|');
}

/** A space in a phrase stands for any white space, so a phrase is found across a line break. */
export const sourceOf = (term: string): string =>
  spellings(term, (form) => form.split(' ').map(escapeRegExp).join('\\s+'));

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
