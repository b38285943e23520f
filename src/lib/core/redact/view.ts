/* eslint-disable no-control-regex -- terminal codes are the subject here */
import { findPlaceholders } from './placeholder';
import { HIDDEN, matchAt, type Span } from './rule';

/** A colour or cursor code, as the terminal got it or as a program printed it. */
export const TERMINAL_CODE =
  /(?:\x1b|\\{1,8}(?:u001[bB]|x1[bB]|033|e))(?:\[[\d;?]{0,40}[A-Za-z]|\(B)/;

// Any number of backslashes counts as one, which sees through JSON nested to any depth.
// Blank lines count as one line break.
const ESCAPE = new RegExp(
  String.raw`${TERMINAL_CODE.source}|(?:\\n){2,32}|\\{1,16}(?:[nrt"'/]|u00[0-7][\da-fA-F])|&(?:quot|amp|lt|gt|apos|#3[49]|#x2[27]);`,
  'g',
);
const PERCENT = /%(?:25){0,3}[0-7][\da-fA-F]/g;
const MEANINGS = new Map(
  Object.entries({
    n: '\n',
    r: '\r',
    t: '\t',
    quot: '"',
    amp: '&',
    lt: '<',
    gt: '>',
    '#34': '"',
    '#x22': '"',
  }),
);

/** A text with its escapes decoded, which knows where each character came from. */
export class View {
  readonly text: string;
  /** After each escape: the position here, and the position in the source. */
  readonly #here: number[] = [];
  readonly #there: number[] = [];
  /** Where each escape starts in the source. */
  readonly #opens: number[] = [];

  constructor(source: string, escapes: RegExp, decode: (escape: string) => string) {
    let text = '';
    let read = 0;
    for (let match; (match = matchAt(escapes, source, read));) {
      text += source.slice(read, match.index) + decode(match[0]);
      read = match.index + match[0].length;
      this.#here.push(text.length);
      this.#there.push(read);
      this.#opens.push(match.index);
    }
    this.text = read === 0 ? source : text + source.slice(read);
  }

  /** Moves a span of `text` to the source, leaving out terminal codes at its edges. */
  toSource(span: Span): void {
    span.start = this.#range(span.start).start;
    span.end = this.#range(span.end - 1).end;
  }

  /** The stretches of the source within `margin` of an escape. Elsewhere `text` equals the source. */
  aroundEscapes(margin: number): Span[] {
    const spans: Span[] = [];
    this.#opens.forEach((opens, index) => {
      const [last, end] = [spans.at(-1), (this.#there[index] as number) + margin];
      if (last && opens - margin <= last.end) last.end = end;
      else spans.push({ start: Math.max(0, opens - margin), end });
    });
    return spans;
  }

  #range(index: number): Span {
    let low = 0;
    for (let high = this.#here.length; low < high;) {
      const middle = (low + high) >>> 1;
      if ((this.#here[middle] as number) <= index) low = middle + 1;
      else high = middle;
    }
    const start = (this.#there[low - 1] ?? 0) + index - (this.#here[low - 1] ?? 0);
    return { start, end: start === this.#opens[low] ? (this.#there[low] as number) : start + 1 };
  }
}

const fromHex = (escape: string): string => String.fromCharCode(parseInt(escape.slice(-2), 16));

function unescape(escape: string): string {
  if (escape.startsWith('&')) return MEANINGS.get(escape.slice(1, -1)) ?? "'";
  const last = escape.slice(-1);
  if (escape.at(-2) === '\\') return MEANINGS.get(last) ?? last;
  return escape.includes('[') || escape.includes('(') ? '' : fromHex(escape);
}

const mayHaveEscapes = (text: string): boolean =>
  text.includes('\\') || text.includes('\x1b') || text.includes('&');

/** The text without terminal codes, backslash escapes and HTML entities, if it may have any. */
export function unescaped(text: string): View | undefined {
  return mayHaveEscapes(text) ? new View(text, ESCAPE, unescape) : undefined;
}

const HEX_BYTE = String.raw`%(?:25){0,3}`;
const ANY_ESCAPE = new RegExp(
  [
    TERMINAL_CODE.source,
    String.raw`\\{1,16}(?:[nrt]|u[\da-fA-F]{4})|&(?:quot|amp|lt|gt|apos|#3[49]|#x2[27]);`,
    String.raw`${HEX_BYTE}(?:[0-7][\da-fA-F]|[c-eC-E][\da-fA-F](?:${HEX_BYTE}[89abAB][\da-fA-F]){1,2})`,
  ].join('|'),
  'g',
);
const utf8 = new TextDecoder();

function decodeAny(escape: string): string {
  if (escape.startsWith('%')) {
    const bytes = escape.split('%').slice(1);
    return utf8.decode(Uint8Array.from(bytes, (byte) => parseInt(byte.slice(-2), 16))).charAt(0);
  }
  const isUnicode = escape.at(-5) === 'u' && escape.at(-6) === '\\';
  return isUnicode ? String.fromCharCode(parseInt(escape.slice(-4), 16)) : unescape(escape);
}

/** The text with URL encoding and escapes of any script decoded as well, if it has any. */
export function withoutAnyEscapes(text: string): View | undefined {
  if (!mayHaveEscapes(text) && !text.includes('%')) return undefined;
  const view = new View(text, ANY_ESCAPE, decodeAny);
  return view.text.length === text.length ? undefined : view;
}

const BLANK = /\s|$/g;

/** Each word that holds a `%XX`, decoded, with its offset in the text. */
export function percentDecoded(text: string): { offset: number; view: View }[] {
  const words = [];
  if (!text.includes('%')) return [];
  let end = 0;
  for (let match; (match = matchAt(PERCENT, text, end));) {
    let offset = match.index;
    while (offset > end && text.charCodeAt(offset - 1) > 32) offset--;
    end = matchAt(BLANK, text, match.index)?.index ?? text.length;
    words.push({ offset, view: new View(text.slice(offset, end), PERCENT, fromHex) });
  }
  return words;
}

/** The text at the same length, with placeholders blanked so that nothing matches inside one. */
export function withoutPlaceholders(text: string): string {
  let result = '';
  let read = 0;
  for (const { index, length } of findPlaceholders(text)) {
    result += text.slice(read, index) + HIDDEN.repeat(length);
    read = index + length;
  }
  return read === 0 ? text : result + text.slice(read);
}

const BASE64 = /^[\w+/-]{8,}={0,2}$/;

/** What base64 stands for, where that is plain text. */
export function decodedText(encoded: string): string | undefined {
  if (!BASE64.test(encoded)) return undefined;
  const bare = encoded.replaceAll('=', '').replaceAll('-', '+').replaceAll('_', '/');
  const text = atob(bare.length % 4 === 1 ? bare.slice(0, -1) : bare);
  return /[^\t\n\r -~]/.test(text) ? undefined : text;
}
