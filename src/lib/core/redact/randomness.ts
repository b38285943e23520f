import { isDigit, isLetter, isLower, isUpper, list } from './rule';

/** The letters that commonly follow each letter in English and in code: under half of all pairs. */
const FOLLOWERS = `
  a:bcdfgiklmnprstuvwxy b:aeijlorstuy c:acehiklorstuy d:adegilorsuy e:abcdefgilmnopqrstuvwxy
  f:aefilortuy g:aeghilnorsu h:aeimortuy i:abcdefglmnoprstvxz j:aeosu k:aeis l:abdefilopstuvy
  m:abeilmopsu n:acdefgiklmnopstuvy o:abcdfgiklmnoprstuvwx p:adehiloprstu q:lu
  r:acdefgiklmnoprstuvy s:acehiklmnopstuwy t:acehilmoprstuwy u:abcdefgilmnprst v:aeio w:aehinors
  x:aceipt y:eilmnopst z:aeio`;

const COMMON = new Uint8Array(32 * 32);
const pair = (first: number, second: number): number => (first & 31) * 32 + (second & 31);
for (const entry of list(FOLLOWERS)) {
  for (const next of entry.slice(2)) COMMON[pair(entry.charCodeAt(0), next.charCodeAt(0))] = 1;
}

/** Pairs of letters that generated text often has, and words almost never. */
export const RARE_PAIRS = [...'jqvxz'].flatMap((first) =>
  [...'bfghjkqvwxz'].flatMap((second) => (first === second ? [] : first + second)),
);

/** Scores two adjacent characters: above zero if they look random, below zero if words have them. */
function surprise(first: number, second: number): number {
  if (isLetter(first) && isLetter(second)) {
    if (isLower(first) && isUpper(second)) return 1;
    if (COMMON[pair(first, second)]) return isLower(first) || isUpper(second) ? -0.8 : -0.3;
    return 1.5;
  }
  if (isDigit(first)) return isLetter(second) ? 1.3 : 0;
  return isLetter(first) && isDigit(second) ? 1 : 0;
}

/** `surprise` of every pair of ASCII characters, in tenths. Every long path and name is scored. */
const SURPRISE = new Int8Array(1 << 14).map((_, both) =>
  both >> 7 === (both & 127) ? 0 : Math.round(10 * surprise(both >> 7, both & 127)),
);

/** About 0.7 a character for generated text, and below zero for words and identifiers. */
export function randomness(text: string, start = 0, end = text.length): number {
  let sum = 0;
  let previous = text.charCodeAt(start);
  for (let index = start + 1; index < end; index++) {
    const code = text.charCodeAt(index);
    if ((previous | code) < 128) sum += SURPRISE[(previous << 7) | code] as number;
    previous = code;
  }
  return sum / 10 / Math.max(1, end - start - 1);
}

/** Counts up like an alphabet, as in `abcdefgh` or `0123456789`. */
export function isSequence(text: string): boolean {
  let steps = 0;
  for (let index = 1; index < text.length; index++) {
    if (text.charCodeAt(index) === text.charCodeAt(index - 1) + 1) steps++;
  }
  return steps > text.length * 0.6;
}

export const isHex = (text: string): boolean => /^(?:0x)?[\da-f]+$/i.test(text);

export const isUuid = (text: string): boolean =>
  /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

/** A name without the hashes, ids and numbers in it, which would make any name look random. */
export const withoutHex = (name: string): string =>
  name.replace(/(?<![A-Za-z\d])(?:(?:0x)?[\da-f]{4,}|[\dA-F]{4,})(?![A-Za-z\d])[_-]?/g, '');

/** Whether a text looks generated and not made of words. A shorter text needs a higher score. */
export function looksRandom(text: string): boolean {
  return text.length >= 8 && randomness(text) >= 0.12 + 2 / text.length;
}

const CAMEL_PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

function isWord(piece: string): boolean {
  let rare = 0;
  for (let index = 1; index < piece.length; index++)
    if (!COMMON[pair(piece.charCodeAt(index - 1), piece.charCodeAt(index))]) rare++;
  return piece.length >= 3 && rare <= piece.length / 6 && /[aeiouy]/i.test(piece);
}

/**
 * Letters of both cases that mostly do not split into words, as a name in code would. About one in
 * twelve generated passwords of 14 characters has no digit to give it away.
 */
export function isJumbled(text: string): boolean {
  if (text.length < 8 || randomness(text) < 0.05 || !/^[\w-]*[a-z][\w-]*$/.test(text)) return false;
  if (/\d|pass|pwd|key|token|secret/i.test(text) || !/[a-z][A-Z]|[A-Z]{2}[a-z]/.test(text))
    return false;
  const pieces = text.match(CAMEL_PIECE) ?? [];
  return pieces.length >= 3 && pieces.filter(isWord).join('').length < text.length / 2;
}
