import {
  endOf,
  type Finding,
  isAlphanumeric,
  isLetter,
  isLower,
  matchAt,
  type Rule,
  type Span,
} from '../rule';
import { isExpression, isStandIn, looksGenerated, looksMadeUp } from '../values';
import { type Link, readLink } from './links';
import { isSecretValue, type Literal, readLiteral, resumeAfter } from './literal';
import { meaningOf, NAME_TRIGGERS } from './names';
import { holdsSecret, mayBeAnId, passwordOfLogin } from './site';

const MAX_NAME = 80;
const NAME_REST = /\w*(?:[.-]\w+){0,12}/y;
/** What can follow a name that has a value. Most triggers stand in prose and end here. */
const MAY_LINK =
  /["'`]\]?[ \t]{0,40}[:=,>!|{[vcs-]|["']\)? (?:or|\?)|["']\) \||"?\r?\n[^\n]{0,60}value|[:=>：]|\(["']|\[\d*\] ?=|<\/|\*\*|\.equals|[ \t]{1,40}(?![A-Z][a-z]{1,20} [A-Za-z])(?:or |[a-z]*[^a-z \t\n.,]|[a-z]{3,40}(?:\r?\n|$| -)|str(?:ing)? =)|(?<=-password|-token) |(?<=[A-Z]), ?["']| As String/y;
/** The next name in a list of empty fields, or a value too short to be a secret. */
const NO_VALUE =
  /(?:[:=][ "']?(?=(?:password|passwd|secret|token|authorization|api_?key)[:=][ "']?[a-z]{3})(?:\w+(?=[:=][ "']?(?:password|secret|token)[:=]))?){1,50}|[:=] ?\w{1,2}[\s,;)]/iy;
const SCHEME =
  /(?:Bearer|Basic|Token|Bot|Api-?Key|Key|OAuth|Splunk|Negotiate|NTLM) +(?![a-z_]+="?\w)(?=[^\s"'`])/iy;
/** A label of two words, as in `API key: …`. */
const FIRST_WORD =
  /(?<=\b(api|access|secret|private|license|master|encryption|signing|public|primary|cache) )/iy;

const IN_BRACES = new Set<Link>(['fallback', 'braced']);

function nameStartOf(text: string, index: number): number {
  let start = index;
  for (const limit = Math.max(0, index - MAX_NAME); start > limit; start--) {
    const code = text.charCodeAt(start - 1);
    const joins = (code === 45 || code === 46) && isLetter(text.charCodeAt(start - 2));
    if (!isAlphanumeric(code) && code !== 95 && !joins) break;
  }
  return start;
}

const WORD_GOES_ON = /(?<=sid|pin|sig|auth|_pat)(?!code|nature|tok|orization)[a-z]/y;

/** Most wakes are for words such as `inside`, `mapping` and `author`. */
const isInsideWord = (text: string, { start, end }: Span): boolean =>
  end - start <= 4 && isLower(text.charCodeAt(end)) && endOf(WORD_GOES_ON, text, end) >= 0;

const isCredential = ({ value }: Literal): boolean =>
  !isStandIn(value) && !isExpression(value) && (looksMadeUp(value) || /^\w{6,}=$/.test(value));

/**
 * A value whose name says that it is a secret: in a variable, config key, header, flag or
 * parameter.
 */
export const assignments: Rule = {
  triggers: NAME_TRIGGERS,
  find(text, trigger, found) {
    if (isInsideWord(text, trigger)) return 0;
    const nameEnd = endOf(NAME_REST, text, trigger.end);
    if (nameEnd - trigger.start > MAX_NAME || endOf(MAY_LINK, text, nameEnd) < 0) return nameEnd;
    const nameStart = nameStartOf(text, trigger.start);
    const name = text.slice(nameStart, nameEnd);

    const empty = endOf(NO_VALUE, text, nameEnd);
    if (empty >= 0) return Math.max(nameEnd, empty - 3);
    const firstWord = text[nameStart - 1] === ' ' && matchAt(FIRST_WORD, text, nameStart)?.[1];
    const meaning = meaningOf(firstWord ? `${firstWord} ${name}` : name);
    const linked = meaning && readLink(text, nameEnd);
    if (!meaning || !linked) return nameEnd;
    let literal = readLiteral(text, linked.end, IN_BRACES.has(linked.link) ? '}' : undefined);
    // In `Authorization: Basic …` the secret is the second word.
    const afterScheme = endOf(SCHEME, text, literal.start);
    if (afterScheme >= 0) literal = readLiteral(text, afterScheme);
    const site = { text, name, nameStart, link: linked.link, literal };
    const password = passwordOfLogin(site);
    if (password) {
      // The account's name may be a token too, so it goes with the password.
      found.push({ start: literal.start, end: literal.end, kind: 'password', parts: [password] });
      return literal.end;
    }
    if (!(afterScheme >= 0 ? isCredential(literal) : holdsSecret(site, meaning))) {
      return resumeAfter(literal, nameEnd);
    }
    found.push({ start: literal.start, end: literal.end, kind: meaning.kind });
    return literal.end;
  },
};

/** The whole text as a secret, where the field or argument that holds it says so. */
export function findUnderName(text: string, name: string | undefined): Finding | undefined {
  const meaning = name ? meaningOf(name) : undefined;
  if (!meaning) return undefined;
  const trimmed = text.trim();
  const value = trimmed.slice(Math.max(0, endOf(SCHEME, trimmed, 0)));
  const isVague = meaning.strength === 'hint' && looksGenerated(value) && mayBeAnId(value);
  if (isVague || value.includes('\n') || !isSecretValue(value, meaning)) return undefined;
  const start = text.lastIndexOf(value);
  return { start, end: start + value.length, kind: meaning.kind };
}
