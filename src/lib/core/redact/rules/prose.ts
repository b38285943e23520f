import { isHex, isUuid } from '../randomness';
import { anyOf, endOf, isAlphanumeric, list, matchAt, type Rule } from '../rule';
import {
  isKeyword,
  isPlainData,
  isStandIn,
  looksGenerated,
  looksLikeCode,
  looksMadeUp,
} from '../values';
import { isExpression, isLabel, isSecretValue, type Literal, readLiteral } from './literal';
import { FOREIGN_KEYS, FOREIGN_PASSWORDS } from './names';

/** The words between the telling word and the value: letters of any script, within one sentence. */
const WORDS = new RegExp(
  String.raw`(?:[ \t,，、(]|\*\*|[-—–→=:：>]{1,2}(?![A-Za-z-]{2})|(?<=[:：])\r?\n{1,2}(?:\x60{3}\w{0,8}\n)?|(?![!-~])[\p{L}\p{M}]|[\p{sc=Latin}]{1,16}(?:['’][a-z]{1,2})?(?=[ ,:：)]|[^ -~\n\r])\)?){1,32}`,
  'uy',
);
const MAX_WORDS = 8;
/** What says that the value itself comes next. */
const COPULA = new RegExp(
  `(?:[:：=→是为為はが는은]|(?:^|\\s)${anyOf("is was to as now it's be ist lautet est es é è är er to это —")})[\\s*\`]*$`,
  'i',
);
/** What says that a hash or an id comes next. */
const NAMES_OTHER =
  /\b(?:commit|sha|hash|digest|id|uuid|checksum|fingerprint|session|request|branch|file|line|version|user(?:name)?|port|table|column|named|called|field|error|code)\s*(?:is)?\W*$/i;
const PREDICATE = new RegExp(
  `(?:ed|ing|ble|ly|ive|ous|ful|less|ent|ant|al)$|^${anyOf(`wrong right correct incorrect valid weak
    strong short long blank secure insecure safe unsafe fine good bad okay secret private public
    known unknown given shown hidden sent kept lost there here this that what same different old
    stale gone unique mandatory necessary case plain plaintext random too now also only still reset
    something nothing anything mine yours null simple easy hard complex temporary ready done`)}$`,
  'i',
);
const SENTENCE_END = /[.,;!)]?(?:\s*$|\r?\n)|[.,;] | (?:and|but|for|if|btw|so)\b/y;
const PLURAL = /s?(?![\w-])/y;

function isStatedPassword(text: string, gap: string, { value, quoted, end }: Literal): boolean {
  if (!isSecretValue(value, { kind: 'password', strength: 'password' }) || isLabel(value))
    return false;
  const stated = COPULA.test(gap);
  if (/^\d+$/.test(value))
    return stated && value.length >= 4 && !/length|least|max|min|size|to\s*$/i.test(gap);
  if (
    isExpression(value) ||
    (/[=/]|\(\)|^[#@-]|^[A-Z]+-\d+$/.test(value) && !looksGenerated(value))
  )
    return false;
  if (looksMadeUp(value) && !looksLikeCode(value.replaceAll('-', '_'))) {
    return (
      stated || (gap.trim().split(/\s+/).length <= 3 && !isHex(value) && !/^\d+[a-z]+$/.test(value))
    );
  }
  if (!/^ (?:(?:for|of|on) [\w ]{1,30} )?is:? $/.test(gap) || PREDICATE.test(value)) return false;
  return quoted
    ? !text.startsWith('`', end) || !/[A-Z_]/.test(value)
    : /^[A-Za-z-]{4,}$/.test(value) && endOf(SENTENCE_END, text, end) >= 0;
}

function isStatedKey(_: string, gap: string, { value }: Literal): boolean {
  if (
    !looksGenerated(value) ||
    isStandIn(value) ||
    isPlainData(value) ||
    !/^[\w+/.=~-]+$/.test(value)
  )
    return false;
  if (/^(?:toolu|msg|req|call)_|^[a-z]+[-_][\da-f-]+$/.test(value)) return false;
  // A commit or an id near the word "token" is common. One that is said to be the token is not.
  if (isUuid(value) || isHex(value)) {
    return /^[ :=]*$/.test(gap)
      ? gap === ' ' && /^[\da-f]{32}$|^[\da-f]{64}$/i.test(value)
      : COPULA.test(gap) && !/\b(?:in|at|by|from)\b/.test(gap);
  }
  return true;
}

function stated(kind: string, triggers: string[], accept: typeof isStatedKey): Rule {
  return {
    triggers,
    find(text, { start, end }, found) {
      const isLatin = text.charCodeAt(end - 1) < 0x250;
      if (
        isLatin &&
        (isAlphanumeric(text.charCodeAt(start - 1)) || '_.-/$'.includes(text[start - 1] ?? ' '))
      )
        return 0;
      const from = isLatin ? endOf(PLURAL, text, end) : end;
      const opens =
        from < 0
          ? -1
          : isLatin
            ? endOf(WORDS, text, from)
            : Math.max(from, endOf(WORDS, text, from));
      if (opens < 0) return 0;
      const literal = readLiteral(text, opens);
      const gap = text.slice(from, opens);
      const candidates = [{ gap, literal }];
      // A password of letters alone has been read as one more word of the sentence.
      const word = /^( is )([A-Za-z]{4,})\b/.exec(gap);
      if (word) candidates.push({ gap: ' is ', literal: readLiteral(text, from + 4) });
      for (const { gap, literal } of candidates) {
        if (literal.value.length < 4 || gap.split(' ').length > MAX_WORDS + 2) continue;
        if (NAMES_OTHER.test(gap) || !accept(text, gap, literal)) continue;
        found.push({ start: literal.start, end: literal.end, kind });
        return literal.end;
      }
      return literal.value.length > 200 ? literal.end : opens - 12;
    },
  };
}

const PAIR = /(?<=(?:^|[\s(`"':])([A-Za-z][\w.@+-]{1,60}))(?: \/ |[/:])/y;
const SIGN_IN =
  /log(?:ged|ging)?[ -]?(?:in|on)|sign(?:ed)?[ -]?in|cred(?:ential)?s|account|\buse\b|user.{0,12}pass/i;
const PAIR_START = /[^\n]{0,60}?[\w`](?= \/ |[/:][^\s/])/y;

/** `admin / hunter22`, near words about signing in. */
const loginPair: Rule = {
  triggers: [
    'login',
    'log in',
    'logon',
    'sign in',
    'signin',
    'creds',
    'credentials',
    'account',
    'admin / ',
    'root / ',
  ],
  find(text, { start, end }, found) {
    const isUser = text[end - 2] === '/';
    if (!isUser && !' :'.includes(text[end] ?? '')) return 0;
    const at = isUser ? end - 3 : endOf(PAIR_START, text, end);
    const pair = at < 0 ? null : matchAt(PAIR, text, at);
    if (!pair) return end + 30;
    const literal = readLiteral(text, at + pair[0].length);
    const { value } = literal;
    const spaced = pair[0].length > 1;
    const tells = isUser || SIGN_IN.test(text.slice(start, end));
    const isOther =
      isStandIn(value) ||
      isPlainData(value) ||
      isKeyword(value) ||
      isExpression(value) ||
      value.includes('/');
    const isUserLike = spaced || /^(?:admin|root|test|demo|user|guest)|@/i.test(pair[1] ?? '');
    if (tells && isUserLike && !isOther && value.length >= 6 && looksMadeUp(value)) {
      found.push({ start: literal.start, end: literal.end, kind: 'password' });
    }
    return literal.end;
  },
};

export const prose: Rule[] = [
  stated(
    'password',
    [...list('password passphrase passcode passwd pwd pw'), ...FOREIGN_PASSWORDS],
    isStatedPassword,
  ),
  stated(
    'secret',
    [...list('key apikey token secret credential clave'), ...FOREIGN_KEYS],
    isStatedKey,
  ),
  loginPair,
];
