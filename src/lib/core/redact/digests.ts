import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Digest } from '../model/memory';
import type { Span } from './rule';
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
  /** Set at the low 16 bits of each anchor, which is quicker to ask than the map. */
  filter: Uint8Array;
  wanted: Map<number, [Digest, Owner][]>;
}

/** Base64 of printable text, whose groups of four open with only some of the letters. */
const GROUP = String.raw`[I-Za-f][C-HS-Xi-nyz0-3][A-Za-z\d+/]{2}`;
// The search is faster when it looks behind only after two groups have matched.
const ENCODED_TEXT = new RegExp(
  String.raw`${GROUP}${GROUP}(?<![A-Za-z\d+/].{8})(?:${GROUP}){0,98}[A-Za-z\d+/]{0,4}={0,2}(?![A-Za-z\d+/])`,
  'g',
);

/** A text is folded once, a block at a time, and every window then reads that block. */
const BLOCK = 8192;
/** The end of the block before stands at the start, since the widest window reaches back into it. */
const CARRIED = 32;
const codes = new Uint16Array(CARRIED + BLOCK + 1);
/** Where each of `codes` ends in the text. */
const ends = new Int32Array(codes.length);

/** Fills `codes` and `ends`, and gives how many there are. */
function foldBlock(text: string, from: number, to: number, folding: Folding): number {
  let count = CARRIED;
  let afterSpace = +((codes[CARRIED - 1] || SPACE) === SPACE);
  for (let index = from; index < to; index++) {
    const code = folding[text.charCodeAt(index)] as number;
    if (code === 0) continue;
    codes[count] = code;
    ends[count] = index + 1;
    // Arithmetic stands in for a test, which the processor would guess wrong at every word's end.
    const isSpace = ((code ^ SPACE) - 1) >>> 31;
    count += 1 - (isSpace & afterSpace);
    afterSpace = isSpace;
  }
  return count;
}

/** The places in `codes` whose anchor passes the filter, each with that anchor. */
function anchorsInBlock(
  count: number,
  { factor, bits }: Window,
  filter: Uint8Array,
): [number, number][] {
  const passed: [number, number][] = [];
  const shift = 32 - bits;
  let hash = 0;
  for (let at = 0; at < CARRIED; at++) hash = (Math.imul(hash, factor) + (codes[at] as number)) | 0;
  for (let at = CARRIED; at < count; at++) {
    hash = (Math.imul(hash, factor) + (codes[at] as number)) | 0;
    const anchor = Math.imul(hash, MIX) >>> shift;
    if (filter[anchor & 0xffff] === 1) passed.push([at, anchor]);
  }
  return passed;
}

/** Room for the blanks and marks inside a match, which folding skips. */
const MARGIN = 128;

/** Finds texts of which it has only digests, in time that does not grow with their number. */
export class DigestSearch<Owner> {
  readonly #anchors = new Map<Window, Anchors<Owner>>();
  #longest = 0;

  /** `fits` turns down a place by its surroundings, before any hash is spent on it. */
  constructor(
    private readonly folding: Folding,
    private readonly fits: (text: string, span: Span, owner: Owner) => boolean,
  ) {}

  add(digest: Digest, owner: Owner): void {
    this.#longest = Math.max(this.#longest, digest.length);
    const window = windowFor(digest.length);
    const anchors = this.#anchors.get(window) ?? {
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
    const view = withoutAnyEscapes(source);
    const found = view ? this.#findPlain(view.text) : [];
    for (const { 0: run, index } of (view?.text ?? source).matchAll(ENCODED_TEXT)) {
      const [inside] = this.#findPlain(decodedText(run) ?? '');
      if (inside) found.push({ ...inside, start: index, end: index + run.length });
    }
    if (view) for (const match of found) view.toSource(match);
    // Decoding can also break a value, as it does `northwind` in `C:\northwind`.
    const margin = MARGIN + 4 * this.#longest;
    for (const part of view?.aroundEscapes(margin) ?? [{ start: 0, end: source.length }])
      this.#findPlain(source, part, found);
    return found;
  }

  #findPlain(
    text: string,
    { start, end }: Span = { start: 0, end: text.length },
    found: Match<Owner>[] = [],
  ): Match<Owner>[] {
    codes.fill(0, 0, CARRIED);
    for (let from = start; from < end; from += BLOCK) {
      const count = foldBlock(text, from, Math.min(from + BLOCK, end, text.length), this.folding);
      for (const [window, { filter, wanted }] of this.#anchors) {
        for (const [at, anchor] of anchorsInBlock(count, window, filter))
          this.#check(text, ends[at] as number, wanted.get(anchor), found);
      }
      codes.copyWithin(0, count - CARRIED, count);
    }
    return found;
  }

  #check(text: string, end: number, wanted: [Digest, Owner][] = [], found: Match<Owner>[]): void {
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
