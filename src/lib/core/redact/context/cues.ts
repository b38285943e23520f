import { anyOf, endOf, HIDDEN, list, matchAt } from '../rule';
import { FOREIGN_KEYS, FOREIGN_PASSWORDS, HARMLESS_KINDS } from '../rules/names';

/**
 * What a word says about a value near it. `password` and `key` announce a secret, and a `hint` goes
 * with secrets without naming one. An `id` announces a hash or an id. A `label` names some other
 * thing, and counts only right before the value, since "the token for the build" is still a token.
 * An `account` speaks of signing in, which is a hint for passwords only.
 */
export type Cue = 'password' | 'key' | 'hint' | 'id' | 'label' | 'account';

/** These may be cues of another kind as well. */
const ACCOUNTS = new Set(
  list(`user username usr uname account email ssid host root admin administrator
    superuser sudo su wifi wpa vpn smtp imap ftp sftp ldap ssh rdp vnc pass pwd login logon signin
    logged unlock unlocked auth authenticate htpasswd keystore keychain pfx encrypt encrypted decrypt protected`),
);

const WORDS: Record<Exclude<Cue, 'account'>, string[]> = {
  password: list(`password passwd passphrase passcode pw psw pswd psk secret credential cred`),
  key: list(`key token bearer oauth apikey pat jwt authorization hmac pepper totp privkey pk`),
  hint: list(`pass pwd auth authenticate authenticated authentication authorize unauthorized
    forbidden login logon signin unlock api access private signing signer sign encrypt encryption decrypt
    cipher aes crypto fernet salt seed wallet vault keychain keystore keyring netrc htpasswd env
    cookie sid license licence activation webhook hook dsn sdk client rotate rotated regenerated
    revoke revoked leaked paste pasted sensitive confidential mask otp mfa recovery unseal rand
    urandom pfx accounts basic publish codecov`),
  id: list(`commit sha shasum md hash hashed digest checksum sum crc etag id uuid guid oid uid cid
    rev revision ref trace traceparent span correlation fingerprint thumbprint integrity nonce blob
    git head merge merged revert rebase cherry checkout bisect pinned pubkey txid tx cursor iv
    fix fixes fixed landed pushed ciphertext`),
  label: list(`user username usr uname account email ssid host hostname server
    name alias title label file filename path dir folder directory url uri endpoint type kind
    version release tag branch build run job task step request req response session thread message
    msg event agent tenant org organization project workspace team group role owner author customer
    subscription order invoice device node pod container image layer volume instance cluster
    namespace bucket object record row item entry document page table column field database db
    schema model class function method module package profile region zone policy rule scope count
    length size limit usage budget expiry refresh rotation form reset flow handler service manager
    store cache lock parent base block address mint contract transaction topic serial signature state
    challenge error expected actual filter issue ticket migration snapshot artifact checkpoint
    upload audience issuer subject sub aud jti kid repo out`),
};
const CUES = new Map(
  Object.entries(WORDS).flatMap(([cue, words]) => words.map((word) => [word, cue as Cue] as const)),
);

/** Names that are written without a break, such as `PGPASSWORD`, are known by their end. */
const ENDINGS: [RegExp, Cue][] = [
  [new RegExp(`(?:assw(?:or)?d|secret)$|${FOREIGN_PASSWORDS.join('|')}`), 'password'],
  [
    new RegExp(
      `token$|(?:api|app|auth|access|secret|private|master|license)key$|^(?:${FOREIGN_KEYS.join('|')})|[密秘][钥鑰]|令牌|トークン|キー`,
    ),
    'key',
  ],
  [/sessid$|^sessionid$/, 'hint'],
  [/(?:check|sha|md)sum$|hash$/, 'id'],
];

const TELLING = [...WORDS.password, ...WORDS.key, ...WORDS.hint, ...ACCOUNTS];

/** Matches any text that has a cue for a secret, and some that have none. */
export const MAY_TELL = new RegExp(
  [
    ...TELLING,
    'assw',
    String.raw`(?:log|sign)\w{0,3} in|@[a-z]`,
    ...FOREIGN_PASSWORDS,
    ...FOREIGN_KEYS,
  ].join('|'),
  'i',
);

function cueOf(word: string): Cue | undefined {
  const listed = CUES.get(word) ?? (word.endsWith('s') ? CUES.get(word.slice(0, -1)) : undefined);
  if (listed || (word.length < 6 && word.charCodeAt(0) < 128)) return listed;
  return ENDINGS.find(([ending]) => ending.test(word))?.[1];
}

const IS_HARMLESS = new Set(HARMLESS_KINDS);

/** A cue, and how many words stand between it and each end of its line. */
export interface Placed {
  cue: Cue;
  fromStart: number;
  fromEnd: number;
}

const SOURCE_FILE = String.raw`[\w./-]{1,120}\.${anyOf('[jt]sx? m[jt]s py rb go rs md java kt cs c h cpp php css html svelte vue swift sql lock')}\b`;
/** How a long name with a digit ends, unlike a key: `MD5OfRequestBody`. */
const TWO_WORDS = '[A-Z][a-z]{2,12}[A-Z][a-z]{3,12}';
const OTHER_VALUE = String.raw`${HIDDEN}+|(?<![A-Za-z\d])(?=[\w-]{0,12}\d)(?:[\da-f]{7,}(?:-[\da-f]{4,12}){0,4}|[A-Za-z\d]{16,}(?<!${TWO_WORDS}))(?![A-Za-z\d])`;
/** Camel case is split, except in the few cues that are written with it. */
const WORD = String.raw`(?:[lL]og|[sS]ign)(?:ged|ed)? in\b|mot de passe|WiFi|[kK]eyStore|[A-Z]{2,4}s\b|\p{Lu}?[\p{Ll}\p{Lo}ー]+|\p{Lu}+(?!\p{Ll})`;
const EMAIL_DOMAIN = String.raw`@[a-z\d.-]{1,60}\.[a-z]{2,}\b`;
/** A source file's name is passed over: `src/token.ts` says nothing of a hash beside it. */
const PIECE = new RegExp(
  String.raw`(${OTHER_VALUE})|(?<![\w./-])${SOURCE_FILE}|(${WORD})|(${EMAIL_DOMAIN})`,
  'gu',
);
const LAYOUT_TAG = /<\/?(?:t[dhr]|d[dt]|code|span|div|label|strong|pre|li|em|[bip])\b[^<>]{0,80}>/g;
const JOINT = /^\d*[ _.-]?$/;

/** A field with its own value, such as `"id": 12,`. Group 1 is its label. */
const OTHER_FIELD =
  /(?<![\w.-])([\w.-]{1,60})["']? ?[:=] {0,20}((?:"[^"\n]{0,200}"|'[^'\n]{0,200}')(?=[ ,;})\n/])|[^\s"'{[(,;&|<>]{1,200}(?=[,;&}\n])|(?<==)[^\s"']{1,200}(?= ))/g;

/** Another field's label speaks of that field alone, but its value may say what the record is. */
const withoutOtherLabels = (line: string): string =>
  line.replace(OTHER_FIELD, (_, label: string, value: string) =>
    /pass|secret|token|user|login|email/i.test(label) ? 'admin,' : value,
  );

interface Word {
  /** In lower case. Empty for an email address or a source file's name. */
  word: string;
  start: number;
  end: number;
  /** What stands between it and the word before. */
  gap: string;
  /** The word before, where the two make one name or phrase. */
  joins?: string;
  isEmail: boolean;
  /** A hash, a key or a placeholder stands between it and the word before. */
  isAfterValue: boolean;
}

function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  let read = 0;
  let isAfterValue = false;
  for (let match; (match = matchAt(PIECE, text, read));) {
    const { 0: piece, 1: value, 2: written = '', 3: email, index: start } = match;
    const gap = text.slice(read, start);
    read = start + piece.length;
    if (!value) {
      const word = written.includes(' ') ? spacedWord(written) : written.toLowerCase();
      const joins = !isAfterValue && JOINT.test(gap) ? words.at(-1)?.word : undefined;
      words.push({ word, start, end: read, gap, joins, isEmail: !!email, isAfterValue });
    }
    isAfterValue = !!value;
  }
  return words;
}

const spacedWord = (written: string): string => (written.startsWith('mot') ? 'password' : 'login');

/** The parts of one name count half. Chinese and Japanese put no blanks between their words. */
function lengthOf({ word, gap, joins }: Word): number {
  if (word.charCodeAt(0) >= 0x3000 && !cueOf(word)) return 1 + word.length / 3;
  return joins && gap !== ' ' ? 0.5 : 1;
}

interface Found {
  cue: Cue;
  /** How many words into the line it stands. */
  at: number;
  /** It mostly means something else, so it counts as farther away. */
  isDoubtful?: boolean;
}

const DOUBT = 3;
/** A field that is only called `key` is any key, and tokens in a sentence are mostly units of text. */
const VAGUE = /(?<![\w?&-]|[A-Za-z] )keys?["']? ?[:=]|key=["{]|tokens\W*\w/iy;
/** As GitHub's API names an account. */
const LOGIN_FIELD = /login(?:": ?"|:(?! ))/y;

/** What a word means where it stands. `last` is the cue of the word before it, if that has one. */
function cueAt(
  text: string,
  { word, start, gap, joins }: Word,
  last?: Cue,
): Omit<Found, 'at'> | undefined {
  // `-t` and `-k` often take a token, but so many other things that they need a second hint.
  if (word.length === 1)
    return gap.endsWith(' -') && 'tkp'.includes(word)
      ? { cue: 'hint', isDoubtful: true }
      : undefined;
  const cue = cueOf(word);
  if (!cue) return undefined;
  // Helm's `checksum/secret` is a checksum, and a public key's token is as public as the key.
  if (last === 'id' && (gap === '/' || joins === 'key')) return { cue: 'id' };
  if (cue === 'key' && IS_HARMLESS.has(joins ?? '')) return { cue: 'id' };
  if (cue === 'key' && endOf(VAGUE, text, start) >= 0) return { cue: 'hint', isDoubtful: true };
  return { cue: endOf(LOGIN_FIELD, text, start) >= 0 ? 'label' : cue };
}

/** The last word of a compound says what it is: a token's id is an id, and a session token a token. */
const replaces = (cue: Cue, earlier: Cue): boolean =>
  cue !== 'hint' && earlier !== 'account' && (earlier !== 'hint' || cue === 'id');

/** The rest of "hash of the token:" or "token for the session is", which only qualifies the first word. */
const QUALIFIER = /(?:of|for)(?: [\w.-]{1,30}){1,5}?(?=:| is\b| was\b)/y;
const NAMES_A_VALUE = new Set<Cue | undefined>(['password', 'key', 'id']);

/** The cues in a line, but for those that belong to another value or only qualify another cue. */
export function cuesIn(line: string): Placed[] {
  const text = withoutOtherLabels(line.replace(LAYOUT_TAG, ' '));
  const found: Found[] = [];
  let at = 0;
  let qualifiedUpTo = 0;
  for (const word of wordsIn(text)) {
    if (word.start < qualifiedUpTo) continue;
    let last = found.at(-1)?.at === at ? found.at(-1)?.cue : undefined;
    if (word.isAfterValue && last) {
      // In a list, or in "from … to …", one label stands for all the values.
      if (/^(?:and|or|to)$/.test(word.word)) continue;
      found.pop();
      last = undefined;
    }
    at += lengthOf(word);
    if (word.joins && NAMES_A_VALUE.has(last)) qualifiedUpTo = endOf(QUALIFIER, text, word.start);
    const meant = cueAt(text, word, last);
    if (meant && last && word.joins && replaces(meant.cue, last)) found.pop();
    if (word.isEmail || ACCOUNTS.has(word.word)) found.push({ cue: 'account', at });
    if (meant) found.push({ ...meant, at });
  }
  return found.map(({ cue, at: place, isDoubtful }) => {
    const doubt = isDoubtful ? DOUBT : 0;
    return { cue, fromStart: place + doubt, fromEnd: at - place + 1 + doubt };
  });
}
