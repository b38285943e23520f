import { isHex, isUuid, looksRandom } from '../randomness';
import { endOf, matchAt, type Span } from '../rule';
import {
  isKeyword,
  isPlainData,
  isStandIn,
  looksGenerated,
  looksLikeCode,
  looksMadeUp,
  namesAHolder,
} from '../values';
import type { Meaning } from './names';

/** A value as it is written after a name. */
export interface Literal extends Span {
  value: string;
  quoted: boolean;
}

const OPENING_QUOTE = /(?:[bruf@L]|&)?("""|'''|["'`“‘「])/y;
/** A quote with a letter right after it was an escaped one, inside the value. */
const QUOTED: Record<string, RegExp> = {
  '"': /(?:[^"\n]|(?<![\s=:(,])"(?=[A-Za-z\d])){0,4000}/y,
  "'": /(?:[^'\n]|(?<![\s=:(,])'(?=[A-Za-z\d])){0,4000}/y,
  '`': /[^`\n]{0,4000}/y,
  '“': /[^”\n]{0,4000}/y,
  '‘': /[^’\n]{0,4000}/y,
  '「': /[^」\n]{0,4000}/y,
};
/** Up to a blank, a quote, a closing tag, the next parameter or text in another script. */
const BARE = /(?:(?![&;,](?:[A-Za-z_][\w .-]{0,30}=|\s|$)|<\/)[!#-&(-_a-~\u00a1-\u04ff]){0,16000}/y;
const CLOSERS = new Map([
  [')', '('],
  [']', '['],
  ['}', '{'],
  ['>', '<'],
]);

/** Leaves out the punctuation of the sentence or the code around a bare value. */
function trimmed(value: string): string {
  let end = value.length;
  for (; end > 0; end--) {
    const last = value.charAt(end - 1);
    const opener = CLOSERS.get(last);
    if (opener ? value.includes(opener) : !'.,;:\\'.includes(last)) break;
  }
  return value.slice(0, end);
}

export function readLiteral(text: string, index: number): Literal {
  const opening = matchAt(OPENING_QUOTE, text, index);
  const start = index + (opening?.[0].length ?? 0);
  const pattern = QUOTED[opening?.[1]?.charAt(0) ?? ''];
  const written = text.slice(start, endOf(pattern ?? BARE, text, start));
  const value = pattern ? written.trimEnd() : trimmed(written);
  return { start, end: start + value.length, value, quoted: pattern !== undefined };
}

const SENTENCE =
  /(?:^|\s)(?:the|an?|is|are|to|of|for|your|must|not|be|or|and|in|with|please|invalid|required)(?:\s|$)|password|token|secret|^\s|[.:?…]$|^[A-Z][a-z]+ [a-z]|[(){}=]|[^ -~]/i;
const EXPRESSION = /^[!&*@]{0,2}[A-Za-z_$][\w$.?:>-]*(?:[([<{]|$)|^[([{/!<-]|^\d+[-+*/]/;
const LABEL =
  /^(?:(?:new|old|current|confirm)[-_ ]?)?(?:password|secret|token|api[-_ ]?key)s?:?$|\|[a-z]+[:|]|^required\b|^[A-Z]+(?:_[A-Z\d]+)+$|^[#.][a-z-]+$/i;

/** Whether a value that is certainly data, not code, is a secret under a name of this meaning. */
export function isSecretValue(value: string, { kind, strength }: Meaning): boolean {
  if (value.length < 3 || isKeyword(value) || isStandIn(value) || isPlainData(value)) return false;
  if (kind === 'pin') return /^\d{3,8}$/.test(value);
  if (strength === 'hint') return looksGenerated(value) && !/^[a-z]+[-_:/][\da-f-]+$/.test(value);
  if (/\s/.test(value)) return strength === 'password' && !isSentence(value);
  if (strength === 'token')
    return value.length >= 8 && (looksMadeUp(value) || /^\d{12,}$/.test(value));
  return /[!-~]/.test(value) && (value.length > 3 || kind === 'password');
}

function isSentence(value: string): boolean {
  const words = value.split(' ');
  const isSeedPhrase =
    words.length >= 12 && /^[a-z]{3,8}(?: [a-z]{3,8})+$/.test(value) && !words.includes('the');
  return !isSeedPhrase && (words.length > 8 || SENTENCE.test(value));
}

/** A quoted value that names the secret, as a form label, a rule or a variable's name does. */
export function isLabel(value: string): boolean {
  if (looksMadeUp(value) && !value.includes('|')) return false;
  return (
    (LABEL.test(value) && !/^[a-z]+(?:_[a-z\d]+)+$|^(?:password|secret)$/.test(value)) ||
    (/^[a-z]+[A-Z.]/.test(value) && namesAHolder(value))
  );
}

/** A bare value that is an expression, wherever it stands. */
export function isExpression(value: string): boolean {
  if (
    !EXPRESSION.test(value) ||
    (value.length >= 12 && looksRandom(value) && !/\(\)|\(["']?$/.test(value))
  )
    return false;
  const head = /^[!&*@]{0,2}([^([<{]*)/.exec(value)?.[1] ?? '';
  if (head.length < value.replace(/^[!&*@]{1,2}/, '').length)
    return head === '' || looksLikeCode(head);
  return /^[/<-]/.test(value)
    ? !looksMadeUp(value) || /^[/-]/.test(value)
    : /\.|->|::|^[!&*@]/.test(value) && looksLikeCode(head);
}

/** Commit hashes and UUIDs stand under vague names (`key`, `auth`) as ids. */
export const mayBeAnId = (value: string): boolean =>
  isUuid(value) || (isHex(value) && value.length !== 32 && value.length !== 64);
