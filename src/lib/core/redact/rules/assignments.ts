import {
  anyOf,
  endOf,
  type Finding,
  GUTTER,
  isAlphanumeric,
  isLetter,
  matchAt,
  type Rule,
} from '../rule';
import { isStandIn, looksGenerated, looksLikeCode, looksMadeUp, namesAHolder } from '../values';
import {
  isExpression,
  isLabel,
  isSecretValue,
  type Literal,
  mayBeAnId,
  readLiteral,
} from './literal';
import { type Meaning, meaningOf, NAME_TRIGGERS } from './names';

const MAX_NAME = 80;
const NAME_REST = /(?:\w|[.-](?=\w))*/y;
const S = String.raw`[ \t]{0,40}`;
const NEXT_LINE = String.raw`${S}\r?\n${GUTTER}${S}`;
const Q = `["'\`]`;
const TYPE = anyOf(
  String.raw`&?(?:'static\s)?[sS]tr(?:ing)?\?? bytes SecretStr Optional\[str\] Final(?:\[str\])? text`,
);

/** The ways in which languages and file formats lead from a name to its value. */
const LINK = new RegExp(
  [
    // A record of two fields: Kubernetes `name:` and `value:`, .NET settings, property lists.
    String.raw`(?<field>${Q}?,?(?:${NEXT_LINE}|${S})${Q}?(?:Parameter)?[vV]alue${Q}?${S}[:=]${S}|</(?:key|name)>(?:${NEXT_LINE})?${S}<(?:string|value)>|"${S}\{(?:[^{}]{0,200}?)default${S}=${S}|${Q}? --(?:value|body|secret-string)[ =])`,
    String.raw`(?<block>:${S}[|>]-?${NEXT_LINE})`,
    String.raw`(?<fallback>:-|${Q}?[\])]?${S}(?:\|\||\?\?|\?:|\bor\b)${S}(?=${Q}))`,
    String.raw`(?<typed>(?::${S}| )${TYPE}${S}=${S}|\[\d{0,4}\]${S}=${S})`,
    String.raw`(?<compare>${Q}?\]?${S}(?:[!=]==?|\.equals\()${S}(?=${Q}))`,
    String.raw`(?<assign>(?:${Q}\]?|\*\*)?${S}(?::=|=>|\?=|<-|=|:(?!:)|：)(?:\*\*(?= ))?${S}(?:${NEXT_LINE}(?=${Q}))?)`,
    String.raw`(?<tag>(?: [\w:-]{1,30}="[^"\n]{0,60}"){0,4}>(?:<!\[CDATA\[)?(?=[^<\n]{1,4000}(?:</|\]\]>)))`,
    String.raw`(?<argument>${Q}\)?(?:,|\.(?:fill|type|send_keys|sendKeys)\()${S}(?:default=)?(?=${Q})|\(${S}(?=${Q}))`,
    String.raw`(?<cell>(?:\*\*|\`)?${S}[|│]${S})`,
    String.raw`(?<blank>[ \t]{1,40})`,
  ]
    .join('|')
    .replaceAll('\\`', '`'),
  'y',
);
/** What can follow a name that has a value. It spares most triggers the pattern above. */
const MAY_LINK =
  /["'`:=<>([\])*：]|[ \t]{1,40}(?:[^a-z \t\n]|or |[a-z]*[^a-z \t\n.,])|[ \t]{1,40}[a-z]{3,40}\r?(?:\n|$)/y;
const AFTER_DIRECTIVE = new RegExp(
  String.raw`(?<=(?:^|\n)${GUTTER}${S}(?:(?:ENV|ARG|setx?|setenv|set -g?x|#define|SetEnv|fastcgi_param|proxy_set_header) {1,8})?|(?:login|user|set) \S{1,60} |(?:config|configure|secrets?) set )`,
  'y',
);
const AT_LINE_START = new RegExp(String.raw`(?<=(?:^|\n)${GUTTER}${S}(?:- )?)`, 'y');
const AT_LINE_END = /[ \t]{0,40}(?:\r?\n|$|#|["`])/y;
const WRAPPER =
  /(?:new )?(?:SecretStr|Secret(?:String)?(?:::(?:new|from))?|String::from|Some|\[\]byte|Buffer\.from|bytes\.fromhex|Field\(default=|!!str )\(?(?=b?["'])/y;
const SCHEME =
  /^(?:Bearer|Basic|Token|Bot|ApiKey|Api-Key|Key|OAuth|Splunk|Negotiate|NTLM) +(?=\S)/i;

interface Site {
  text: string;
  name: string;
  start: number;
  link: Record<string, string | undefined>;
}

const isUpperCase = (name: string): boolean => /^[A-Z][A-Z\d_]+$/.test(name);

/** Whether a bare value is data, as in a config file, rather than a variable, as in code. */
function isBareData({ text, name, start, link }: Site, { value, end }: Literal): boolean {
  if (link.tag ?? link.fallback ?? link.block) return true;
  if (isExpression(value)) return false;
  if (!looksLikeCode(value))
    return /^\d+$/.test(value)
      ? value.length >= 4
      : looksMadeUp(value) || endOf(AT_LINE_END, text, end) >= 0 || link.assign === '=';
  if (link.typed ?? link.cell) return false;
  const next = text.charAt(end);
  if (link.assign === '=' && !',)'.includes(next || ' ')) {
    if (isUpperCase(name)) return !isUpperCase(value) || !value.includes('_');
    if (/[-?&;]/.test(text.charAt(start - 1) || ' ')) return !isUpperCase(value);
  }
  if (text[start - 1] === '-' && link.blank)
    return (
      !isUpperCase(value) &&
      !/^(?:and|or|to|is|flag|option|for|with|in|on|the|was|argument|instead)$/.test(value)
    );
  if (endOf(AT_LINE_END, text, end) < 0) return false;
  if (link.field ?? isUpperCase(name))
    return !isUpperCase(value) && (!namesAHolder(value) || /^[a-z]+$/.test(value));
  if (
    /^(?:password|secret)$/.test(value)
      ? value === name || link.assign?.includes('=')
      : namesAHolder(value)
  )
    return false;
  return (
    !/^[$@_]/.test(value) &&
    !/^(?:self|this)\./.test(name) &&
    endOf(link.blank ? AFTER_DIRECTIVE : AT_LINE_START, text, start) >= 0
  );
}

/** Links that ordinary code and prose have too, where the value itself must be telling. */
function fitsLink({ text, name, start, link }: Site, { value, quoted }: Literal): boolean {
  if (link.blank) {
    if (text[start - 1] === '-') return !value.startsWith('-');
    if (name === 'PASSWORD' && quoted) return true;
    if (endOf(AFTER_DIRECTIVE, text, start) < 0) return false;
    return (
      quoted ||
      looksMadeUp(value) ||
      /^(?:requirepass|masterauth|[A-Z]+_[A-Z_]+)$/.test(name) ||
      /login \S+\s+$/.test(text.slice(Math.max(0, start - 80), start))
    );
  }
  if (link.argument)
    return (
      looksMadeUp(value) ||
      (isUpperCase(name) && !namesAHolder(value) && !isUpperCase(value)) ||
      /^(?:set|with)[A-Z_]/.test(name)
    );
  if (link.cell ?? link.compare) return looksMadeUp(value);
  return !link.tag || !/^[A-Z][a-z]+$/.test(value);
}

function holdsSecret(site: Site, literal: Literal, meaning: Meaning): boolean {
  const { name, text, start, link } = site;
  const { value, quoted } = literal;
  const isSetting = isUpperCase(name) && link.assign === '=';
  // An environment variable holds the real thing, even where that is only words.
  const strength =
    meaning.strength === 'token' && isSetting && value.length >= 8 ? 'password' : meaning.strength;
  const isMadeUpKey =
    isSetting && name.endsWith('_KEY') && value.length >= 10 && looksMadeUp(value);
  if (!isSecretValue(value, { ...meaning, strength: isMadeUpKey ? 'token' : strength }))
    return false;
  if (
    strength === 'hint' &&
    mayBeAnId(value) &&
    !isUpperCase(name) &&
    !'?&'.includes(text[start - 1] ?? ' ') &&
    !/salt|sig|sid/i.test(name)
  )
    return false;
  if (/^pwd$/i.test(name) && value.includes('/')) return false;
  return fitsLink(site, literal) && (quoted ? !isLabel(value) : isBareData(site, literal));
}

/** In `Authorization: Basic …` the secret is the second word. */
function afterScheme(text: string, literal: Literal): Literal | undefined {
  const scheme = SCHEME.exec(text.slice(literal.start, literal.start + 24));
  return scheme ? readLiteral(text, literal.start + scheme[0].length) : undefined;
}

function nameStart(text: string, index: number): number {
  let start = index;
  for (const limit = Math.max(0, index - MAX_NAME); start > limit; start--) {
    const code = text.charCodeAt(start - 1);
    const joins = (code === 45 || code === 46) && isLetter(text.charCodeAt(start - 2));
    if (!isAlphanumeric(code) && code !== 95 && !joins) break;
  }
  return start;
}

/** A label of two words, as in `API key: …`. */
const FIRST_WORD =
  /(?<=\b(api|access|secret|private|license|master|encryption|signing|seed|recovery|public|primary) )/iy;

/** A value under a name that tells: variables, config keys, headers, flags and parameters. */
const named: Rule = {
  triggers: NAME_TRIGGERS,
  find(text, trigger, found) {
    const end = endOf(NAME_REST, text, trigger.end);
    if (end - trigger.start > MAX_NAME || endOf(MAY_LINK, text, end) < 0) return end;
    const start = nameStart(text, trigger.start);
    const name = text.slice(start, end);
    const firstWord = matchAt(FIRST_WORD, text, start)?.[1];
    const meaning = meaningOf(firstWord ? `${firstWord} ${name}` : name);
    const match = meaning && matchAt(LINK, text, end);
    if (!meaning || !match?.groups) return end;
    const opens = end + match[0].length;
    const literal = readLiteral(text, Math.max(opens, endOf(WRAPPER, text, opens)));
    const credential = afterScheme(text, literal);
    if (credential) {
      const { value } = credential;
      if (isStandIn(value) || isExpression(value) || !(looksMadeUp(value) || /=$/.test(value)))
        return end;
      found.push({ start: credential.start, end: credential.end, kind: 'token' });
      return credential.end;
    }
    if (match.groups.fallback && !literal.quoted && literal.value.includes('}')) {
      literal.value = literal.value.slice(0, literal.value.indexOf('}'));
      literal.end = literal.start + literal.value.length;
    }
    if (!holdsSecret({ text, name, start, link: match.groups }, literal, meaning)) {
      // Other names may stand inside a short value. Reading a long one again would not be linear.
      return literal.value.length > 200 && !literal.quoted ? literal.end - 200 : end;
    }
    found.push({ start: literal.start, end: literal.end, kind: meaning.kind });
    return literal.end;
  },
};

export const assignments: Rule[] = [named];

const MAY_TELL = new RegExp(NAME_TRIGGERS.join('|'), 'i');

/** The whole text as a secret, where the field or argument that holds it says so. */
export function findUnderName(text: string, name: string | undefined): Finding | undefined {
  const meaning = name && MAY_TELL.test(name) ? meaningOf(name) : undefined;
  if (!meaning) return undefined;
  const value = text.trim().replace(SCHEME, '');
  const isSecret =
    meaning.strength === 'hint' && meaning.kind !== 'pin'
      ? looksGenerated(value) && !mayBeAnId(value)
      : isSecretValue(value, meaning);
  if (!isSecret || value.includes('\n') || isStandIn(value)) return undefined;
  const start = text.lastIndexOf(value);
  return { start, end: start + value.length, kind: meaning.kind };
}
