import { endOf, JUDGED_LENGTH, matchAt, type Span } from '../rule';
import {
  isKeyword,
  isPlainData,
  isStandIn,
  looksGenerated,
  looksMadeUp,
  namesAHolder,
} from '../values';
import type { Meaning } from './names';

/** A value as it is written after a name. */
export interface Literal extends Span {
  /** Its opening only, where it is very long. */
  value: string;
  quoted: boolean;
}

const OPENING_QUOTE = /(?:[bruf@L]|&)?("""|'''|["'`“‘「])/y;
/**
 * A quote with a letter right after it, in a value's first word, was an escaped one. A further
 * opening quote ends a value too, or each flag in a row of unclosed ones would read all the others.
 */
const QUOTED: Record<string, RegExp> = {
  '"': /(?:[^\s"]{0,200}(?<![=:(,])"(?=[A-Za-z\d])){0,4}[^"\n]{0,4000}/y,
  "'": /(?:[^\s']{0,200}(?<![=:(,])'(?=[A-Za-z\d])){0,4}[^'\n]{0,4000}/y,
  '`': /[^`\n]{0,4000}/y,
  '“': /[^“”\n]{0,4000}/y,
  '‘': /[^‘’\n]{0,4000}/y,
  '「': /[^「」\n]{0,4000}/y,
};
/** Up to a blank, a quote, a closing tag, the next parameter or text in another script. */
const BARE =
  /(?:[\w!#-%(*+./:=>-@[\\^{-~\u00a1-\u04ff-]+|[&;,](?![A-Za-z_][\w .-]{0,30}=|\s|$)|<(?!\/)|\)(?!\])|\](?!\()){0,200}/y;
/** In another script, only the digits or signs at its end tell a password from the prose that goes on. */
const OTHER_SCRIPT = /[\u0530-\ud7ff][\p{L}\d]{0,30}?[\d!@#$%^&*]{2,20}[!-~]{0,30}(?!\p{L})/uy;
/** No name is looked for inside a longer value, which would mean reading it again and again. */
const LONG_VALUE = 120;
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

/** Reads a quoted value, or a bare one, which `closer` ends too. */
export function readLiteral(text: string, index: number, closer?: string): Literal {
  const opening = matchAt(OPENING_QUOTE, text, index);
  const start = index + (opening?.[0].length ?? 0);
  const pattern = QUOTED[opening?.[1]?.charAt(0) ?? ''];
  const end = endOf(pattern ?? BARE, text, start);
  const written = text.slice(
    start,
    pattern || end > start ? end : Math.max(start, endOf(OTHER_SCRIPT, text, start)),
  );
  const value = pattern
    ? written.trimEnd()
    : trimmed(closer ? (written.split(closer, 1)[0] ?? '') : written);
  return {
    start,
    end: start + value.length,
    value: value.slice(0, JUDGED_LENGTH),
    quoted: pattern !== undefined,
  };
}

/** How far a rule has read after a value that was no secret. */
export const resumeAfter = ({ value, quoted, end }: Literal, otherwise: number): number =>
  value.length > LONG_VALUE && !quoted ? end : otherwise;

const SENTENCE =
  /(?:^|\s)(?:the|an?|is|are|to|of|for|your|must|not|be|or|and|in|with|please|invalid|required)(?:\s|$)|passw(?:or)?d|token|secret|^\s|[.:?…]$|[(){}=]|[^ -~]/i;
const LABEL =
  /^(?:(?:new|old|current|confirm)[-_ ]?)?(?:password|secret|token|api[-_ ]?key)s?:?$|\|[a-z]+[:|]|^required\b|^[A-Z]+(?:_[A-Z\d]+)+$|^[#.][a-z-]+$/i;

/** Whether a value that is certainly data, not code, is a secret under a name of this meaning. */
export function isSecretValue(value: string, { kind, strength }: Meaning): boolean {
  const least = kind === 'pin' || strength === 'password' ? 3 : 8;
  if (value.length < least || isKeyword(value) || isStandIn(value) || isPlainData(value))
    return false;
  if (kind === 'pin') return /^\d{3,8}$/.test(value);
  if (strength === 'hint') return looksGenerated(value);
  if (/\s/.test(value)) return strength === 'password' && !isSentence(value);
  if (strength === 'token') return looksMadeUp(value) || /^\d{12,}$/.test(value);
  return /[!-~]/.test(value) && (value.length > 3 || kind === 'password');
}

const isSentence = (value: string): boolean =>
  value.length > 80 || SENTENCE.test(value) || /^[A-Z][a-z]+ [A-Za-z ]+$/.test(value);

/** A quoted value that names the secret, as a form label, a rule or a variable's name does. */
export function isLabel(value: string): boolean {
  if (looksMadeUp(value) && !value.includes('|')) return false;
  return (
    (LABEL.test(value) && !/^[a-z]+(?:_[a-z\d]+)+$|^(?:password|secret)$/.test(value)) ||
    (/^[a-z]+[A-Z.]/.test(value) && namesAHolder(value))
  );
}
