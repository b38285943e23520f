import { randomness } from '../randomness';
import { anyOf, endOf, lineBefore, matchAt, type Rule } from '../rule';
import { isKeyword, isStandIn, mayBePassword } from '../values';
import { readLiteral } from './literal';

const GRAMMAR = new RegExp(
  String.raw`\b${anyOf('the and for with are was not from has its should which')}\b`,
);

/** A search from one trigger reaches far enough to stand for those in this stretch. */
const COVERED = /[^\n]{0,80}/y;

/** Secrets that are words with blanks between them, a short way after their name. */
function wordGroup(kind: string, triggers: string[], words: string): Rule {
  const pattern = new RegExp(
    String.raw`[^\n]{0,120}?(?:[:=]\s{0,4}|\bis |\()["'\x60]?(${words})(?![\w-])`,
    'y',
  );
  return {
    triggers,
    find(text, trigger, found) {
      const blank = text.indexOf(' ', trigger.end);
      if (blank < 0 || blank - trigger.end > 140) return blank < 0 ? text.length : blank - 140;
      const match = matchAt(pattern, text, trigger.end);
      const [whole = '', value = ''] = match ?? [];
      const end = trigger.end + whole.length;
      if (match && !GRAMMAR.test(value) && (kind !== 'password' || looksLikeLetters(value))) {
        found.push({ start: end - value.length, end, kind });
      }
      return match ? end : endOf(COVERED, text, end);
    },
  };
}

const looksLikeLetters = (value: string): boolean =>
  randomness(value) > -0.1 || /\d[a-z]{3}|[a-z]\d+[a-z]/.test(value);

const TYPES = anyOf(
  'fill type send_?keys setValue set pressSequentially typeText enterText fillField inputText input_text',
);
/** From a field's name in a selector to the string that a test script types into it. */
const TO_TYPED = new RegExp(
  [
    String.raw`[^\s,]{0,40}(?:, \{[^{}\n]{0,30}\}\))?\s{0,20}\.${TYPES}\(\s{0,20}`,
    String.raw`(?<=\b${TYPES}\([^\n,]{0,80})[^\n,]{0,40},\s{1,20}`,
    String.raw`[^\n,]{0,40}, (?:with: |\{ ?target: \{ ?value: )`,
  ]
    .map((way) => `${way}(?=["'\x60])`)
    .join('|'),
  'iy',
);

/** `page.fill("#password", "…")` and `getByLabel('Password').fill('…')`. */
const typedByScript: Rule = {
  triggers: ['password', 'passwd', 'passphrase', '#pwd', '=pwd', '#pass'],
  find(text, trigger, found) {
    const opens = endOf(TO_TYPED, text, trigger.end);
    if (opens < 0) return 0;
    const { start, end, value } = readLiteral(text, opens);
    // `set` is also how maps and forms take a key and any value.
    const isAnyValue = /\bset\([^()]*$/.test(lineBefore(text, opens, 80)) && !mayBePassword(value);
    if (value.length >= 4 && !isAnyValue && !isStandIn(value) && !isKeyword(value))
      found.push({ start, end, kind: 'password' });
    return opens;
  },
};

const TO_CODES = /[^\n]{0,80}?[:\n]/y;
const NEXT_CODE =
  /[\s,*\x60"'[-]{0,12}(?:\d{1,2}[.)] +)?((?=[A-Za-z-]{0,10}\d)[A-Za-z\d]{4,6}[ -]?[A-Za-z\d]{4,6})(?![\w-])/y;

/** The one-time codes that stand in for a second factor. They come as a list. */
const recoveryCodes: Rule = {
  triggers: ['backup code', 'recovery code', 'scratch code'],
  find(text, trigger, found) {
    let read = endOf(TO_CODES, text, trigger.end);
    for (let match; read >= 0 && (match = matchAt(NEXT_CODE, text, read));) {
      read += match[0].length;
      found.push({ start: read - (match[1] as string).length, end: read, kind: 'secret' });
    }
    return read;
  },
};

const HEX_BEFORE = /(?<=\b([\da-f]{40})(["']?,?\s{0,20}["']?))/y;

/** Gitea and Forgejo give a new token under `sha1`. Only the field after it shows that it is no hash. */
const beforeLastEight: Rule = {
  triggers: ['token_last_eight'],
  find(text, trigger, found) {
    const [, value, gap = ''] = matchAt(HEX_BEFORE, text, trigger.start) ?? [];
    const end = trigger.start - gap.length;
    if (value) found.push({ start: end - value.length, end, kind: 'token' });
    return trigger.end;
  },
};

export const nearby: Rule[] = [
  beforeLastEight,
  recoveryCodes,
  typedByScript,
  wordGroup(
    'seed-phrase',
    ['mnemonic', 'seed', 'phrase', 'recovery'],
    '[a-z]{3,8}(?: [a-z]{3,8}){11,23}',
  ),
  wordGroup(
    'secret',
    ['recovery', 'backup code'],
    String.raw`(?=[\d-]{0,30}[A-Z]|[\d-]{40})[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,7}`,
  ),
  wordGroup(
    'password',
    ['pass'],
    String.raw`(?=[\d ]{0,9}[a-z])[a-z\d]{4}(?: [a-z\d]{4}){3}(?! [a-z\d]{4}\b)`,
  ),
];
