import type { ListedWord } from '../model/memory';
import { digestOf, DigestSearch, folded, foldingOf, newKey, tagOf, type Folding } from './digests';
import { type Finding, HIDDEN, type Span } from './rule';

/** A text that the user chose: as they just typed it, or as the library keeps it. */
export type Word = string | ListedWord;

/** Scripts that put no space between words, or attach endings to them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const WORD_CHARACTER = /[\p{sc=Latin}\p{sc=Cyrillic}\d]/u;
/** From this length on, a word goes even from inside another: `acme` from `acmecorp`. */
const DISTINCT_LENGTH = 4;

let table: Folding | undefined;

/** Ignores case, Markdown's emphasis, and whether a space, `-` or `_` stands between words. */
const folding = (): Folding =>
  (table ??= foldingOf((character) => {
    if ('*~`\\'.includes(character)) return '';
    if (/[\s_-]/.test(character)) return ' ';
    const upper = character.toUpperCase();
    return character === '’' ? "'" : (upper.length === 1 ? upper : character).toLowerCase();
  }));

/** An accent may be one character with its letter or a second one, and links write spaces as `+`. */
function formsOf(text: string): string[] {
  const word = text.trim().toWellFormed();
  const forms = [word.normalize('NFC'), word, word.normalize('NFD')].map((form) =>
    folded(form, folding()).trim(),
  );
  return [...new Set([...forms, (forms[0] as string).replaceAll(' ', '+')])];
}

/** The same for every way of writing a word. */
export const valueOfWord = (text: string): string =>
  (formsOf(text)[0] as string).replaceAll('+', ' ');

/** Nothing where the text has no character that a search could go by. */
function listWord(text: string, added?: number): ListedWord | undefined {
  const forms = formsOf(text);
  const [first] = forms;
  if (!first || first.includes(HIDDEN)) return undefined;
  const key = newKey();
  return {
    digests: forms.map((form) => digestOf(key, form)),
    isWhole: first.length < DISTINCT_LENGTH && !UNSPACED.test(first),
    added,
  };
}

/** The same for every copy of an entry. */
export const idOfWord = ({ digests }: ListedWord): string => digests[0]?.tag ?? '';

export function isSameWord(listed: ListedWord, word: Word): boolean {
  if (typeof word !== 'string') return idOfWord(listed) === idOfWord(word);
  const [form = ''] = formsOf(word);
  return listed.digests.some(({ key, tag }) => tagOf(key, form) === tag);
}

/** The list with those of `words` that it does not have yet. */
export function withWords(list: ListedWord[], words: Word[], added?: number): ListedWord[] {
  const longer = [...list];
  for (const word of words) {
    if (longer.some((listed) => isSameWord(listed, word))) continue;
    const listed = typeof word === 'string' ? listWord(word, added) : word;
    if (listed) longer.push(listed);
  }
  return longer;
}

const standsAlone = (text: string, { start, end }: Span): boolean =>
  !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end));

/** In `**Northwind** Traders` the opening stars go too, or they would be left without a partner. */
function withEmphasis(text: string, { start, end }: Span): Span {
  const inside = text.slice(start, end);
  const isPartner = (character = ' '): boolean =>
    '*_~`'.includes(character) && inside.split(new RegExp(`[${character}]+`)).length % 2 === 0;
  const [opens, closes] = [start, end];
  while (opens - start < 3 && isPartner(text[start - 1])) start--;
  while (start === opens && end - closes < 3 && isPartner(text[end])) end++;
  return { start, end };
}

/** Makes the search for the user's own words. Its findings are in order and do not overlap. */
export function wordFinder(words: readonly Word[]): ((text: string) => Finding[]) | undefined {
  const listed = words.flatMap((word) => (typeof word === 'string' ? listWord(word) : word) ?? []);
  if (listed.length === 0) return undefined;
  const search = new DigestSearch<ListedWord>(
    folding(),
    (text, span, { isWhole }) => !isWhole || standsAlone(text, span),
  );
  for (const word of listed) for (const digest of word.digests) search.add(digest, word);
  return (text) => {
    const found: Finding[] = [];
    const matches = search
      .find(text)
      .map((match) => ({ ...withEmphasis(text, match), value: valueOfWord(match.value) }))
      .sort((a, b) => a.start - b.start || b.end - a.end);
    for (const { start, end, value } of matches) {
      const read = found.at(-1)?.end ?? 0;
      if (end > read) found.push({ start: Math.max(start, read), end, kind: 'word', value });
    }
    return found;
  };
}
