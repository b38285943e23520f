/** The start of a text, never cut inside a surrogate pair, with an ellipsis where it was cut. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text
    .slice(0, limit - 1)
    .replace(/[\uD800-\uDBFF]$/, '')
    .trimEnd()}…`;
}

// eslint-disable-next-line no-control-regex -- terminal escapes are control characters
const TERMINAL_CODE = /\x1b\[[0-9;?]{0,40}[A-Za-z]/g;

export const stripTerminalCodes = (text: string): string =>
  text.includes('\x1b') ? text.replace(TERMINAL_CODE, '') : text;

/** Direction overrides would reorder the text around a label. */
const INVISIBLE = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;
/** Any white space but a single space, which is most of it and needs no replacing. */
const ODD_SPACE = /[^\S ]\s*| \s+/g;

/** A text as one short line, for a label. */
export function oneLine(text: string, limit: number): string {
  const start = text.trimStart().slice(0, limit * 3);
  return shorten(
    stripTerminalCodes(start).replace(ODD_SPACE, ' ').replace(INVISIBLE, '').trim(),
    limit,
  );
}

const CUT_WORD = /(?<![\w.@+%/\\-])[\w.@+%/\\-]{1,80}…/g;
/** Nothing is shortened to less than this, so an earlier ellipsis is the writer's own. */
const SHORTEST_CUT = 20;

/** Labels are shortened before personal data is masked, and no rule knows half an address. */
export const withoutCutWord = (text: string): string =>
  text.replace(CUT_WORD, (word, start: number) =>
    start + word.length < SHORTEST_CUT ? word : '…',
  );
