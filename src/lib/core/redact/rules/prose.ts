import { isHex, looksRandom } from '../randomness';
import { anyOf, endOf, type Finding, isAlphanumeric, lineBefore, list, type Rule } from '../rule';
import {
  isExpression,
  looksGenerated,
  looksLikeCode,
  looksLikePassword,
  looksMadeUp,
  mayBePassword,
} from '../values';
import { isLabel, isSecretValue, type Literal, readLiteral, resumeAfter } from './literal';
import { FOREIGN_PASSWORDS, PASSWORD } from './names';

/** The words between the telling word and the value: letters of any script, within one sentence. */
const WORDS = new RegExp(
  `(?:${[
    String.raw`[ \t，、(]|,(?= )|\*\*|['’]s(?= )|[-—–→=:：>]{1,2}(?![A-Za-z-]{2})`,
    String.raw`(?<=[:：])\r?\n{1,2}(?:\x60{3}\w{0,8}\n)?`,
    String.raw`[A-Za-z][a-z]{0,15}(?=[ ,:)']|[\u0080-\uffff])\)?|[A-Z]{2,5}(?=[ :])|[^\0-\xbf\u2000-\u303f\uff00-\uffff]`,
  ].join('|')}){0,28}`,
  'y',
);
/** How many things that are not plain words, such as a host name, may stand in between. */
const MAX_HOPS = 3;
/** What says that the value itself comes next. */
const COPULA = new RegExp(
  `(?:[:：=→是为為はが는은]|['’]s|(?:^|\\s)${anyOf('is was to as now be ist lautet est es é è är er это —')})[\\s*\`]*$`,
  'i',
);
/** What says that something else comes next. */
const NAMES_OTHER = new RegExp(
  String.raw`\b${anyOf(`commit sha hash digest id uuid checksum fingerprint session request branch
    file line version user(?:name)? port table column named called field error code type mint address contract`)}(?: is)?\W{0,4}$`,
  'i',
);
/** In "the password for this session: …" it is still the password that comes next. */
const QUALIFIES = /\bfor (?:this|that|your) \w+(?::| is) $/;
/** What is said of a password, rather than being one. */
const PREDICATE = new RegExp(
  `(?:ed|ing|ble|ly|ive|ous|ful|less|ent|ant|al|ic|ary)$|^${anyOf(`wrong right correct incorrect valid
    weak strong short long blank secure insecure safe unsafe fine good okay secret private known
    unknown given shown hidden sent kept lost there here this that what same stale gone unique
    mandatory case plain plaintext random also only still reset mine yours simple easy hard complex
    ready done read built written chosen taken forgotten common just then never always`)}$`,
  'i',
);
const SENTENCE_END = /[.,;!)]?(?:[ \t]{0,9}$|\r?\n)|[.,;] | (?:and|but|for|if|btw|so)\b/y;
const WORD_END = /s?(?![\w-])/y;

/** A setting, path, call, ticket or address, or by its first sign a colour, handle or flag. */
const isOtherThing = (value: string): boolean =>
  /[=/|]|\(\)|^[A-Z]+-\d+$|^[a-z]+@[a-z.-]+$/.test(value) ||
  (/^[#@-]/.test(value) && !(value.length >= 12 && /[A-Z]/.test(value) && looksRandom(value)));

function isStatedPassword(text: string, gap: string, { value, quoted, end }: Literal): boolean {
  const stated = COPULA.test(gap);
  const madeUp = looksMadeUp(value) && !looksLikeCode(value.replaceAll('-', '_'));
  if (!(stated || madeUp || quoted) || !isSecretValue(value, PASSWORD) || isLabel(value))
    return false;
  if (/^\d+$/.test(value)) return /^ (?:is|was):? $|^\S{1,2} ?$/.test(gap) && stated;
  if (isExpression(value) || (isOtherThing(value) && !looksGenerated(value))) return false;
  if (madeUp)
    return (
      stated ||
      ((looksLikePassword(value) || (gap === ' ' && (/\d$/.test(value) || mayBePassword(value)))) &&
        !isHex(value.replaceAll('-', '')) &&
        gap.split(' ').length <= 5)
    );
  if (!/^ (?:(?:for|of|on) [\w ]{1,30} )?is:? $/.test(gap) || PREDICATE.test(value)) return false;
  if (quoted) return text[end] !== '`' || !/[A-Z_]/.test(value);
  return /^[A-Za-z-]{4,}$/.test(value) && endOf(SENTENCE_END, text, end) >= 0;
}

function take(text: string, from: number, literal: Literal, found: Finding[]): boolean {
  if (literal.value.length < 4) return false;
  const gap = text.slice(from, literal.start - (literal.quoted ? 1 : 0));
  if (!isStatedPassword(text, gap, literal)) return false;
  if (NAMES_OTHER.test(gap.slice(-20)) && !QUALIFIES.test(gap.slice(-30))) return false;
  found.push({ start: literal.start, end: literal.end, kind: 'password' });
  return true;
}

const CHANGED_TO = /["'`]? to /y;

/** "Change the password from … to …" gives two. Returns how far it has read. */
function takeReplacement(text: string, old: Literal, found: Finding[]): number {
  const opens = endOf(CHANGED_TO, text, old.end);
  if (opens < 0 || !/ from ["'`]?$/.test(lineBefore(text, old.start, 7))) return old.end;
  const { start, end, value } = readLiteral(text, opens);
  if (looksMadeUp(value) && isSecretValue(value, PASSWORD))
    found.push({ start, end, kind: 'password' });
  return end;
}

/** "The password is …", where the grammar shows even an ordinary word to be one. */
const stated: Rule = {
  triggers: [
    ...list('password passphrase passcode passwd pwd pw'),
    ...list('sudo root admin db my wifi').map((owner) => `${owner} pass`),
    ...FOREIGN_PASSWORDS,
  ],
  find(text, { start, end }, found) {
    if (text[end] === '=') return 0;
    const isLatin = text.charCodeAt(end - 1) < 0x250;
    const isInName =
      isAlphanumeric(text.charCodeAt(start - 1)) || '_.-/$'.includes(text[start - 1] ?? ' ');
    const from = isLatin ? endOf(WORD_END, text, end) : end;
    if (from < 0 || (isLatin && isInName)) return 0;
    let read = from;
    for (let hop = 0; hop < MAX_HOPS; hop++) {
      const opens = endOf(WORDS, text, read);
      if (opens === read && (isLatin || hop > 0)) break;
      const literal = readLiteral(text, opens);
      if (take(text, from, literal, found)) return takeReplacement(text, literal, found);
      read = literal.end + (literal.quoted ? 1 : 0);
      if (read - from > 120) return resumeAfter(literal, read - 60);
    }
    // A password of letters alone has been read as one more word of the sentence.
    if (text.startsWith(' is ', from)) take(text, from, readLiteral(text, from + 4), found);
    return read - 30;
  },
};

const USER =
  /(?<=\b(?:admin|root|test|demo|guest|neo4j)\w{0,12}|\w@[\w.-]{1,60}|(?:creds|credentials|login)(?: are| is|:) [a-z]{2,20})[/:]/iy;
const UP_TO_SEPARATOR = /[ :][^\n/]{0,60}?[\w`](?= \/ |[/:][^\s/])/y;

/** `admin / hunter22`, after words about signing in. */
const loginPair: Rule = {
  triggers: [
    ...list('login logon signin creds credentials account auth'),
    'log in',
    'sign in',
    // A mail server's port in Postfix's password file.
    ']:000',
    'admin / ',
    'root / ',
  ],
  find(text, { end }, found) {
    if (isAlphanumeric(text.charCodeAt(end)) && text[end - 1] !== ' ') return 0;
    const at = text[end - 2] === '/' ? end - 3 : endOf(UP_TO_SEPARATOR, text, end);
    const opens = text.startsWith(' / ', at) ? at + 3 : endOf(USER, text, at);
    if (at < 0 || opens < 0) return 0;
    const { start, end: closes, value } = readLiteral(text, opens);
    const isSecret =
      mayBePassword(value) || (/^[A-Za-z]{4,}\d$/.test(value) && !looksLikeCode(value));
    // `auth::tests::…` is a path in Rust.
    if (isSecret && !value.startsWith(':')) found.push({ start, end: closes, kind: 'password' });
    return closes;
  },
};

const AS_USER = /(?:in|on) (?:with|as|using) \S{2,60} (?:and|with) /y;

/** "Log in as kim with …" */
const loginWith: Rule = {
  triggers: ['in with ', 'in as ', 'on as ', 'in using '],
  find(text, { start }, found) {
    const opens = /(?:log|sign)(?:ged|ed)? ?$/i.test(text.slice(Math.max(0, start - 8), start))
      ? endOf(AS_USER, text, start)
      : -1;
    if (opens < 0) return 0;
    const { value, ...span } = readLiteral(text, opens);
    if (mayBePassword(value)) found.push({ start: span.start, end: span.end, kind: 'password' });
    return span.end;
  },
};

export const prose: Rule[] = [stated, loginPair, loginWith];
