/** What made something: a commit by its hash, a pull request by its address, or a line of code. */
export type Sought =
  { kind: 'commit'; hash: string } | { kind: 'pull-request'; url: string } | { kind: 'line' };

/** An event must pass every filter. Values of one filter are alternatives. */
export interface Query {
  /** It must hold one word or phrase of each list. `a OR b` is one list. */
  wanted: string[][];
  /** All words and phrases of `wanted`, for highlighting. */
  terms: string[];
  unwanted: string[];
  files: string[];
  tools: string[];
  agents: string[];
  projects: string[];
  /** Epoch milliseconds: from `after` on, and up to `before`. */
  after?: number;
  before?: number;
  isError: boolean;
  isPrompt: boolean;
  isCorrection: boolean;
  sought?: Sought;
  /** Leaves out the user's notes, and what they hid from their agent. */
  forModel?: boolean;
}

interface Token {
  filter: string;
  value: string;
  isQuoted: boolean;
}

const LONGEST = 1000;
const DAY_MS = 86_400_000;

/**
 * A phrase that is still being typed has no closing quote. `file://` starts an address. A dash
 * excludes a phrase or a word of three letters or more, so that `rm -rf` still finds itself.
 */
const TOKEN =
  /(?:(file(?!:\/\/)|tool|agent|project|after|before|is):|(-)(?=["“]|\p{L}[\p{L}\d]{2}|[^\0-\x7f]))?(?:["“]([^"”]*)(?:["”](?!\S)|$)|(\S*))/giu;

const COMMIT = /^(?=.*\d)[0-9a-f]{7,40}$/i;
const COMMIT_ADDRESS = /^https?:\/\/\S+\/commits?\/([0-9a-f]{7,40})\b/i;
const PULL_REQUEST = /^(?:https?:\/\/)?(\S+\/(?:pull|pulls|pull-requests|merge_requests)\/\d+)\b/i;
/** Prose has none of these. */
const CODE = /[;{}=]|\w[([]|\)$/;

/** Whether it asks about calls and their outcome, which only a joined session knows. */
export const isAboutCalls = ({ files, tools, isError }: Query): boolean =>
  isError || files.length > 0 || tools.length > 0;

export const isEmpty = (query: Query): boolean =>
  !query.terms.length &&
  !query.agents.length &&
  !query.projects.length &&
  (query.after ?? query.before) === undefined &&
  !query.isPrompt &&
  !isAboutCalls(query);

/** Whether something that lasted from `start` to `end` falls in the query's period. */
export const isInPeriod = ({ after, before }: Query, start?: number, end = start): boolean =>
  (after === undefined || (end ?? -Infinity) >= after) &&
  (before === undefined || (start ?? Infinity) < before);

/** The local midnight with which a day begins. */
function dayStart(value: string, now: number): number {
  const name = value.toLowerCase();
  const [, count, unit] = /^(\d{1,4})([dw])$/.exec(name) ?? [];
  const ago = count ? +count * (unit === 'w' ? 7 : 1) : ['today', 'yesterday'].indexOf(name);
  if (ago >= 0) return new Date(now - ago * DAY_MS).setHours(0, 0, 0, 0);
  const [, year = NaN, month = 1, day = 1] = /^(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?$/.exec(name) ?? [];
  const date = new Date(+year, +month - 1, +day);
  if (date.getMonth() === +month - 1) return date.getTime();
  throw new Error('Write a day as 2026-03-12, today, yesterday, or 7d for seven days ago.');
}

function soughtBy(text: string): Sought | undefined {
  const hash = COMMIT_ADDRESS.exec(text)?.[1] ?? COMMIT.exec(text)?.[0];
  if (hash) return { kind: 'commit', hash: hash.toLowerCase() };
  const url = PULL_REQUEST.exec(text)?.[1];
  if (url) return { kind: 'pull-request', url };
  return CODE.test(text) ? { kind: 'line' } : undefined;
}

function wantedIn(tokens: Token[]): string[][] {
  const words = tokens.filter(({ filter }) => !filter);
  const wanted: string[][] = [];
  let joins = false;
  for (const [index, { value, isQuoted }] of words.entries()) {
    const isOr: boolean = value === 'OR' && !isQuoted && !joins && index > 0;
    if (joins) wanted.at(-1)?.push(value);
    else if (!isOr) wanted.push([value]);
    joins = isOr;
  }
  return wanted;
}

/** Throws a readable Error for a query that can find nothing. */
export function parseQuery(text: string, now = Date.now()): Query {
  if (text.length > LONGEST) throw new Error(`A query can have up to ${LONGEST} characters.`);
  let tokens = Array.from(text.matchAll(TOKEN), ([, filter, dash, phrase, word = '']): Token => ({
    filter: (filter ?? dash ?? '').toLowerCase(),
    value: (phrase ?? word).trim().replace(/\s+/g, ' '),
    isQuoted: phrase !== undefined,
  })).filter(({ value }) => value);
  const sought = soughtBy(tokens.flatMap(({ filter, value }) => (filter ? [] : value)).join(' '));
  // In a line of code, a dash belongs to the code.
  if (sought?.kind === 'line')
    tokens = tokens.map((token) =>
      token.filter === '-' && !token.isQuoted
        ? { ...token, filter: '', value: `-${token.value}` }
        : token,
    );
  const valuesOf = (name: string): string[] => [
    ...new Set(tokens.flatMap(({ filter, value }) => (filter === name ? value : []))),
  ];
  const dayOf = (name: string): number | undefined =>
    valuesOf(name)
      .map((value) => dayStart(value, now))
      .at(-1);
  const kinds = valuesOf('is').map((kind) => kind.toLowerCase());
  if (kinds.some((kind) => !['error', 'prompt', 'correction'].includes(kind)))
    throw new Error(
      'After is: write error, prompt or correction, or put the whole word in quotes.',
    );
  const wanted = wantedIn(tokens);
  const query: Query = {
    wanted,
    terms: [...new Set(wanted.flat())],
    unwanted: valuesOf('-'),
    files: valuesOf('file'),
    tools: valuesOf('tool'),
    agents: valuesOf('agent'),
    projects: valuesOf('project'),
    after: dayOf('after'),
    before: dayOf('before'),
    isError: kinds.includes('error'),
    isPrompt: kinds.includes('prompt') || kinds.includes('correction'),
    isCorrection: kinds.includes('correction'),
    sought,
  };
  if (query.isPrompt && isAboutCalls(query))
    throw new Error(
      'A prompt is not a call, so is:prompt and is:correction go without file:, tool: and is:error.',
    );
  if (query.unwanted.length && isEmpty(query))
    throw new Error(
      'Add a word to look for. To find a word that starts with a dash, put it in quotes.',
    );
  return query;
}
