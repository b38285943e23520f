import { isUuid } from '../randomness';
import { anyOf, endOf, lineBefore, matchAt } from '../rule';
import { meaningOf } from './names';

/*
 * Hex and UUIDs are nearly always hashes and ids, and nothing in them tells a key apart. This file
 * judges them by their prefix, or by a telling name that is near them but not beside them.
 */

/** A hex or UUID body at the end of a run, with the run's words before it. */
const BODY = /(?<=^|[/_-])(?:(?:0x)?[\da-f]{24,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

const KEY_PREFIX = new RegExp(
  `^(?:[a-z\\d]{1,12}[_-])?${anyOf('[srap]k tok sec api pat live')}(?:[_-][A-Za-z\\d]{2,8})?[_-]$`,
);
/** Names that programs give to hashes and to objects. */
const NOT_A_VENDOR =
  /^(?:sha|md5|blake|hash|digest|cache|build|tmp|temp|blob|layer|chunk|image|file|lock|test|main|run|tx|id|msg|req|res|call|rs|fc|ws|ctc|cmp|cntr|ig|mcp|trace|span|docker|container|node|event|item|data)/;

function hasKeyPrefix(prefix: string, body: string): boolean {
  if (body.length < 32) return false;
  if (KEY_PREFIX.test(prefix))
    return !prefix.startsWith('pk_live') && !prefix.startsWith('pk_test');
  if (/^(?:[a-z]+[_-]){0,3}(?:key|token|secret)[_-]$/i.test(prefix)) return !!meaningOf(prefix);
  const isLong = body.length === 48 || body.length === 64;
  return isLong && /^[a-z]{2,12}_$/.test(prefix) && !NOT_A_VENDOR.test(prefix);
}

const SECRET = String.raw`(?:(?:api|access|secret|private|license|signing|app|admin|master|encryption|deploy|write)[ _-]?key|(?<![a-z])token(?![a-z])|(?:access|auth|api|bot|refresh)token|secret(?![a-z])|pass(?:word|phrase)|credential)`;
const TELLS = new RegExp(`${SECRET}|sess|key|hook`, 'i');
const SAYS_SECRET = new RegExp(SECRET, 'i');
const ABOUT_IDENTITY =
  /hash|sha\d|\bsha\b|md5|digest|commit|checksum|etag|[a-z]Id\b|(?<![a-z])[iI][dD]s?\b|uuid|trace|public|cache|expect|assert|topic|fingerprint|revision|pinned/i;
const isAboutIdentity = (text: string): boolean =>
  ABOUT_IDENTITY.test(
    text.replace(/(?:app|client|account)_?s?id/gi, '').replace(/([a-z])(Id|ID)/g, '$1 id'),
  );

const LINK_PATH = new RegExp(
  String.raw`(?://\S*/(?:${anyOf('(?:api[_-]?|access[_-]?|auth[_-]?)?(?:key|token) secret (?:web|deploy-?|build_)?hooks? webhook-test ping reset(?:-password)? invite magic(?:-link)? verify')})|//(?:hooks?|webhooks?)\.\S*)/$`,
  'i',
);
const ECHO = /(?:echo|printf)(?: -n| ["']%s["'])? ["']?$/;
const PIPE = /^["']? *(?:\||>)/;
const COMMENT_AFTER = /^["'`]?[,;)]{0,2}\s*(?:#|\/\/|\/\*|--|<!--|<-|←|—|\()\s*(.{0,60})/;
const COMMENT_ABOVE = /(?:^|\n)[^\n\w]{0,12}(?:#|\/\/)([^\n]{0,80})\n[^\n]{0,40}[=:] ?["']?$/;
const VALUE_FIELD = /\b(?:value|val|data|content|default|text|plaintext)["']? ?[:=] ?["']?$/i;
const NAME_FIELD =
  /\b(?:name|type|kind|key|label|title|description|field)["']? ?[:=] ?["']?([\w .-]{3,60})/gi;
const ABOUT_ACCESS = /key|token|secret|auth(?!or)|client|algolia|wallet|signer|accounts|sdk|api\b/i;

interface Place {
  body: string;
  /** Its line up to it, and after it. */
  before: string;
  after: string;
  /** The same with the lines around. */
  above: string;
  below: string;
}

const namesASecret = (text = ''): boolean => SAYS_SECRET.test(text) && !isAboutIdentity(text);

/** `{"type": "api_key", "value": "…"}`, in either order, or a cookie as a browser tool lists it. */
function hasTellingSibling({ before, above, below }: Place): boolean {
  if (!VALUE_FIELD.test(before)) return false;
  const record = `${above.split(/[{}]|\n\s*- /).at(-1)} ${below.split(/[{}]|\n\s*- /, 1)[0]}`;
  return [...record.matchAll(NAME_FIELD)].some(
    ([, name = '']) => namesASecret(name) || /^\w*(?:session|sess_?id|sid)$/i.test(name),
  );
}

const OPENS_CLIENT =
  /\b(?:Git[Hh]ub|\w*Client|\w*A(?:pi|PI)|\w+\.(?:init(?:ialize)?|start|configure|setup|auth(?:enticate|orize)?|login))\(["']$/;

/** As a string of a key's length that is handed to a client. */
const isArgument = ({ body, before, after }: Place): boolean =>
  (OPENS_CLIENT.test(before) && !isUuid(body)) ||
  (/^(?:0x)?(?:\w{32}){1,2}$/.test(body) &&
    /[(,[] ?["']$/.test(before) &&
    ABOUT_ACCESS.test(before + after) &&
    !isAboutIdentity(before + after));

/** The words that lead to a commit's hash, and the paths and branches that may be named after tokens. */
const LEADS_TO_COMMIT =
  /\b(?:in|at|by|from|of|since|on|after|before|until|see)\W{1,3}$|\/|fix|merge|revert|\bhead\b/i;

/** Forty hex digits are mostly a commit, so only the words that lead up to them count. */
const followsTellingWords = ({ body, before }: Place): boolean =>
  body.length === 40 &&
  /[\s"'`=,]$/.test(before) &&
  namesASecret(before.slice(-60)) &&
  !LEADS_TO_COMMIT.test(before);

/** A short label with the value alone below it, as copied from a dashboard, or `key` in an `[auth]` section. */
const LABEL_ABOVE = new RegExp(
  String.raw`(?:^|\n)(?:[\w ]{0,24}${SECRET}(?: below| is| here)?:?(?:\r?\n){1,2}[ \t]{0,12}|\[(?:auth|api|credentials?|secrets?)\]\r?\n(?:\w.{0,80}\n){0,3}key ?= ?["']?)$`,
  'i',
);

/** Stands by itself on a short line that speaks of a secret. A commit's length does not count. */
function isOnTellingLine({ body, before, after }: Place): boolean {
  const line = `${before} ${after}`;
  if (body.length === 40 || line.length > 160 || !/(?:^|[\s"'`=(|,])$/.test(before)) return false;
  if (!/^(?:$|[\s"'`),;|]|\.(?!\w))/.test(after) || !namesASecret(line)) return false;
  // Sessions, tasks and requests have UUIDs, and "token" also means a unit of text.
  return !isUuid(body) || !/session|task|request|thread|agent|job|\buser|tenant/i.test(line);
}

const VARIABLE =
  /(?:^|[\s"'+→:-])([A-Z][A-Z\d]*(?:_[A-Z\d]+)+|(?<=export )[A-Z\d]{3,})(?:=|: )["']?$/;
const NAMES_A_THING =
  /(?:^|_)(?:\w*ID|IDS|SHA\d*|\w*SUM|REV|REF|TAG|VERSION|ROOT|ADDR(?:ESS)?|TX|BLOCK|ACCOUNT|ZONE|DATABASE|DB|PAGE|CONTAINER|IMAGE|BUILD|NAMESPACE|SLOT|TOPIC|ROLE|NONCE)(?:_|$)/;

/** Hex of a key's length in an environment variable is a key, unless the name says what else it is. */
function isInEnvironment({ body, before }: Place): boolean {
  const name = VARIABLE.exec(before.slice(-80))?.[1];
  const hasKeyLength = /^(?:0x)?(?:\w{32}|\w{48}|\w{64})$/.test(body);
  return !!name && hasKeyLength && !NAMES_A_THING.test(name) && !isAboutIdentity(name);
}

const RELATIONS: ((place: Place) => boolean)[] = [
  ({ before }) => LINK_PATH.test(before),
  ({ before, after }) =>
    ECHO.test(before) && PIPE.test(after) && /secret|token|key\b|login|pass/i.test(after),
  ({ before, after }) => !/[@/]$/.test(before) && namesASecret(COMMENT_AFTER.exec(after)?.[1]),
  ({ before, above }) => namesASecret(COMMENT_ABOVE.exec(above)?.[1]) && !isAboutIdentity(before),
  hasTellingSibling,
  isOnTellingLine,
  followsTellingWords,
  ({ above, after }) => /^["']?\s*$/.test(after) && LABEL_ABOVE.test(above),
];

/** Keys of several hex parts, each of which alone would pass for a hash. */
const COMPOUND = new RegExp(
  `(?:${[
    String.raw`[\da-f]{32}-[\da-f]{8}-[\da-f]{8}`,
    String.raw`[\da-f]{32}\.(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}`,
    String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}[:.][\da-f]{32}(?:[\da-f]{8})?`,
    String.raw`[\da-f]{24}:[\da-f]{64}`,
  ].join('|')})(?![\\w-]|\\.\\w)`,
  'y',
);

/** Where such a key ends, if one starts here. */
export const compoundKeyEnd = (text: string, start: number): number => endOf(COMPOUND, text, start);

const REST_OF_LINE = /[^\n]{0,170}/y;
const NEAR = 200;
const GIT_COMMAND = /\bgit (?!config)[^;|&]*$/;

/** Where the secret in a run starts, if the run ends in a hex or UUID body that is one. */
export function hexKeyIn(text: string, start: number, end: number): number | undefined {
  const run = text.slice(Math.max(start, end - NEAR), end);
  const body = BODY.exec(run)?.[0];
  if (!body || !/\d/.test(body) || !/[a-f]/i.test(body) || /0{12}|^0x.{40}$/.test(body))
    return undefined;
  const opens = end - body.length;
  const prefix = run.slice(0, -body.length);
  const isFileName = /^\.[a-z]/.test(text.slice(end, end + 2));
  if (prefix && !prefix.endsWith('/'))
    return !isFileName && hasKeyPrefix(prefix, body) ? start : undefined;
  const above = text.slice(Math.max(0, opens - NEAR), opens);
  const below = text.slice(end, end + NEAR);
  const before = lineBefore(text, opens, NEAR);
  const place = { body, before, after: matchAt(REST_OF_LINE, text, end)?.[0] ?? '', above, below };
  if (body.length === 40 && GIT_COMMAND.test(before)) return undefined;
  if (isArgument(place) || isInEnvironment(place)) return opens;
  if (isFileName || !(TELLS.test(above + below) || /\/\//.test(before))) return undefined;
  // A label of its own, as in `commit: …`, says more than anything farther away.
  if (isAboutIdentity(/[\w-]+\W{1,5}$/.exec(before.slice(-40))?.[0] ?? '')) return undefined;
  return RELATIONS.some((holds) => holds(place)) ? opens : undefined;
}
