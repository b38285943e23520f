import { isHex, looksRandom } from './randomness';
import { anyOf, HIDDEN } from './rule';
import { isPlainData, isStandIn, looksLikeCode, looksMadeUp } from './values';
import { withoutPlaceholders } from './view';

export interface Suspicion {
  index: number;
  length: number;
  /** A few words for the person who reviews the text. */
  reason: string;
}

const ID_OR_HASH = /^(?:(?:srv)?toolu|msg|req|call)_|^sha\d+-|^[\da-f]{40}$|^[\da-f-]{36}$/;
const NEAR_SECRET = anyOf('pass(?:word|wd|phrase)? pwd secret token credentials? api.?key login');

/** The reviewer is shown a pattern's last group, or the whole match if it has none. */
const CHECKS: [reason: string, pattern: RegExp, accept?: (value: string) => boolean][] = [
  [
    'Stands near a word for a secret',
    new RegExp(
      String.raw`${NEAR_SECRET}\b[^\n\d]{0,40}?[\s"'=:\x60]([^\s"'\x60,;()]{6,80})(?<=[\d!#%*]\S{0,80})`,
      'gi',
    ),
    (written) => {
      // The stars of "*only*" and "requirements*.txt" would make any word look made up.
      const value = written.replaceAll('*', '');
      return (
        looksMadeUp(value) && !looksLikeCode(value) && !isPlainData(value) && !isStandIn(value)
      );
    },
  ],
  [
    'Looks random',
    /[\w+=-]{16,}/g,
    (value) =>
      !ID_OR_HASH.test(value) &&
      (isHex(value) ? value.length >= 32 : looksRandom(value.replace(/[\da-f]{4,}/g, '0'))),
  ],
  [
    'Internal host name',
    /(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,6}(?:internal|intranet|corp|lan|local|ts\.net|rds\.amazonaws\.com|atlassian\.net|ngrok(?:-free)?\.(?:app|io)|(?:corp|internal)(?:\.[a-z\d-]{1,63}){2})(?![\w(-]|\.\w)/g,
    (value) => !/^(?:env|settings|this|self|host\.docker)\./.test(value),
  ],
  [
    'Private network address',
    /(?<![\w.])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d{1,3}){2}(?!\.?\d)/g,
  ],
  [
    'Cloud account number',
    /arn:aws[\w-]{0,8}:[\w-]{1,40}:[\w-]{0,20}:(\d{12})|\b\d{12}(?=\.dkr\.ecr\.)/g,
  ],
  [
    'Bank account number',
    /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3})?\b|\b[A-Z]{2}\d\d[A-Z\d]{4}\d{10,22}\b/g,
  ],
  [
    'Link that may open a private document',
    /https:\/\/(?:(?:docs|drive|meet)\.google\.com|[\w-]{1,63}\.(?:sharepoint\.com|zoom\.us|slack\.com)|www\.(?:notion\.so|dropbox\.com|figma\.com))\/[^\s"'<>)]{8,400}/g,
  ],
];

/**
 * What still looks secret or internal in redacted text, in order. Many of these are harmless, so
 * they are only shown for review.
 */
export function findSuspicious(text: string): Suspicion[] {
  const readable = withoutPlaceholders(text);
  const found: Suspicion[] = [];
  for (const [reason, pattern, accept] of CHECKS) {
    for (const { 0: whole, 1: value = whole, index } of readable.matchAll(pattern)) {
      if (value.includes(HIDDEN) || accept?.(value) === false) continue;
      found.push({ index: index + whole.length - value.length, length: value.length, reason });
    }
  }
  let read = 0;
  return found
    .sort((a, b) => a.index - b.index || b.length - a.length)
    .filter(({ index, length }) => index >= read && (read = index + length));
}
