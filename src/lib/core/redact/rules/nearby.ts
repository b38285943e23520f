import { randomness } from '../randomness';
import { anyOf, endOf, lineBefore, list, matchAt, type Rule } from '../rule';
import { isKeyword, isStandIn, looksLikePassword, mayBePassword } from '../values';
import { readLiteral } from './literal';

const REST_OF_LINE = /[^\n]{0,200}/y;
/** After a prompt, the answer may be on the next line. */
const ANSWER = /(?<=:\s?["']?\)?)\r?\n[^\n]{0,12}(?:send|write)[^\n]{0,100}/y;
/** The closing quote is left unread: it may open the next string. A typed answer ends its line. */
const QUOTED = /(["'])([^\s"'\\]{6,64})\r?(?=\1(?!\s?:)|(?<=send ["']\S+\r?)$)/g;
/** The command or variable for the working folder. */
const SHELL_PWD = /pwd(?! ?["']?[:=(,]|[\w-])|PWD\b/y;
const NOT_A_PASSWORD =
  /^(?:user|test|id|item|session|job|task|req|mock|fake)[a-z_-]*\d+$|^[#.@-]|[/=]|\.\.\.$/i;

/**
 * No list of APIs is complete. So on a line that speaks of passwords or signing in, any string
 * that has the look of a password is taken for one.
 */
const quotedOnTheLine: Rule = {
  triggers: list(
    'passw pwd login signin( superuser createuser create_user credential keystore wifi authenticat auth(',
  ),
  find(text, { start, end }, found) {
    if (endOf(SHELL_PWD, text, start) >= 0) return 0;
    const opens = start - lineBefore(text, start, 200).length;
    let closes = endOf(REST_OF_LINE, text, end);
    closes = Math.max(closes, endOf(ANSWER, text, closes));
    const line = text.slice(opens, closes);
    for (let match, read = 0; (match = matchAt(QUOTED, line, read)); read = QUOTED.lastIndex) {
      const value = match[2] ?? '';
      if (NOT_A_PASSWORD.test(value) || !looksLikePassword(value) || /^[\da-f-]+$/.test(value))
        continue;
      if (
        /(?:(?:id|name|user|class|hash)\W{1,5}|login"?: ?"| -[au] .)$/i.test(
          line.slice(Math.max(0, match.index - 9), match.index + 1),
        )
      )
        continue;
      const at = opens + match.index + 1;
      found.push({ start: at, end: at + value.length, kind: 'password' });
    }
    return closes;
  },
};

const CLASSIC =
  /(?<=(?:^|[\s"'`=:,(])((?:[A-Z][a-z]{3,12}){1,3}(?:\d{0,2}(?=\d\d!)|(?=@))))(?:\d\d!{1,2}|@\d{3,4}!?)(?=$|[\s"'`,;)]|\.\s)/y;

/** `Summer2024!` and `Admin@123` are passwords wherever they stand. */
const classic: Rule = {
  triggers: ['00!', '@000'],
  find(text, { start }, found) {
    const match = matchAt(CLASSIC, text, start);
    const opens = start - (match?.[1]?.length ?? 0);
    const end = start + (match?.[0].length ?? 0);
    if (match && looksLikePassword(text.slice(opens, end)))
      found.push({ start: opens, end, kind: 'password' });
    return 0;
  },
};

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

const looksLikeLetters = (value: string): boolean => randomness(value) > -0.1;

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

export const nearby: Rule[] = [
  quotedOnTheLine,
  typedByScript,
  classic,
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
  wordGroup('password', ['pass'], '[a-z]{4}(?: [a-z]{4}){3}(?! [a-z])'),
];
