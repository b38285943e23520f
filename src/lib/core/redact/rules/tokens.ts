import { isHex, isUuid, looksRandom, randomness } from '../randomness';
import { endOf, isAlphanumeric, JUDGED_LENGTH, list, matchAt, type Rule } from '../rule';
import { PROVIDERS } from './providers';

const BODIES: Record<string, RegExp> = {
  a: /[A-Za-z\d]*/y,
  u: /[\w-]*/y,
  d: /(?:[\w-]|\.(?=[\w-]))*/y,
  b: /[\w+/-]*(?:={1,2}(?:[\dA-F]{8}\b|_[\w+/]{20,})?)?/y,
  s: /[A-Za-z\d$]*/y,
  h: /[\da-fA-F]*/y,
  U: /[A-Z\d]*/y,
};

/** Prefixes that open ordinary names too, so the rest must be plainly generated. */
const isAmbiguous = (prefix: string): boolean =>
  /^(?:[a-z]{2,3}[-_.]|npm_|napi_|EAA)$/.test(prefix);

function isTokenBody(prefix: string, body: string): boolean {
  if (/[xX]{8}|0{16}|(?:your|YOUR)[_-]/.test(body)) return false;
  if (isHex(body) || isUuid(body)) return true;
  if (isAmbiguous(prefix))
    return (
      body.split(/[._-]/).some((piece) => piece.length >= 12 && isMixed(piece)) || looksRandom(body)
    );
  return /\d|^[A-Z]{16}$/.test(body) || randomness(body) > -0.15;
}

const isMixed = (piece: string): boolean => randomness(piece) > 0.05;

function provider(line: string): Rule {
  const [kind = '', joined = '', shape = ''] = list(line);
  const prefixes = joined.replace('\\s', ' ').split(',');
  const body = BODIES[shape.charAt(0)] as RegExp;
  const least = Number(shape.slice(1));
  // Hex and capitals are exact: more letters after them mean that this is something else.
  const isExact = /^[hU]/.test(shape);
  return {
    // Two letters alone would wake the rule at every "task".
    triggers: prefixes.flatMap((prefix) =>
      prefix.length > 2 ? prefix : [...'0abcdef'].map((next) => prefix + next),
    ),
    find(text, { start }, found) {
      if (isAlphanumeric(text.charCodeAt(start - 1))) return 0;
      const prefix = prefixes.find((candidate) => text.startsWith(candidate, start));
      if (!prefix) return 0;
      const opens = start + prefix.length;
      const end = endOf(body, text, opens);
      if (end - opens < least || (isExact && isAlphanumeric(text.charCodeAt(end)))) return end;
      const rest = text.slice(opens, end);
      const insideName = endOf(isAmbiguous(prefix) ? IN_NAME : IN_BASE64, text, start) >= 0;
      if (!insideName && isTokenBody(prefix, rest.slice(0, JUDGED_LENGTH)))
        found.push({ start, end, kind, parts: [rest] });
      return end;
    },
  };
}

const IN_BASE64 = /(?<=[A-Za-z\d+/]{60}[+/])/y;
/** In the middle of an id or of base64, where a short prefix turns up by chance. */
const IN_NAME = /(?<=[\w+/-]{12}[_+-]|sha\d{3}[=-][\w+/-]{1,12}|[A-Za-z\d+/]{24}[+/])/y;

const REST_OF_WORD = /[\w-]*/y;

/** A token known by something other than a fixed opening. Group 1 is the part before the trigger. */
function shaped(kind: string, triggers: string[], pattern: RegExp): Rule {
  return {
    triggers,
    find(text, { start, end }, found) {
      const match = matchAt(pattern, text, start);
      if (!match) return 0;
      const last = start + match[0].length;
      const first = start - (match[1]?.length ?? 0);
      if (!/[xX]{8}/.test(match[0])) found.push({ start: first, end: last, kind });
      return Math.max(end, last);
    },
  };
}

const JWT =
  /eyJ[\w-]{8,}={0,2}\.[\w-]{8,}={0,2}(?:\.[\w-]*[\w-]){0,3}|eyJ[\w-]{8,}(?:\.\.[\w-]+)(?:\.[\w-]+){0,2}/y;

const jwt: Rule = {
  triggers: ['eyJ'],
  find(text, { start }, found) {
    if (isAlphanumeric(text.charCodeAt(start - 1))) return 0;
    const end = endOf(JWT, text, start);
    if (end < 0) return endOf(REST_OF_WORD, text, start);
    found.push({ start, end, kind: 'jwt' });
    return end;
  },
};

export const tokens: Rule[] = [
  ...PROVIDERS.trim().split('\n').map(provider),
  jwt,
  shaped(
    'api-key',
    list('_live_ _test_ _sk_ _pat_ _api_ _key_ _secret_'),
    /(?<=\b(?!pk|cs|cache)([a-z]{2,12}))_[a-z]+_[\da-f]{32,}\b(?!\.\w)/y,
  ),
  shaped('zoho-token', ['0000.'], /(?<![\w.])100\d\.[\da-f]{32}\.[\da-f]{32}\b/y),
  shaped('cloudflare-key', ['v0.0-'], /\bv1\.0-[\da-f]{24}-[\da-f]{40,}/y),
  shaped('deepl-key', [':fx'], /(?<=\b([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})):fx\b/y),
  shaped('maxmind-key', ['_mmk'], /(?<=\b([A-Za-z\d]{6}_[A-Za-z\d]{29}))_mmk\b/y),
  shaped('new-relic-key', ['NRAL', '-NRMA'], /(?<=\b([A-Za-z\d]{36,42}))(?:NRAL|-NRMA)\b/y),
  shaped('telegram-token', [':AA'], /(?<=(\d{7,12})):AA[\w-]{30,}/y),
  shaped('terraform-token', ['.atlasv1.'], /(?<=([A-Za-z\d]{14}))\.atlasv1\.[\w-]{40,}/y),
  shaped('azure-secret', ['Q~'], /(?<=([\w~.-]{3}\d))Q~[\w~.-]{30,34}/y),
  shaped('mailchimp-key', ['-us0'], /(?<=\b([\da-f]{32}))-us\d{1,2}\b/y),
  shaped('salesforce-token', ['!AQ', '!AR'], /(?<=(00D[A-Za-z\d]{12,15}))!A[\w.]{60,}/y),
  shaped(
    'password-hash',
    ['$2a$', '$2b$', '$2y$', '$1$', '$y$', '$apr1$', '$argon2', '$scrypt$', '$pbkdf2', 'sha256$'],
    /(?:\$(?:2[aby]|[156y]|apr1|argon2i?d?|scrypt|pbkdf2[\w-]{0,8})|(?<=(pbkdf2_))sha256)\$(?:[\w=,./+]{1,60}\$){1,3}[\w./+]{20,}=?/y,
  ),
];
