import { isHex, isUuid, randomness } from '../randomness';
import { lineBefore, anyOf, endOf, GUTTER } from '../rule';
import {
  isExpression,
  isKeyword,
  isPlainData,
  isSignedPassword,
  isStandIn,
  looksGenerated,
  mayBePassword,
  looksLikeCode,
  looksMadeUp,
  namesAHolder,
} from '../values';
import type { Link } from './links';
import { isLabel, isSecretValue, type Literal } from './literal';
import type { Meaning } from './names';

/** A name, a link and a value, as they stand in a text. */
export interface Site {
  text: string;
  name: string;
  nameStart: number;
  link: Link;
  literal: Literal;
}

const INDENT = String.raw`(?:^|\n)${GUTTER}[ \t]{0,40}`;
const AT_LINE_START = new RegExp(`(?<=${INDENT}(?:- )?)`, 'y');
const DIRECTIVE = anyOf('ENV ARG setx? setenv -g?x #define SetEnv fastcgi_param proxy_set_header');
const AFTER_DIRECTIVE = new RegExp(
  String.raw`(?<=${INDENT}|${DIRECTIVE} {1,8}|(?:set|user|username|login) \S{1,60} |:)`,
  'y',
);
/** As in `.netrc`. */
const AFTER_LOGIN = new RegExp(String.raw`(?<=\blogin \S{1,60}(?: |\r?${INDENT}))`, 'y');
const AT_LINE_END = /[ \t]{0,40}(?:\r?\n|$|#|["`])/y;
const MORE_WORDS = /(?: [a-z]{1,12}){2} /y;
const AFTER_A_FLAG_IN_PROSE =
  /^(?:and|flags?|options?|for|with|the|was|arguments?|instead|when|that|which)$/;

const isUpperCase = (name: string): boolean => /^[A-Z][A-Z\d_]+$/.test(name);
const isFlag = ({ text, nameStart }: Site): boolean => text[nameStart - 1] === '-';
const isParameter = ({ text, nameStart }: Site): boolean =>
  '?&;'.includes(text[nameStart - 1] ?? ' ');

const OPTIONS_BEFORE = /(?<=[^\s,(] (?:[\w.-]{1,30}(?:=[^\s,()]{1,60})?,){1,12}| -o )/y;
const OPTIONS_AFTER = /(?:,[^\s()]{1,200})?(?:\s|$)/y;

/** In `-o user=kim,password=…,ro`. The arguments of a call have brackets around them. */
const isInOptionList = ({ text, nameStart, literal }: Site): boolean =>
  endOf(OPTIONS_BEFORE, text, nameStart) >= 0 && endOf(OPTIONS_AFTER, text, literal.end) >= 0;

/** Whether a bare word is data, as in a config file, rather than a variable, as in code. */
function isWordData(site: Site): boolean {
  const { text, name, nameStart, link } = site;
  const { value, end } = site.literal;
  if (link === 'typed' || link === 'cell' || /^[$@_]/.test(value)) return false;
  if (name.endsWith(`.${value}`)) return false;
  if (link === 'equals' && isInOptionList(site)) return !namesAHolder(value);
  if (link === 'equals' && !',)'.includes(text[end] ?? ' ')) {
    if (isUpperCase(name)) return !isUpperCase(value) || !value.includes('_');
    if (isFlag(site) || isParameter(site)) return !isUpperCase(value) && value !== name;
  }
  if (link === 'blank' && isFlag(site)) {
    // In a sentence or a help text, more plain words follow.
    return (
      !isUpperCase(value) && !AFTER_A_FLAG_IN_PROSE.test(value) && endOf(MORE_WORDS, text, end) < 0
    );
  }
  if (link === 'blank' && endOf(AFTER_LOGIN, text, nameStart) >= 0) return true;
  if (endOf(AT_LINE_END, text, end) < 0 || isUpperCase(value)) return false;
  const isOwnName = /^(?:password|secret)$/.test(value);
  const isSetting =
    link === 'field' || (isUpperCase(name) && !text.slice(nameStart, end).includes(' = '));
  if (isSetting) return isOwnName || !namesAHolder(value);
  if (isOwnName ? value === name : namesAHolder(value) || value.includes(name)) return false;
  // `password = entered` is Python as often as it is an INI file, where a value has no underscore.
  if (name.includes('.') ? /^(?:self|this)\.|_/.test(name) : value.includes('_')) return false;
  return endOf(link === 'blank' ? AFTER_DIRECTIVE : AT_LINE_START, text, nameStart) >= 0;
}

/** Letters of both cases in no order, too few to be sure of without a name. */
const mayBeGenerated = (value: string): boolean =>
  /^(?=.*[a-z][A-Z].*[a-z][A-Z])[A-Za-z]{10,}$/.test(value) && randomness(value) > 0.1;

function isBareData(site: Site): boolean {
  const { text, link } = site;
  const { value, start, end } = site.literal;
  if (link === 'tag' || link === 'fallback' || link === 'block') return true;
  const endsLine = endOf(AT_LINE_END, text, end) >= 0;
  // A whole line of an environment file is never code, whatever symbols its value has.
  const isEnvLine = link === 'equals' && isUpperCase(site.name) && endsLine && looksMadeUp(value);
  if (isEnvLine && !/^[\w.]+[([].*[)\]]$/.test(value)) return true;
  // A flag's value is not code either.
  if (isFlag(site) && /^[\w.-]+$/.test(value) && looksMadeUp(value)) return true;
  if (isExpression(value)) return false;
  if (looksLikeCode(value)) return isWordData(site) || mayBeGenerated(value);
  if (/^\d+$/.test(value)) return value.length >= 4;
  // `password: input2,` is code, and `pw:server:error` a name.
  if (/^\w+$/.test(value) && !endsLine && link !== 'equals')
    return mayBePassword(value) || !',;)'.includes(text[end] ?? ' ');
  return looksMadeUp(value) || (text[start - 1] !== ':' && (endsLine || link === 'equals'));
}

const isOneKey = (value: string): boolean =>
  isUuid(value) || (/^[A-Za-z\d]+$/.test(value) && looksGenerated(value));

/** Links that ordinary code and prose have too, where more must speak for a secret. */
function fitsLink(site: Site): boolean {
  const { text, name, nameStart, link } = site;
  const { value, quoted, start } = site.literal;
  switch (link) {
    case 'blank':
      if (/^[-#]/.test(value) && !isSignedPassword(value)) return false;
      if (/^[a-z_]+=\d+$/.test(value) || text[start - 1] === '`') return false;
      if (isFlag(site) || endOf(AFTER_LOGIN, text, nameStart) >= 0) return true;
      if (/[a-z][_-]?(?:key|token|secret)$|^secret_id$/i.test(name) && isOneKey(value)) return true;
      if (/(?:set|change)[\w-]*[_-]password$/.test(name) && mayBePassword(value)) return true;
      if (endOf(AFTER_DIRECTIVE, text, nameStart) < 0 || value.startsWith(name)) return false;
      // The stars in "**the offset for token counting**" end a bold phrase, and are no part of a value.
      if (/^[a-z]+\*\*$/.test(value) && lineBefore(text, nameStart, 120).includes('**'))
        return false;
      return (
        looksMadeUp(value) ||
        (quoted && name !== 'Pass') ||
        /^(?:requirepass|masterauth|rootpw|[A-Z]+_[A-Z_]+)$/.test(name)
      );
    case 'argument':
      return (
        (mayBePassword(value) && name !== 'auth') ||
        /^(?:set|with)[A-Z_]/.test(name) ||
        (/^[A-Z]+_[A-Z_]+$/.test(name) && !isUpperCase(value))
      );
    case 'constant':
      return mayBePassword(value) || isSignedPassword(value);
    // Lists under such names mostly hold other names, as `secrets:` in a Compose file does.
    case 'item':
      return looksGenerated(value) || (/pass/i.test(name) && mayBePassword(value));
    case 'cell':
    case 'compare':
      return looksMadeUp(value.replace(/^\*\*|\*\*$/g, ''));
    case 'tag':
      return !/^[A-Z][a-z]+$|\s/.test(value);
    default:
      return true;
  }
}

/** Commit hashes and UUIDs stand under vague names (`key`, `auth`) as ids. */
export const mayBeAnId = (value: string): boolean =>
  isUuid(value) || (isHex(value) && ![32, 48, 64].includes(value.length));

/** An environment variable holds the real thing, even where its name or its value is vague. */
function inEnvironment({ name, literal: { value } }: Site, meaning: Meaning): Meaning {
  if (meaning.strength === 'token' && value.length >= 8)
    return { ...meaning, strength: 'password' };
  const isKey = meaning.strength === 'hint' && /_(?:KEY|AUTH|SALT)$/.test(name);
  return isKey ? { ...meaning, strength: 'token' } : meaning;
}

/** `PWD` is the shell's folder, except in a connection string such as `UID=sa;PWD=…`. */
function isWorkingFolder({ text, name, nameStart, literal: { value } }: Site): boolean {
  if (!/^pwd$/i.test(name)) return false;
  const isShellVariable = name === 'PWD' && text[nameStart - 1] !== ';' && !mayBePassword(value);
  return isShellVariable || /\/|\\.*\\/.test(value);
}

const AFTER_CHECKS = /(?<=\b(?:checks?|tests?|builds?|suites?|gates?|all) )/iy;

/** "Pass" is also what checks do, and the name of the colour that shows it. */
function isTestResult({ text, name, nameStart, literal: { value } }: Site): boolean {
  if (name !== 'pass') return false;
  if (endOf(AFTER_CHECKS, text, nameStart) >= 0 || /\s|^#[\da-f]{3,8}$/.test(value)) return true;
  return /^[A-Za-z]+$/.test(value) && /pass|fail|green|check/i.test(value);
}

/** In `"password=" + entered`, the quote closes a string and what follows it is code. */
function isConcatenation({ text, literal: { value, quoted, start, end } }: Site): boolean {
  const operand = quoted ? /^\+ ?(\w+)\)?$/.exec(value)?.[1] : undefined;
  if (operand === undefined) return false;
  return text[end] !== text[start - 1] || (looksLikeCode(operand) && !isSignedPassword(value));
}

const IN_RESOURCE_NAME = /(?<=\b[au]rn:[\w:-]{1,80}:)/y;
const OPENPGP_ID = /^(?:0x)?(?:[\dA-F]{8}|[\dA-F]{16}|[\dA-F]{40})!?$/;

/** The value says which secret is meant: the end of `arn:…:secret:shop/db`, or a signing key's id. */
function refersToSecret({ text, name, nameStart, literal }: Site): boolean {
  if (text[literal.start - 1] === ':' && endOf(IN_RESOURCE_NAME, text, nameStart) >= 0) return true;
  return !literal.quoted && /(?:^|\.)signing[kK]ey$/.test(name) && OPENPGP_ID.test(literal.value);
}

/** In `tests/secrets:14:assert`, grep puts a line's number and text after a file's name. */
const isGrepLine = ({ text, nameStart, literal: { value, start } }: Site): boolean =>
  text[nameStart - 1] === '/' && text[start - 1] === ':' && /^\d+:/.test(value);

/** In `add_secret "db_host" "$DB_HOST"`, the first argument is the secret's name. */
const isNameArgument = ({ text, link, literal: { value, end } }: Site): boolean =>
  link === 'blank' && /^[a-z]+(?:_[a-z]+)+$/.test(value) && text.startsWith('" "$', end);

const LOGIN = /^[\w.@-]{2,60}:([^\s:/]{4,})$/;
const NAMES_A_LOGIN = /(?:basic|http|proxy)[_.-]?auth$|user[_.-]?(?:pass(?:word)?|pwd)$/i;
const MAY_NAME_A_LOGIN = /(?:auth|cred(?:ential)?s?)$/i;

/** The password of `user:password`, under a name that announces such a pair. */
export function passwordOfLogin(site: Site): string | undefined {
  const { name, link, literal } = site;
  const password = LOGIN.exec(literal.value)?.[1];
  if (!password || link === 'blank' || isStandIn(password) || isPlainData(password))
    return undefined;
  if (!literal.quoted && isExpression(password)) return undefined;
  // Under a plain `auth`, two words are more often a scope, such as `orders:read`.
  const isPassword = NAMES_A_LOGIN.test(name)
    ? !namesAHolder(password) && !isKeyword(password)
    : MAY_NAME_A_LOGIN.test(name) &&
      (mayBePassword(password) || (/[A-Z]/.test(password) && looksMadeUp(password)));
  return isPassword && !refersToSecret(site) ? password : undefined;
}

export function holdsSecret(site: Site, named: Meaning): boolean {
  const { name, link } = site;
  const { value, quoted } = site.literal;
  const meaning = link === 'equals' && isUpperCase(name) ? inEnvironment(site, named) : named;
  if (!isSecretValue(value, meaning)) return false;
  const isVague =
    meaning.strength === 'hint' &&
    !isUpperCase(name) &&
    !/salt|sig|sid|otp|cv[vc]/i.test(name) &&
    !(quoted && name === 'auth');
  // `key` alone is any key, while `statuspage_key` is a service's.
  const isQualified = /^[a-z\d]{4,}[_-]key$/i.test(name);
  if (isVague && mayBeAnId(value) && !isParameter(site) && !isQualified && !meaning.isCertain)
    return false;
  // Docker, gcloud and Pulumi take a secret's name after `--secret`.
  if (name === 'secret' && isFlag(site) && !looksGenerated(value) && !mayBePassword(value))
    return false;
  if (isWorkingFolder(site) || isConcatenation(site) || refersToSecret(site)) return false;
  if (isGrepLine(site) || isNameArgument(site)) return false;
  // Helm marks a pod with the hash of its Secret.
  if (isTestResult(site) || site.text.endsWith('checksum/', site.nameStart)) return false;
  return fitsLink(site) && (quoted ? !isLabel(value) : isBareData(site));
}
