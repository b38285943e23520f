import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Digest } from '../model/memory';
import { endOf, type Span } from './rule';
import { decodedText, withoutAnyEscapes } from './view';

/**
 * Says which differences do not count: each character code maps to the one that stands for it, or
 * to 0 where it is skipped. A run of spaces counts as one. Stored digests depend on the foldings,
 * the windows and the hashes in this file, so none of them may change.
 */
export type Folding = Uint16Array;
const SPACE = 32;

export function foldingOf(fold: (character: string) => string): Folding {
  return new Uint16Array(0x10000).map((_, code) => fold(String.fromCharCode(code)).charCodeAt(0));
}

export function folded(text: string, folding: Folding): string {
  let result = '';
  let previous = 0;
  for (let index = 0; index < text.length; index++) {
    const code = folding[text.charCodeAt(index)] as number;
    if (code === 0 || (code === SPACE && previous === SPACE)) continue;
    result += String.fromCharCode((previous = code));
  }
  return result;
}

/**
 * A search keeps a rolling hash of the last `width` characters: `factor` shifts older ones out of
 * its 32 bits. An anchor keeps only `bits` of that hash, far fewer than the characters hold, so it
 * fits a great many endings and does not tell which one the text has.
 */
const WINDOWS = [
  { width: 32, factor: 2, bits: 24 },
  { width: 16, factor: 4, bits: 18 },
  { width: 8, factor: 16, bits: 14 },
  { width: 4, factor: 256, bits: 12 },
  { width: 2, factor: 65_536, bits: 8 },
  { width: 0, factor: 0, bits: 6 },
];
type Window = (typeof WINDOWS)[number];
const MIX = 0x9e3779b1;

const windowFor = (length: number): Window =>
  WINDOWS.find(({ width }) => length >= width) as Window;

export const newKey = (): string => bytesToHex(randomBytes(12));

export const tagOf = (key: string, text: string): string =>
  bytesToHex(sha256(utf8ToBytes(key + text)).subarray(0, 8));

/** `text` is folded already. */
export function digestOf(key: string, text: string): Digest {
  const { factor, bits } = windowFor(text.length);
  let hash = 0;
  for (let index = 0; index < text.length; index++)
    hash = (Math.imul(hash, factor) + text.charCodeAt(index)) | 0;
  const anchor = Math.imul(hash, MIX) >>> (32 - bits);
  return { key, tag: tagOf(key, text), length: text.length, anchor };
}

export interface Match<Owner> extends Span {
  owner: Owner;
  /** The folded text that matched. */
  value: string;
}

interface Anchors<Owner> {
  window: Window;
  /** Set at the low 16 bits of each anchor, which is quicker to ask than the map. */
  filter: Uint8Array;
  wanted: Map<number, [Digest, Owner][]>;
}

/** Base64 of printable text, whose groups of four open with only some of the letters. */
const GROUP = ['[I-Za-f]', '[C-HS-Xi-nyz0-3]', String.raw`[A-Za-z\d+/]`, String.raw`[A-Za-z\d+/]`];
const ENCODED_TEXT = new RegExp(
  String.raw`(?<![A-Za-z\d+/])(?:${GROUP.join('')}){2,100}[A-Za-z\d+/]{0,4}={0,2}(?![A-Za-z\d+/])`,
  'y',
);
/** What opens such base64, a character at a time: a break, then two groups. */
const OPENING = [String.raw`[^A-Za-z\d+/]`, ...GROUP, ...GROUP].map((set) => new RegExp(set));
/** For each character, a bit for every place in `OPENING` where it may stand. */
const PLACES = new Uint16Array(0x10000).fill(1);
for (let code = 0; code < 128; code++) {
  const character = String.fromCharCode(code);
  PLACES[code] = OPENING.reduce((bits, set, place) => bits | (+set.test(character) << place), 0);
}
const OPENED = 1 << (OPENING.length - 1);

/**
 * Where an anchor of one window ends, each place with its anchor. With a word list this reads every character of an import, so
 * it holds few enough numbers to stay in the processor's registers.
 */
function anchorsIn(
  text: string,
  span: Span,
  folding: Folding,
  anchors: Anchors<unknown>,
): [number, number][] {
  const passed: [number, number][] = [];
  const { filter } = anchors;
  const factor = anchors.window.factor | 0;
  const shift = (32 - anchors.window.bits) | 0;
  const end = span.end | 0;
  let hash = 0;
  let previous = SPACE;
  for (let index = span.start | 0; index < end; index++) {
    const code = folding[text.charCodeAt(index)] as number;
    // One test for two spaces, since the processor would guess a test for one wrong at every word.
    if (code === 0 || ((code ^ SPACE) | (previous ^ SPACE)) === 0) continue;
    previous = code;
    hash = (Math.imul(hash, factor) + code) | 0;
    const anchor = Math.imul(hash, MIX) >>> shift;
    if (filter[anchor & 0xffff] === 1) passed.push([index + 1, anchor | 0]);
  }
  return passed;
}

/** Where base64 of printable text may start. */
function openingsIn(text: string): number[] {
  const starts: number[] = [];
  let opening = 1;
  for (let index = 0; index < text.length; index++) {
    opening = ((opening << 1) | 1) & (PLACES[text.charCodeAt(index)] as number);
    if (opening >= OPENED) starts.push(index + 1 - 2 * GROUP.length);
  }
  return starts;
}

/** Room for the blanks and marks inside a match, which folding skips. */
const MARGIN = 128;

/** Finds texts of which it has only digests, in time that does not grow with their number. */
export class DigestSearch<Owner> {
  readonly #anchors = new Map<Window, Anchors<Owner>>();
  #longest = 0;
  #shortest = Infinity;

  /** `fits` turns down a place by its surroundings, before any hash is spent on it. */
  constructor(
    private readonly folding: Folding,
    private readonly fits: (text: string, span: Span, owner: Owner) => boolean,
  ) {}

  add(digest: Digest, owner: Owner): void {
    this.#longest = Math.max(this.#longest, digest.length);
    this.#shortest = Math.min(this.#shortest, digest.length);
    const window = windowFor(digest.length);
    const anchors = this.#anchors.get(window) ?? {
      window,
      filter: new Uint8Array(0x10000),
      wanted: new Map<number, [Digest, Owner][]>(),
    };
    this.#anchors.set(window, anchors);
    anchors.filter[digest.anchor & 0xffff] = 1;
    const sharing = anchors.wanted.get(digest.anchor) ?? [];
    sharing.push([digest, owner]);
    anchors.wanted.set(digest.anchor, sharing);
  }

  /**
   * The text is decoded rather than the value encoded: a digest for each of a value's spellings
   * would give away more of it with every anchor. Matches may overlap.
   */
  find(source: string): Match<Owner>[] {
    const found: Match<Owner>[] = [];
    if (source.length < this.#shortest) return found;
    const view = withoutAnyEscapes(source);
    this.#search(view?.text ?? source, found, { decodes: true });
    if (!view) return found;
    for (const match of found) view.toSource(match);
    // Decoding can also break a value, as it does `northwind` in `C:\northwind`.
    for (const part of view.aroundEscapes(MARGIN + 4 * this.#longest))
      this.#search(source, found, { part });
    return found;
  }

  #search(text: string, found: Match<Owner>[], how: { part?: Span; decodes?: true } = {}): void {
    const { start = 0, end = Infinity } = how.part ?? {};
    const span = { start, end: Math.min(end, text.length) };
    for (const anchors of this.#anchors.values()) {
      const passed = anchorsIn(text, span, this.folding, anchors);
      for (const [at, anchor] of passed)
        this.#check(text, at, anchors.wanted.get(anchor) ?? [], found);
    }
    if (how.decodes) for (const opens of openingsIn(text)) this.#checkEncoded(text, opens, found);
  }

  #checkEncoded(text: string, start: number, found: Match<Owner>[]): void {
    const end = endOf(ENCODED_TEXT, text, start);
    const decoded = end < 0 ? undefined : decodedText(text.slice(start, end));
    const inside: Match<Owner>[] = [];
    if (decoded) this.#search(decoded, inside);
    if (inside[0]) found.push({ ...inside[0], start, end });
  }

  #check(text: string, end: number, wanted: [Digest, Owner][], found: Match<Owner>[]): void {
    for (const [{ key, tag, length }, owner] of wanted) {
      const span = { start: this.#startOf(text, end, length), end };
      if (span.start < 0 || !this.fits(text, span, owner)) continue;
      const value = folded(text.slice(span.start, end), this.folding);
      if (tagOf(key, value) === tag) found.push({ ...span, owner, value });
    }
  }

  /** Where the `length` folded characters before `end` start, or -1. */
  #startOf(text: string, end: number, length: number): number {
    let previous = 0;
    for (let index = end - 1; index >= 0 && length <= end; index--) {
      const code = this.folding[text.charCodeAt(index)] as number;
      if (code === 0 || (code === SPACE && previous === SPACE)) continue;
      previous = code;
      if (--length === 0) return index;
    }
    return -1;
  }
}
