import { isSequence, looksRandom, randomness, withoutHex } from '../randomness';
import { anyOf, endOf, type Finding, JUDGED_LENGTH, lineBefore, type Span } from '../rule';
import { decodedText } from '../view';
import { compoundKeyEnd, endsInHex, hexKeyIn } from './hex';
import { isSecretHere } from './judge';
import type { Surroundings } from './surroundings';

export const RANDOM = 'secret';

const RUN = /[\w+/-]*(?:={1,2}(?![\w"'=]{2}))?/y;
/** No token is longer, while images and archives mostly are. */
const MAX_SECRET = 8192;

export const runEnd = (text: string, start: number): number => endOf(RUN, text, start);

/** Ids that APIs give to calls, messages and other objects, and keys that are made to be public. */
export const KNOWN_ID = new RegExp(
  `(?:^[+-]?|[a-z]{3}[_/-]|(?<=^[a-z]{1,2})/|__)${anyOf(`(?:srv|mcp)?toolu tooluse tool msg msgbatch req call resp rs fc
    ws ctc chatcmpl cmpl gen run step asst thread file batch vs conv container session ses sh prt cse
    evt event agent task job user usr org proj team acct cus sub price prod pi pm ch in si seti cs
    txn dpl prj env wrkspc pk phc PR I IC PRR PRRC PRRT PVT PVTI PVTSSF R U`)}[_-](?![\\w-]*_secret_)[\\w-]*/?$`,
);
/** Integrity hashes, ULIDs, CUIDs, content and wallet addresses, images, symbols, public keys. */
const PUBLIC_SHAPE =
  /^[+-]?(?:sha(?:1|256|384|512)-|[0-7][\dA-HJKMNP-TV-Z]{25}$|c[a-z\d]{24}$|Qm\w{44}$|baf[a-z\d]{50,}$|(?:bc|age|npub)1[a-z\d]+$|AAAA[BCE]|iVBORw0|\/9j\/|R0lGOD|_{1,2}Z[NKS\d]|MII[BC]Ij|MIGfMA0|MFkw|MCow)/;
const PUBLIC_NAME =
  anyOf(String.raw`ids?(?:[_-]\d)? uu?id guid (?:request|trace|correlation).?ids?.{0,12} cf.ray sha\d* md5 hash(?:es)? digest integrity checksum
  etag nonce fingerprint thumbprint cursor revision commit public.?key pub.?key publishable.?key
  site.?key idempotency.?key cache.?key (?:page|next|continuation|sync).?token`);
const PUBLIC_FIELD = anyOf(`rev ref version slug name class signature verification challenge state
  address peer boundary mappings encrypted.content ciphertext h1 v list kid x5t n x y`);
/** Tested on text whose camel case has been split. */
const PUBLIC_LABEL = new RegExp(
  String.raw`(?:(?<![a-z])(?:${PUBLIC_NAME}(?:\W{1,6}| is \W?)|${PUBLIC_FIELD}["']? ?[:=]\W{0,4})|base64,|ssh-\w+ |nistp\d+ )$`,
  'i',
);
/** A list of public keys, each after the name of the host that signs with it. */
const PUBLIC_LIST = /public.?keys\W{1,6}(?:\S+= )*[\w-]+\.[\w.-]+:$/i;
const BEFORE_EXTENSION = /\.[a-z][a-z\d]{0,6}\b/y;
const LINK = /(?:\/\/[^\s"'?#<>]*|\w:)$/;
const SECRET_LINK = /hook|\/v\d\/$|\/(?:reset|invite|token|key)/i;

function isPath(text: string, run: string, before: string, end: number): boolean {
  if (before.endsWith('\\') || endOf(BEFORE_EXTENSION, text, end) >= 0) return true;
  if (run.startsWith('/') && /[~.]$/.test(before)) return true;
  const isWord = (piece: string): boolean =>
    /^[A-Z]?[a-z_-]{3,}$/.test(piece) && randomness(piece) < -0.3;
  return run.split('/').slice(0, -1).some(isWord);
}

/** Ids in a link name a thing, unless the link itself is the credential, as a web hook's is. */
function secretInLink(link: string, end: number): Finding | undefined {
  const last = link.slice(link.lastIndexOf('/') + 1);
  const isToken = last.length >= 20 && looksRandom(withoutHex(last)) && !KNOWN_ID.test(last);
  if (!isToken || !SECRET_LINK.test(link.slice(0, -last.length))) return undefined;
  return { start: end - last.length, end, kind: 'webhook' };
}

/** How images, fonts, archives, programs and certificates open in base64. */
const FILE_FORMAT =
  /^[+-]?(?:iVBORw0|\/9j\/|R0lGOD|UklGR|Qk|SUQz|JVBER|UEsDB|H4sI|eJ|KLUv|AGFzbQ|d09G|AAEAAA|T1RUT|AAA[AB]|f0VMR|TVqQ|MII\w{3}CCA)/;

/** A Solana address: base58 of 32 bytes, in a text about such addresses. */
const BASE58_ADDRESS = /^[1-9A-HJ-NP-Za-km-z]{32,44}$/;
const ABOUT_ADDRESSES =
  /solana|mainnet|devnet|program.?id|\bmint\b|pub(?:lic)?_?key|\bwallet|lamport/i;

/** Dolt names its commits with 32 digits of base 32, where git has hex. */
const DOLT_HASH = /^[\da-v]{32}$/;
const DOLT_WITHIN = 2000;

/** `[-AaCcEefhjlMm]` in a usage line. */
const isFlagList = (run: string, before: string): boolean =>
  before.endsWith('[') && /^-[A-Za-z\d]+$/.test(run);

function isRandomName(run: string): boolean {
  const rest = withoutHex(run);
  const longest = rest.split(/[/_-]/).reduce((a, b) => (b.length > a.length ? b : a));
  if (longest.length >= 20 && looksRandom(longest)) return true;
  return rest.length >= 20 && longest.length >= 10 && randomness(rest) >= 0.4;
}

/**
 * Judges a long run that no rule has claimed.
 * `encoded` looks inside base64 that stands for text.
 */
export function judgeRun(
  surroundings: Surroundings,
  { start, end }: Span,
  encoded: () => Finding | undefined,
): Finding | undefined {
  const { text } = surroundings;
  const compound = compoundKeyEnd(text, start);
  if (compound >= 0) return { start, end: compound, kind: 'api-key' };
  const key = endsInHex(text, end) ? hexKeyIn(surroundings, { start, end }) : undefined;
  if (key !== undefined) return { start: key, end, kind: RANDOM };
  // Most runs are paths and identifiers, and end here. A path may still close with a token.
  const closesRandom = randomness(text, end - 20, end) >= 0.3;
  if (!closesRandom && randomness(text, Math.max(start, end - 64), end) < 0.15) return undefined;
  const run = text.slice(start, end);
  const idAt = run.slice(0, JUDGED_LENGTH).search(KNOWN_ID);
  if (idAt === 0 || /^(?:0x)?[\da-f-]*$/i.test(run)) return undefined;
  const opening = decodedText(run.slice(0, 64));
  const inside = opening === undefined ? undefined : encoded();
  if (inside || run.length > MAX_SECRET || /[ \n{]/.test(opening ?? '')) return inside;
  if (PUBLIC_SHAPE.test(run) || isSequence(run)) return undefined;
  // In the middle of a generated key, an id's prefix can stand by chance.
  if (idAt > 0 || !isRandomName(run)) {
    const isSecret =
      text[end] !== '@' &&
      /^[\w+-]*[a-z][\w+-]*=*$/.test(run) &&
      randomness(withoutHex(run)) >= 0.2 &&
      isSecretHere(surroundings, { start, end, look: 'random' });
    return isSecret ? { start, end, kind: RANDOM } : undefined;
  }
  const before = lineBefore(text, start, 120);
  const isLong = run.length > JUDGED_LENGTH;
  if (isLong ? FILE_FORMAT.test(run) : isFlagList(run, before)) return undefined;
  if (
    BASE58_ADDRESS.test(run) &&
    ABOUT_ADDRESSES.test(text.slice(Math.max(0, start - 300), end + 300))
  )
    return undefined;
  if (
    DOLT_HASH.test(run) &&
    /\bdolt (?:log|branch|diff|show|commit)/.test(
      text.slice(Math.max(0, start - DOLT_WITHIN), start),
    )
  )
    return undefined;
  const link = LINK.exec(before)?.[0];
  if (link?.startsWith('//') || (link && run.startsWith('//')))
    return secretInLink(link + run, end);
  // Among symbols of every sort it is part of packed data.
  if (
    (!isLong && isPath(text, run, before, end)) ||
    (/[^\s"'`]{40}$/.test(before) && /[#&!^~][^#&!^~=]*[#!^~]/.test(before.slice(-40)))
  )
    return undefined;
  if (PUBLIC_LABEL.test(before.slice(-40).replace(/([a-z])([A-Z])/g, '$1_$2'))) return undefined;
  if (before.endsWith(':') && PUBLIC_LIST.test(before)) return undefined;
  const diffSign = before === '' && /^[+-]/.test(run) ? 1 : 0;
  return { start: start + diffSign, end, kind: RANDOM };
}
