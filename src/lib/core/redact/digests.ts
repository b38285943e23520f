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
const ENCODED_TEXT =
  /(?<![A-Za-z\d+/])(?:[I-Za-f][C-HS-Xi-nyz0-3][A-Za-z\d+/]{2}){2,100}[A-Za-z\d+/]{0,4}={0,2}(?![A-Za-z\d+/])/g;

/** Finds texts of which it has only digests, at one pass for each window in use. */
export class DigestSearch<Owner> {
  readonly #anchors = new Map<Window, Anchors<Owner>>();

  /** `fits` turns down a place by its surroundings, before any hash is spent on it. */
  constructor(
    private readonly folding: Folding,
    private readonly fits: (text: string, span: Span, owner: Owner) => boolean,
  ) {}

  add(digest: Digest, owner: Owner): void {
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
    return found.concat(this.#findPlain(source));
  }

  #findPlain(text: string): Match<Owner>[] {
    const found: Match<Owner>[] = [];
    const { folding } = this;
    for (const [{ factor, bits }, { filter, wanted }] of this.#anchors) {
      const shift = 32 - bits;
      let hash = 0;
      let previous = SPACE;
      for (let index = 0; index < text.length; index++) {
        const code = folding[text.charCodeAt(index)] as number;
        if (code === 0 || (code === SPACE && previous === SPACE)) continue;
        previous = code;
        hash = (Math.imul(hash, factor) + code) | 0;
        const anchor = Math.imul(hash, MIX) >>> shift;
        if (filter[anchor & 0xffff] === 1) this.#check(text, index + 1, wanted.get(anchor), found);
      }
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
