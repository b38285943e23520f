import { KnownValues, MIN_KNOWN } from './known';
import { Naming } from './naming';
import { findPersonal, UserNames } from './personal';
import { placeholder, reserveNumbers } from './placeholder';
import type { Finding, Span } from './rule';
import { findUnderName } from './rules/assignments';
import { findSecrets } from './search';
import { isDistinctive } from './values';
import { decodedText, unescaped, withoutPlaceholders } from './view';
import { mapText } from './walk';
import { wordFinder } from './words';

declare const brand: unique symbol;

/** Has passed the redactor. Only this module makes it, and storage accepts nothing else. */
export type Redacted<T> = T & { readonly [brand]: true };

/** Raise it when the rules catch more, so that stored sessions can be redacted again. */
export const RULES_VERSION = 1;

export interface RedactorOptions {
  /** The user's own words to remove, in any case. */
  words?: string[];
  /** Words that also go where a program has escaped, encoded or coloured them. */
  values?: string[];
  maskPersonal?: boolean;
  /** The highest placeholder number of each kind that the stored session already uses. */
  numbers?: Record<string, number>;
}

/** One removed value. It gets its number when it is first replaced. */
interface Secret {
  kind: string;
  placeholder?: string;
}

type Hit = Span & { owner: Secret };

/** Removing one value can expose the next. Real text settles in two rounds. */
const MAX_ROUNDS = 6;

/** Redacts one session. The values that it finds stay in this object and are never stored. */
export class Redactor {
  readonly #secrets = new Map<string, Secret>();
  readonly #known = new KnownValues<Secret>();
  readonly #naming = new Naming();
  readonly #numbers: Map<string, number>;
  readonly #findWords: ReturnType<typeof wordFinder>;
  readonly #userNames: UserNames | undefined;

  constructor({
    words = [],
    values = [],
    maskPersonal = false,
    numbers = {},
  }: RedactorOptions = {}) {
    this.#numbers = new Map(Object.entries(numbers));
    this.#findWords = wordFinder(words);
    this.#userNames = maskPersonal ? new UserNames() : undefined;
    for (const value of values.filter(({ length }) => length >= MIN_KNOWN))
      this.#known.add(value, this.#secretOf(`word\0${value.toLowerCase()}`, 'word'));
  }

  /** How many values are known. It only grows. */
  get learned(): number {
    return this.#known.size + (this.#userNames?.size ?? 0);
  }

  get numbers(): Record<string, number> {
    return Object.fromEntries(this.#numbers);
  }

  /** Replaces the secrets in a text and all known values. `name` is the field it stood under. */
  text(text: string, name?: string): Redacted<string> {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const next = this.#round(text, name);
      if (next === text) break;
      text = next;
    }
    return text as Redacted<string>;
  }

  /** Redacts every text in JSON-like data. What does not change is not copied. */
  deep<T>(value: T): Redacted<T> {
    const learned = this.learned;
    // A call holds the same text up to three times. Lengths make cheaper keys than texts do.
    const last = new Map<number, [string, string]>();
    const result = mapText(value, (text, field, owner) => {
      const name = this.#naming.of(text, field, owner);
      const seen = last.get(text.length);
      if (seen?.[0] === text && !findUnderName(text, name)) return seen[1];
      const redacted = this.text(text, name);
      last.set(text.length, [text, redacted]);
      return redacted;
    });
    return this.learned > learned ? this.scrub(result) : (result as Redacted<T>);
  }

  /** Whether serialized data may hold a value that was learned after the count `since`. */
  holdsLearned(json: string, since: number): boolean {
    if (since >= this.learned) return false;
    const names = this.#userNames;
    // `since` counts names too, so without knowing how many, more values may be new.
    return this.#known.inJson(json, since - (names?.size ?? 0)) || (names?.anyIn(json) ?? false);
  }

  /** Replaces known values only, in data that has been redacted before. */
  scrub<T>(value: T): Redacted<T> {
    return mapText(value, (text) => {
      const readable = withoutPlaceholders(text);
      return this.#replace(text, this.#knownIn(readable, []));
    }) as Redacted<T>;
  }

  #round(text: string, name: string | undefined): string {
    const readable = withoutPlaceholders(text);
    // A pasted brief brings placeholders of its own.
    if (readable !== text) reserveNumbers(this.#numbers, text);
    const found = findSecrets(readable);
    const named = findUnderName(readable, name);
    if (named) found.push(named);
    const hits = found.map((finding) => this.#learn(finding, readable));
    if (this.#userNames) this.#addHits(hits, findPersonal(readable, this.#userNames), readable);
    if (this.#findWords) this.#addHits(hits, this.#findWords(readable), readable);
    return this.#replace(text, this.#knownIn(readable, hits));
  }

  #secretOf(value: string, kind: string): Secret {
    let secret = this.#secrets.get(value);
    if (!secret) this.#secrets.set(value, (secret = { kind }));
    return secret;
  }

  #learn({ start, end, kind, value, parts = [] }: Finding, text: string): Hit {
    const written = text.slice(start, end);
    value ??= written;
    const isNew = !this.#secrets.has(value);
    const owner = this.#secretOf(value, kind);
    if (isNew || written !== value || parts.length > 0) {
      // Base64 in a manifest or a Basic header stands for a secret that is used in the clear.
      const decoded = decodedText(value)?.trim() ?? '';
      const password = /^[\w.@-]*:(.+)$/.exec(decoded)?.[1] ?? '';
      for (const form of [value, decoded, password, ...parts]) {
        if (isDistinctive(form)) this.#known.add(form, owner);
      }
      if (isDistinctive(value)) this.#known.add(written, owner);
    }
    return { start, end, owner };
  }

  #addHits(hits: Hit[], found: Finding[], text: string): void {
    for (const { start, end, kind, value = text.slice(start, end) } of found) {
      hits.push({ start, end, owner: this.#secretOf(`${kind}\0${value}`, kind) });
    }
  }

  #knownIn(text: string, hits: Hit[]): Hit[] {
    if (this.#userNames) this.#addHits(hits, this.#userNames.find(text), text);
    if (this.#known.size === 0) return hits;
    for (const hit of this.#known.find(text)) hits.push(hit);
    // A search tool colours its match, which may be the middle of a value.
    const view = text.includes('\x1b') ? unescaped(text) : undefined;
    for (const hit of view ? this.#known.find(view.text) : []) {
      view?.toSource(hit);
      hits.push(hit);
    }
    return hits;
  }

  #replace(text: string, hits: Hit[]): string {
    if (hits.length === 0) return text;
    hits.sort((a, b) => a.start - b.start || b.end - a.end);
    let result = '';
    let read = 0;
    for (const { start, end, owner } of hits) {
      if (end <= read) continue;
      result += text.slice(read, Math.max(read, start)) + (owner.placeholder ??= this.#next(owner));
      read = end;
    }
    return result + text.slice(read);
  }

  #next({ kind }: Secret): string {
    const number = (this.#numbers.get(kind) ?? 0) + 1;
    this.#numbers.set(kind, number);
    return placeholder(kind, number);
  }
}

export function serialize<T>(value: Redacted<T> | Redacted<T>[]): Redacted<string> {
  // One by one is faster: a single character past Latin-1 slows all the text that follows it.
  const json = Array.isArray(value)
    ? `[${value.map((item) => JSON.stringify(item)).join()}]`
    : JSON.stringify(value);
  return json as Redacted<string>;
}

/** Reads back a list that `serialize` wrote. */
export function restored<T>(json: Redacted<string>): Redacted<T>[] {
  return JSON.parse(json) as Redacted<T>[];
}

/** For what is made from redacted text alone, such as a label. */
export function derived<T, U>(source: Redacted<T>, derive: (source: T) => U): Redacted<U> {
  return derive(source) as Redacted<U>;
}
