import { isSequence, looksRandom, randomness } from '../randomness';
import { anyOf, endOf, type Finding, lineBefore } from '../rule';
import { decodedText } from '../view';

export const RANDOM = 'secret';

const RUN = /[\w+/-]*(?:={1,2}(?![\w"'=]{2}))?/y;
/** Longer runs are images, fonts and archives. Keys of that size are found by their place. */
const MAX_SECRET = 400;

export const runEnd = (text: string, start: number): number => endOf(RUN, text, start);

/** Ids that APIs give to calls, messages and other objects, and keys that are made to be public. */
const KNOWN_ID = new RegExp(
  `(?:^|[_/+-])${anyOf(String.raw`(?:srv|mcp)?toolu tooluse tool msg msgbatch req call resp rs fc ws ctc
    chatcmpl cmpl gen run step asst thread file batch vs conv container session ses prt cse evt event
    agent task job user usr org proj team acct cus sub price prod pi pm ch in si seti cs txn dpl prj
    env wrkspc pk phc sha1 sha256 sha384 sha512 i ami PR I IC PRR PRRC PRRT R U`)}[_-][\\w-]*$`,
);
const PUBLIC_SHAPE =
  /^(?:sha(?:1|256|384|512)-|[0-7][\dA-HJKMNP-TV-Z]{25}$|c[a-z\d]{24}$|Qm\w{44}$|baf[a-z\d]{50,}$|(?:bc|age|npub)1[a-z\d]+$|AAAA[BCE]|iVBORw0|\/9j\/|R0lGOD|_Z[NKS\d]|MII[BC]Ij|MFkw|MCow)/;
const AFTER_PUBLIC_LABEL = new RegExp(
  `(?:${anyOf(String.raw`ids? uid uuid guid sha\d* md5 hash digest integrity checksum sum etag nonce
    fingerprint thumbprint cursor revision rev ref commit version slug name class(?:name)? for
    public[\w-]{0,4}key pub_?key publishable_?key site_?key idempotency[_-]key cache[_-]?key
    (?:page|next|continuation|sync)_?token signature verification challenge state address
    boundary mappings encrypted_content ciphertext h1 v list kid x5t n x y`).replace(
    '(?:',
    '(?:(?<![a-z])|(?=[A-Z]))(?:',
  )}["'\`]?\\]?\\s{0,3}[:=(]?\\s{0,3}\\[?["'\`]?|base64,|ssh-\\w+ |nistp\\d+ )$`,
  'i',
);
const CAMEL_ID_LABEL =
  /[a-z](?:Ids?|IDs?|Hash|Digest|Signature|Cursor|Name)["']?\s{0,3}[:=]\s{0,3}["']?$/;
const BEFORE_EXTENSION = /\.[a-z][a-z\d]{0,6}\b/y;
const HEX_PIECES = /\b(?:0x)?[\da-f]{4,}\b|\b[\dA-F]{4,}\b/g;
const SECRET_URL = /hook|\/v\d\/?$|\/(?:reset|invite|token|key|bot)/i;

/** Ids in a path or a link name a thing. A web hook's link is the exception. */
function isPathOrLink(text: string, run: string, before: string, end: number): boolean {
  const link = /\w:\/\/[^\s"'?#<>]*$|\w:$/.exec(before)?.[0];
  if (link !== undefined && (link.length > 2 || run.startsWith('//'))) return true;
  if (/[\\~]$|[\w/]\.$|^\.$/.test(before.slice(-2)) && /^\/|\\$/.test(run[0] + before.slice(-1)))
    return true;
  if (before.endsWith('\\') || endOf(BEFORE_EXTENSION, text, end) >= 0) return true;
  return (
    /(?:^|\/)(?:[a-z][a-z_-]{2,}|Users)\//.test(run) &&
    run.split('/').some((piece) => piece.length >= 3 && randomness(piece) < -0.5)
  );
}

/** The last piece of a link, where the link itself is the credential. */
function secretInLink(run: string, before: string, end: number): Finding | undefined {
  const last = run.slice(run.lastIndexOf('/') + 1);
  const path = (/\/\/\S*$/.exec(before)?.[0] ?? '') + run.slice(0, -last.length);
  const isSecret =
    path.startsWith('//') && last.length >= 20 && SECRET_URL.test(path) && looksRandom(last);
  return isSecret && !KNOWN_ID.test(last)
    ? { start: end - last.length, end, kind: 'webhook' }
    : undefined;
}

/**
 * Judges a long run that nothing around it explains. Hex and UUIDs are left alone here, because
 * they are nearly always hashes and ids. `encoded` looks inside base64 that stands for text.
 */
export function judgeRun(
  text: string,
  start: number,
  end: number,
  encoded: () => Finding | undefined,
): Finding | undefined {
  // Most runs are paths and identifiers, and end here. A path may still close with a token.
  const isRandom = randomness(text, Math.max(start, end - 64), end) >= 0.2;
  if (!isRandom && randomness(text, end - 20, end) < 0.3) return undefined;
  const run = text.slice(start, end);
  if (/^[\da-f-]*$/.test(run)) return undefined;
  if (decodedText(run.slice(0, 64)) !== undefined) {
    const inside = encoded();
    if (inside || /[ \n{]/.test(decodedText(run.slice(0, 64)) ?? '')) return inside;
  }
  if (run.length > MAX_SECRET) return undefined;
  const before = lineBefore(text, start, 120);
  if (isPathOrLink(text, run, before, end)) return secretInLink(run, before, end);
  if (KNOWN_ID.test(run) || PUBLIC_SHAPE.test(run) || isSequence(run)) return undefined;
  const label = before.slice(-40);
  if (AFTER_PUBLIC_LABEL.test(label) || CAMEL_ID_LABEL.test(label)) return undefined;
  const rest = run
    .replaceAll('_', '-')
    .replace(HEX_PIECES, '')
    .replace(/^[-+]+|[-=]+$/g, '');
  const pieces = rest.split(/[/-]/);
  const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a));
  const isSecret =
    longest.length >= 20
      ? looksRandom(longest)
      : rest.length >= 20 && longest.length >= 10 && randomness(rest) >= 0.4;
  const diffSign = before === '' && /^[+-]/.test(run) ? 1 : 0;
  return isSecret ? { start: start + diffSign, end, kind: RANDOM } : undefined;
}
