import { escapeRegExp } from '../text/pattern';
import { type Finding, HIDDEN } from './rule';

/** Scripts that put no space between words, or attach endings to them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** From this length on, a word goes even from inside another: `acme` from `acmecorp`. */
const DISTINCT_LENGTH = 4;

const escaped = (word: string): string =>
  escapeRegExp(word).replace(/\s+/g, String.raw`(?:\s{1,40}|%20|[+_-])`);

function patternOf(word: string): string {
  const forms = [word, word.normalize('NFC'), word.normalize('NFD'), encodeURIComponent(word)];
  const any = [...new Set(forms)].map(escaped).join('|');
  if (word.length >= DISTINCT_LENGTH || UNSPACED.test(word)) return any;
  return String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}\d])(?:${any})(?![\p{sc=Latin}\p{sc=Cyrillic}\d])`;
}

/** Makes the search for the user's own words, which ignores case. */
export function wordFinder(words: string[]): ((text: string) => Finding[]) | undefined {
  const wanted = words
    .map((word) => word.trim().toWellFormed())
    .filter((word) => word !== '' && !word.includes(HIDDEN))
    .sort((a, b) => b.length - a.length);
  if (wanted.length === 0) return undefined;
  const pattern = new RegExp(wanted.map(patternOf).join('|'), 'giu');
  return (text) =>
    Array.from(text.matchAll(pattern), ({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
      kind: 'word',
      value: word.toLowerCase().normalize('NFC'),
    }));
}
