import { endOf, type Finding, list } from './rule';

/** Not inside a word, though a printed `\n`, a `%20` or a colour code may come right before. */
const EDGE = String.raw`(?:(?<![\w\\%])|(?<=\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}[mK]))`;

/** Not before a path, as in `scp`, nor before a bracket where it may be a call: `a@np.eye(3)`. */
const EMAIL = new RegExp(
  String.raw`(?:@|%40)(?<=${EDGE}([\w][\w.+-]{0,63})(?:@|%40))((?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24})(?![\w-]|(?:\.[a-z]{2,24}){0,4}:(?:[~/]|[\w.-]{1,60}/|\w{1,60}\.git\b)|(?<!\.(?:com|org|net|edu|gov|dev|info|[a-z]{2}))\()`,
  'gi',
);
const NOBODY =
  /^(?:git|no-?reply|do-?not-?reply)@|[@.](?:example\.(?:com|org|net)|openssh\.com)$|\.(?:example|test|invalid|localhost|local|service|png|jpe?g|svg|webp|gif|[jt]sx?|json|css|md|patch)$/i;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const NOT_PUBLIC =
  /^(?:0|10|127|22[4-9]|2[3-5]\d|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])|192\.0\.2|198\.51\.100|203\.0\.113)\.|^(?:\d\.){3}\d$|\.0\.0$|^2001:0?db8:/i;
const AFTER_VERSION = /(?:version|release|build|section|\bv|[=~^@]=|[A-Za-z]\/|@)["':= ]{0,4}$/i;

/** Numbers known by their form. None may touch a word, or be part of a longer number. */
const NUMBERS: [kind: string, pattern: string][] = [
  ['rrn', String.raw`\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]) ?- ?[1-8]\d{6}`],
  ['ssn', String.raw`(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}|(?<=(?:ssn|SSN)\W{1,4})\d{9}`],
  [
    'phone',
    [
      String.raw`\+[1-9]\d{0,2}(?:[ .-]\(?\d{1,5}\)?){2,5}(?<=(?:\d\D{0,2}){9})|(?<=[^\n])\+[1-9]\d{9,13}`,
      String.raw`(?:\([2-9]\d\d\) ?[2-9]\d\d[ .-]|(?:1-)?[2-9]\d\d-[2-9]\d\d-|[2-9]\d\d\.[2-9]\d\d\.)\d{4}`,
      String.raw`0[1-9]\d{0,2}-\d{3,4}-\d{4}|0[1-9](?:[ .]\d\d){4}|07\d{3} \d{6}`,
      String.raw`(?<=(?:[pP]hone|[tT]el|[mM]obile|전화|电话|電話)\W{1,4})\d[\d -]{7,14}\d`,
    ].join('|'),
  ],
  [
    'ip',
    String.raw`${OCTET}(?:\.${OCTET}){3}|[23][\da-f]{3}(?=(?:[\da-f:]{0,30}::|(?::[\da-f]{1,4}){7}))(?:::?[\da-f]{1,4}){2,7}`,
  ],
];
const NUMBER = new RegExp(
  String.raw`(?=[\d+(])${EDGE}(?<!\w[.-])(?:${NUMBERS.map(([, pattern]) => `(${pattern})`).join('|')})(?!\w|[.-]\d)`,
  'g',
);

const SLASH = String.raw`(?:/|\\{1,8}/?|%2F|%5C)`;
const HOME = new RegExp(
  String.raw`(?:Users|home)(?:(?<=(?:^|[^\w.\]-]|\\[nrt]|%\w\w|/[a-z]|/var|/export|\[[\d;]{0,12}m)${SLASH}\w{4,5})${SLASH}([\p{L}\d_][\p{L}\d_.-]{0,40}(?<!\.)(?: \p{Lu}\p{L}{1,20}(?=\\))?)|(?<=(?:^|[^\w-]|\\n|\b[A-Z]-|(?<!\w)-)-\w{4,5})-([\p{L}\d_]{1,40}))`,
  'gu',
);
const SHARED_HOMES = new Set(
  list('shared public default all linuxbrew runner user username you me name node ubuntu vscode'),
);
/** Account names that are ordinary words too. They are masked in home paths, and nowhere else. */
const ORDINARY = new Set(
  list(`admin administrator root dev developer test tester demo guest app apps web www git build ci
    deploy docker debian agent claude codex gemini work home data main code project server client
    service ops mac macbook owner staff will mark max bill may rose grant page sandbox coder
    example alpha beta postgres python local john joe foo bar someone anon`),
);

const userName = (start: number, name: string): Finding => ({
  start,
  end: start + name.length,
  kind: 'user',
  value: name.toLowerCase(),
});

const NAME_EDGES = [
  new RegExp(String.raw`${EDGE}|(?<=[_\d])|(?<=[a-z])(?=[A-Z][a-z])`, 'y'),
  /(?![A-Za-z])|(?<=[a-z])(?=[A-Z])|s-/y,
] as const;
const SHORT_NAME_EDGES = [
  new RegExp(`${EDGE}|(?<=_)`, 'y'),
  /\d{0,4}(?![A-Za-z\d])|s-(?:i?Mac|MBP)/y,
] as const;

/** The account names seen in home paths, which turn up in listings and prompts as well. */
export class UserNames {
  readonly #names = new Set<string>();
  #pattern?: RegExp;

  get size(): number {
    return this.#names.size;
  }

  add(written: string): void {
    const name = written.toLowerCase();
    if (name.length < 3 || ORDINARY.has(name) || this.#names.has(name)) return;
    // A listing of a server's homes must not make every later search slow.
    if (this.#names.size === 100 || !/\p{L}/u.test(name)) return;
    this.#names.add(name);
    const names = [...this.#names].sort((a, b) => b.length - a.length);
    const any = names.map((known) => known.replaceAll('.', '[._ -]?')).join('|');
    this.#pattern = new RegExp(any, 'gi');
  }

  /** In any case, and as a part of a longer name: `dev_kim`, `kim2024`, `Kims-MacBook`. */
  find(text: string): Finding[] {
    if (!this.#pattern) return [];
    const found: Finding[] = [];
    for (const { 0: name, index } of text.matchAll(this.#pattern)) {
      // In a hash or a token, three letters between digits are there by chance.
      const [opens, closes] = name.length < 5 ? SHORT_NAME_EDGES : NAME_EDGES;
      if (endOf(opens, text, index) >= 0 && endOf(closes, text, index + name.length) >= 0)
        found.push(userName(index, name));
    }
    return found;
  }

  anyIn(json: string): boolean {
    return this.#pattern !== undefined && json.search(this.#pattern) >= 0;
  }
}

/** Finds personal data, and adds the account names in it to `users`. */
export function findPersonal(text: string, users: UserNames): Finding[] {
  const found: Finding[] = [];
  for (const { 0: rest, 1: local = '', 2: domain, index } of text.matchAll(EMAIL)) {
    const value = `${local}@${domain}`.toLowerCase();
    const start = index - local.length;
    if (!NOBODY.test(value)) found.push({ start, end: index + rest.length, kind: 'email', value });
  }
  for (const match of text.matchAll(NUMBER)) {
    const { 0: number, index: start } = match;
    const kind = NUMBERS.find((_, group) => match[group + 1])?.[0] ?? '';
    const before = text.slice(Math.max(0, start - 16), start);
    const isVersion = AFTER_VERSION.test(before) && !/\w@$/.test(before);
    if (kind === 'ip' && (NOT_PUBLIC.test(number) || isVersion)) continue;
    found.push({ start, end: start + number.length, kind });
  }
  for (const { 0: path, 1: inPath, 2: inFolderName, index } of text.matchAll(HOME)) {
    const name = inPath ?? inFolderName ?? '';
    if (
      SHARED_HOMES.has(name.toLowerCase()) ||
      /\.(?:[jt]sx?|html|svelte|vue|css|py|md)$/.test(name)
    )
      continue;
    found.push(userName(index + path.length - name.length, name));
    users.add(name);
  }
  return found;
}
