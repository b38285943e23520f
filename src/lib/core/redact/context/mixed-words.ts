import { isHex, looksRandom, randomness, RARE_PAIRS } from '../randomness';
import { isLetter, list, matchAt, type Rule, type Span } from '../rule';
import { isPlainData, isStandIn, looksMadeUp } from '../values';
import type { Look } from './judge';
import { KNOWN_ID } from './runs';

/** Marks a word that is a secret only if its surroundings say so. */
export const UNDECIDED = 'undecided';

const SIGNS = '!@#$%^&*+~?';
const MIN_WORD = 7;
const MAX_WORD = 48;

const IN_WORD = new Uint8Array(128).map(
  (_, code) =>
    +(/[\w.-]/.test(String.fromCharCode(code)) || SIGNS.includes(String.fromCharCode(code))),
);
const inWord = (text: string, index: number): boolean => IN_WORD[text.charCodeAt(index)] === 1;

/** One slash alone may part an account from its password, as in `admin/Qv7!mossPine`. */
const AFTER_ACCOUNT = /(?<=(?:^|[\s"'`=(])([\w@.]{1,40})\/)/y;

function isInPath(text: string, start: number): boolean {
  if (text[start - 1] !== '/') return text[start - 1] === '\\';
  const account = matchAt(AFTER_ACCOUNT, text, start)?.[1];
  // Base64, such as a public key, has slashes too.
  return account === undefined || (account.length >= 12 && looksRandom(account));
}

const after = (ending: string): string[] =>
  [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => letter + ending);

/**
 * Finds the words that mix letters with digits or signs, or look generated, where they stand by
 * themselves: outside paths and calls.
 */
export const mixedWords: Rule = {
  triggers: [
    ...list('0 -0 _0 ^ # %').flatMap(after),
    ...[...SIGNS].map((sign) => `${sign}0`),
    ...RARE_PAIRS,
  ],
  find(text, { start, end }, found) {
    while (start > 0 && inWord(text, start - 1)) start--;
    while (end < text.length && inWord(text, end)) end++;
    const read = end;
    // Emphasis, and the end of a sentence.
    while (start < end && '*.'.includes(text.charAt(start))) start++;
    while (end > start && '.?'.includes(text.charAt(end - 1))) end--;
    if (text.startsWith('**', end - 2)) end -= text[end - 3] === '.' ? 3 : 2;
    if (end - start < MIN_WORD || end - start > MAX_WORD) return read;
    const next = text.charAt(read);
    const isLabel = next === '=' || (next === ':' && !isLetter(text.charCodeAt(read + 1)));
    if (!isLabel && !'/([\\'.includes(next || ' ') && !isInPath(text, start))
      found.push({ start, end, kind: UNDECIDED });
    return read;
  },
};

/** Parts of code, links and markup, and the ids that APIs give out. */
const NEVER =
  /&#|^[a-z]{3,}@[A-Z][a-z]{3}|@[a-z]+\.[a-z]|%[\dA-F]{2}|\.[.*]|^0x|@(?:[\da-f]{5,}|v\d+)$|![01]$|\$\d$|\.[a-z]{1,5}$/;
/** References to issues, lines and advisories: `Issue#99`, `pre-#482`, `a.ts#L82`, `GHSA-mh99`. */
const REFERENCE = /^(?:[Ii]ssue|PR|[Bb]ug|closure)#\d+$|^[a-z-]+-#\d|#L\d+$|^(?:GHSA|CVE)-/;
/** Members, versions, flags, constants, tickets, dates, long compounds and the names of tests. */
const NAME =
  /\.[A-Za-z]|\d\.\d|%\d*[sdv]|^[-#@$&_^]|^[a-z-]+@\d\d?$|^[A-Z\d_-]+(?:[-_]\*)?$|^(?:test|mock|fake|dummy|example|sample|user|item|id)(?![a-z])|\d{4}-\d\d|[_-][\da-f]{7,}\b|[-_].*[-_].*[-_]|^(?:Test|Benchmark)[A-Z_]|Error|Exception/;
const SIGNED = /\d[!#$*]{1,2}$|^[A-Z][A-Za-z]+[@#]\d{2,4}!?$|[A-Za-z\d][!#$%^*&]+\d*[A-Za-z]/;
/** A name in code mostly has one digit, at its end or in a short part: `Trash2`, `B2-native`. */
const MADE_UP = /^(?=.{8})[A-Z](?:.*[a-z].*\d\d|.*[A-Za-z]\d[A-Za-z]{3}|\d[a-z]{3})|[!@#$%^&*]/;

function isGenerated(word: string): boolean {
  if (word.length < 10 || !looksRandom(word)) return false;
  const pieces = word.split(/[._-]/);
  if (pieces.length === 1) return true;
  return (
    pieces.every((piece) => piece.length < 4 || randomness(piece) > 0) && /[a-z].*[A-Z]/.test(word)
  );
}

/** How a word that `mixedWords` found looks, if it could be a secret. */
export function lookOfWord(text: string, { start, end }: Span): Look | undefined {
  const word = text.slice(start, end);
  // Longer hex is judged as a run, and shorter hex is a commit or a colour.
  if (isHex(word)) return /^[\da-f]{16,23}$/.test(word) ? 'random' : undefined;
  const isRandom = isGenerated(word);
  if (!isRandom && (!/\d/.test(word) || NAME.test(word))) return undefined;
  if (
    NEVER.test(word) ||
    REFERENCE.test(word) ||
    KNOWN_ID.test(word) ||
    !looksMadeUp(word) ||
    isStandIn(word) ||
    isPlainData(word)
  )
    return undefined;
  if (/[A-Z]/.test(word) && /[a-z]/.test(word) && SIGNED.test(word)) return 'signed';
  if (isRandom) return 'random';
  if (MADE_UP.test(word) || (/^[A-Za-z\d]{8,}$/.test(word) && randomness(word) > 0.5))
    return 'capitalised';
  if (/^[A-Za-z\d]{12,}$/.test(word) && randomness(word) > 0.1) return 'plain';
  // Words in camel case or with a number as their last part are names: `resetOn401`, `gray-500`.
  if (!/^[a-z][a-z\d_-]*[a-z]{3}\d{2,}[a-z]*$/.test(word)) return undefined;
  const isQuoted = /["']/.test(text.charAt(start - 1)) && text[end] === text[start - 1];
  return isQuoted ? 'capitalised' : 'plain';
}
