import { escapeRegExp } from '../text/pattern';
import { endOf, isAlphanumeric, matchAt, type Span } from './rule';
import { TERMINAL_CODE } from './view';

/** Shorter values turn up by chance, so they go only where a rule finds them. */
export const MIN_KNOWN = 6;
const LONG = 18;
/** No link, header or command line carries a longer value. */
const LONGEST_ENCODED = 65_536;
const GRAM = 4;
const FILTER_BITS = 18;
/** For up to this many strings, one regular expression is quicker than the index below. */
const FEW = 24;

interface Spelling<T> {
  owner: T;
  /** How many values were known before this one. */
  ordinal: number;
  /** This spelling of the value occurs only in our stored JSON. */
  storedOnly: boolean;
}

type Visit<T> = (spelling: Spelling<T>, start: number, end: number) => boolean;

const pairAt = (text: string, index: number): number =>
  ((text.charCodeAt(index) & 127) << 7) | (text.charCodeAt(index + 1) & 127);

function gramAt(text: string, index: number): number {
  const low = text.charCodeAt(index) | (text.charCodeAt(index + 1) << 8);
  const high = text.charCodeAt(index + 2) | (text.charCodeAt(index + 3) << 8);
  return Math.imul(low ^ (high << 16), 0x9e3779b1) >>> (32 - FILTER_BITS);
}

/**
 * Finds any of thousands of strings by probing only every few characters. It indexes their last
 * `width` characters, because tokens of one provider all start alike.
 */
class TailIndex<T> {
  /** By the hash of four characters: at which offsets of some tail they stand, a bit for each. */
  #offsets?: Uint16Array;
  /** The first two characters of each of those four, which turns most probes away sooner. */
  readonly #pairs = new Uint8Array(1 << 14);
  #anyTail?: RegExp;
  readonly #lengthsByTail = new Map<string, number[]>();
  readonly #spellings = new Map<string, Spelling<T>>();
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
  }

  add(text: string, spelling: Spelling<T>): void {
    if (this.#spellings.get(text)?.storedOnly === false) return;
    this.#spellings.set(text, spelling);
    const tail = text.slice(-this.#width);
    const lengths = this.#lengthsByTail.get(tail) ?? [];
    if (!lengths.includes(text.length)) lengths.push(text.length);
    this.#lengthsByTail.set(tail, lengths);
    this.#anyTail = undefined;
    const offsets = (this.#offsets ??= new Uint16Array(1 << FILTER_BITS));
    for (let offset = 0; offset + GRAM <= tail.length; offset++) {
      this.#pairs[pairAt(tail, offset)] = 1;
      const gram = gramAt(tail, offset);
      offsets[gram] = (offsets[gram] as number) | (1 << offset);
    }
  }

  /** Stops, and returns true, as soon as `visit` does. */
  some(text: string, visit: Visit<T>): boolean {
    const offsets = this.#offsets;
    if (!offsets) return false;
    if (this.#lengthsByTail.size <= FEW) return this.#someOfFew(text, visit);
    const step = this.#width - GRAM + 1;
    const pairs = this.#pairs;
    const last = text.length - GRAM;
    for (let index = step - 1; index <= last; index += step) {
      if (pairs[pairAt(text, index)] === 0) continue;
      for (let bits = offsets[gramAt(text, index)] as number; bits !== 0; bits &= bits - 1) {
        const start = index - (31 - Math.clz32(bits & -bits));
        // Reading past the end even once would make the engine compile this loop for the slow case.
        if (start + this.#width > text.length) continue;
        const opens = (offsets[gramAt(text, start)] as number) & 1;
        const closes = ((offsets[gramAt(text, start + step - 1)] as number) >> (step - 1)) & 1;
        if (opens && closes && this.#endingAt(text, start + this.#width, visit)) return true;
      }
    }
    return false;
  }

  #someOfFew(text: string, visit: Visit<T>): boolean {
    this.#anyTail ??= new RegExp([...this.#lengthsByTail.keys()].map(escapeRegExp).join('|'), 'g');
    for (
      let match, from = 0;
      (match = matchAt(this.#anyTail, text, from));
      from = match.index + 1
    ) {
      if (this.#endingAt(text, match.index + this.#width, visit)) return true;
    }
    return false;
  }

  #endingAt(text: string, end: number, visit: Visit<T>): boolean {
    for (const length of this.#lengthsByTail.get(text.slice(end - this.#width, end)) ?? []) {
      const spelling = length <= end && this.#spellings.get(text.slice(end - length, end));
      if (spelling && visit(spelling, end - length, end)) return true;
    }
    return false;
  }
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const percent = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The ways in which programs write a value out again. */
function spellingsOf(value: string): Set<string> {
  const spellings = new Set([value]);
  if (/^[ -~]{8,200}$/.test(value)) spellings.add(btoa(value).replaceAll('=', ''));
  if (/^[\w.-]*$/.test(value)) return spellings;
  if (value.length > LONGEST_ENCODED) return spellings.add(inJson(value));
  const url = encodeURIComponent(value.toWellFormed());
  for (const encoded of [
    url,
    url.replace(/[!'()*~]/g, percent),
    url.replace(/[!'()*]/g, percent),
  ]) {
    spellings.add(encoded).add(encoded.replaceAll('%', '%25'));
    spellings.add(encoded.replaceAll('%20', '+')).add(encoded.replaceAll('%2F', '/'));
    spellings.add(encoded.replace(/%../g, (escape) => escape.toLowerCase()));
  }
  const json = inJson(value);
  const unicode = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return spellings
    .add(json)
    .add(inJson(json))
    .add(json.replaceAll('/', '\\/'))
    .add(json.replace(/[^ -~]/g, unicode))
    .add(json.replace(/[<>&]/g, unicode))
    .add(value.replace(/[!$&`]/g, '\\$&'))
    .add(value.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character));
}

const AFTER_ESCAPE = /(?<=\\[nrt]|%[\dA-Fa-f]{2}|\[[\d;]{0,20}[mK])/y;
const TERMINAL_CODES = new RegExp(TERMINAL_CODE, 'g');

/** A short value or a number inside a longer word is a coincidence. */
export function isCoincidence(text: string, start: number, end: number): boolean {
  const joinsBefore =
    isAlphanumeric(text.charCodeAt(start - 1)) && endOf(AFTER_ESCAPE, text, start) < 0;
  if (!joinsBefore && !isAlphanumeric(text.charCodeAt(end))) return false;
  return end - start < 8 || (end - start < LONG && /^[\da-f]+$/.test(text.slice(start, end)));
}

/** The values found so far, each with what it belongs to. They live in memory only. */
export class KnownValues<T> {
  readonly #values = new Set<string>();
  readonly #short = new TailIndex<T>(MIN_KNOWN);
  readonly #long = new TailIndex<T>(LONG);

  get size(): number {
    return this.#values.size;
  }

  has(value: string): boolean {
    return this.#values.has(value);
  }

  add(value: string, owner: T): void {
    if (this.#values.has(value)) return;
    const ordinal = this.#values.size;
    this.#values.add(value);
    for (const spelling of spellingsOf(value)) {
      this.#index(spelling).add(spelling, { owner, ordinal, storedOnly: false });
      const stored = inJson(spelling);
      this.#index(stored).add(stored, { owner, ordinal, storedOnly: true });
    }
  }

  find(text: string): (Span & { owner: T })[] {
    const found: (Span & { owner: T })[] = [];
    this.#some(text, ({ owner, storedOnly }, start, end) => {
      if (!storedOnly && !isCoincidence(text, start, end)) found.push({ start, end, owner });
      return false;
    });
    return found;
  }

  /** Whether JSON holds a value that was added after the first `since`. */
  inJson(json: string, since: number): boolean {
    if (since >= this.size) return false;
    const isNew: Visit<T> = ({ ordinal }) => ordinal >= since;
    if (this.#some(json, isNew)) return true;
    return json.includes('\\u001b') && this.#some(json.replace(TERMINAL_CODES, ''), isNew);
  }

  #some(text: string, visit: Visit<T>): boolean {
    return this.#long.some(text, visit) || this.#short.some(text, visit);
  }

  #index(spelling: string): TailIndex<T> {
    return spelling.length < LONG ? this.#short : this.#long;
  }
}
