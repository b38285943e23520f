import type { ListedWord, Memory } from '../model/memory';
import { KnownValues } from './known';
import { RemovedValues, TAG_DIGITS, type Secret } from './memory';
import { Naming } from './naming';
import { findPersonal, UserNames } from './personal';
import { findPlaceholders, placeholder, reserveNumbers } from './placeholder';
import type { Finding, Span } from './rule';
import { findUnderName } from './rules/assignments';
import { findSecrets } from './search';
import { isDistinctive } from './values';
import { decodedText, unescaped, withoutPlaceholders } from './view';
import { mapText, type Fields } from './walk';
import { idOfWord, valueOfWord, withWords, wordFinder, type Word } from './words';

declare const brand: unique symbol;

/** Has passed the redactor. Only this module makes it, and storage accepts nothing else. */
export type Redacted<T> = T & { readonly [brand]: true };

/** Raise it when the rules catch more, so that stored sessions can be redacted again. */
export const RULES_VERSION = 2;

export interface RedactorOptions {
  /** The user's own words to remove, in any case. */
  words?: readonly Word[];
  maskPersonal?: boolean;
  /** `false` skips the rules for secrets, for text that has passed the current ones. */
  secrets?: boolean;
  /** The highest placeholder number of each kind that the stored session already uses. */
  numbers?: Record<string, number>;
}

type Hit = Span & { owner: Secret };

/** Removing one value can expose the next. Real text settles in two rounds. */
const MAX_ROUNDS = 6;

/** A value that is not in the memory yet. Without `digits`, later imports search for it. */
interface Unsaved {
  value: string;
  owner: Secret;
  digits?: number;
}

interface Recent {
  text: string;
  lead: string;
  learned: number;
  redacted: string;
}

const SLOTS = 256;
/** Longer texts share a few slots, so that little memory is held. */
const SHORT_TEXT = 32_768;

/** By its length and one character, since hashing a text would cost much of what is saved. */
const slotOf = (text: string): number =>
  text.length > SHORT_TEXT
    ? text.length % 4
    : (text.length * 7 + text.charCodeAt(text.length >> 1)) % SLOTS;

/** Redacts one session. The values that it finds stay in this object: only digests are stored. */
export class Redactor {
  readonly #secrets = new Map<string, Secret>();
  readonly #known = new KnownValues<Secret>();
  readonly #removed = new RemovedValues();
  #unsaved: Unsaved[] = [];
  readonly #naming = new Naming();
  readonly #recent = new Array<Recent | undefined>(SLOTS);
  readonly #numbers: Map<string, number>;
  readonly #words = new Map<string, Word>();
  /** Those of the words that belong to this session alone. */
  #ownWords: ListedWord[] = [];
  #findWords: ReturnType<typeof wordFinder>;
  /** How many words were added after the start, and one more if masking was. */
  #lateRules = 0;
  /** What `learned` was after words and recalled values were last added. */
  #wordsAt = 0;
  #recalledAt = 0;
  /** What `learned` was after masking was switched on, if that happened after the start. */
  #maskedAt = 0;
  #userNames: UserNames | undefined;
  readonly #usesRules: boolean;

  constructor({ words = [], maskPersonal, secrets = true, numbers = {} }: RedactorOptions = {}) {
    this.#usesRules = secrets;
    this.#numbers = new Map(Object.entries(numbers));
    this.#userNames = maskPersonal ? new UserNames() : undefined;
    this.#takeWords(words);
  }

  /** How many values are known. It only grows. */
  get learned(): number {
    return (
      this.#known.size + (this.#userNames?.size ?? 0) + this.#removed.searched + this.#lateRules
    );
  }

  get numbers(): Record<string, number> {
    return Object.fromEntries(this.#numbers);
  }

  /** Takes in words that were listed since this redactor was made, as by another tab. */
  addWords(words: readonly Word[] = []): void {
    const added = this.#takeWords(words);
    this.#lateRules += added;
    if (added) this.#wordsAt = this.learned;
  }

  /** Masks personal data from now on, also in text that is only scrubbed. */
  startMasking(): void {
    if (this.#userNames) return;
    this.#userNames = new UserNames();
    this.#lateRules++;
    this.#maskedAt = this.learned;
  }

  /** Takes in what was removed from stored threads. Values keep their numbers if this comes first. */
  recall(threads: readonly { memory?: Memory }[]): void {
    const searched = this.#removed.searched;
    for (const { memory } of threads) {
      if (!memory) continue;
      this.#removed.recall(memory.values);
      this.#addOwnWords(memory.words);
      for (const [kind, number] of Object.entries(memory.numbers))
        this.#numbers.set(kind, Math.max(number, this.#numbers.get(kind) ?? 0));
    }
    if (this.#removed.searched > searched) this.#recalledAt = this.learned;
  }

  /** Takes in a value that a stored placeholder stands for, where the memory does not have it. */
  teach(value: string, written: string): void {
    const [found] = findPlaceholders(written);
    if (!found) return;
    reserveNumbers(this.#numbers, written);
    const { kind, number } = found;
    let owner: Secret;
    if (kind === 'word') {
      this.#addOwnWords([value]);
      owner = this.#secretOf(`word\0${valueOfWord(value)}`, kind, TAG_DIGITS.personal);
    } else owner = this.#learn({ start: 0, end: value.length, kind }, value).owner;
    owner.number ??= number;
  }

  /** A session's threads with the memory of all that was removed. Unchanged ones are not copied. */
  remember<Holder extends { memory?: Memory }>(threads: Holder[]): Holder[] {
    this.recall(threads);
    this.#unsaved = this.#unsaved.filter(({ value, owner, digits }) => {
      // A value that only stood inside a longer finding has no number yet.
      if (digits !== undefined && owner.number === undefined) return true;
      this.#removed.add(value, { kind: owner.kind, number: this.#numberOf(owner) }, digits);
      return false;
    });
    if (this.#numbers.size === 0) return threads;
    const memory = { numbers: this.numbers, values: this.#removed.values, words: this.#ownWords };
    const holder = threads.find((thread) => thread.memory) ?? threads[0];
    const isCurrent =
      holder?.memory?.values.length === memory.values.length &&
      holder.memory.words.length === memory.words.length &&
      [...this.#numbers].every(([kind, number]) => holder.memory?.numbers[kind] === number);
    return threads.map((thread) => {
      if (thread === holder) return isCurrent ? thread : { ...thread, memory };
      return thread.memory ? { ...thread, memory: undefined } : thread;
    });
  }

  /** Replaces the secrets in a text and all known values. `name` is the field it stood under,
   * and `lead` what it answers, such as the command that printed it. */
  text(text: string, name?: string, lead?: string): Redacted<string> {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const next = this.#round(text, name, lead);
      if (next === text) break;
      text = next;
    }
    return text as Redacted<string>;
  }

  /** Redacts every text in JSON-like data. What does not change is not copied. */
  deep<T>(value: T): Redacted<T> {
    const learned = this.learned;
    const result = mapText(value, this.#redactField);
    return this.learned > learned ? this.scrub(result) : (result as Redacted<T>);
  }

  /** Whether serialized data may hold a value that was learned after the count `since`. */
  holdsLearned(json: string, since: number): boolean {
    if (since >= this.learned) return false;
    if (since < this.#maskedAt) return true;
    // `since` counts more than found values, so this may take some older ones for new.
    if (this.#known.inJson(json, since - (this.learned - this.#known.size))) return true;
    if (since < this.#wordsAt && this.#findWords?.(json).length) return true;
    if (since < this.#recalledAt && this.#removed.find(json).length) return true;
    return this.#userNames?.anyIn(json) ?? false;
  }

  /** Replaces known values and words only, in data that has been redacted before. */
  scrub<T>(value: T): Redacted<T> {
    return mapText(value, (text) => {
      const readable = withoutPlaceholders(text);
      const hits: Hit[] = [];
      if (this.#maskedAt && this.#userNames)
        this.#addHits(hits, findPersonal(readable, this.#userNames), readable);
      return this.#replace(text, this.#knownIn(readable, hits));
    }) as Redacted<T>;
  }

  /** Calls and their results repeat texts, as events repeat folders and names, so results are kept. */
  readonly #redactField = (text: string, field: string, owner: Fields): string => {
    const name = this.#naming.of(text, field, owner);
    const lead = this.#naming.leadOf(field, owner);
    const { learned } = this;
    const slot = slotOf(text);
    const seen = this.#recent[slot];
    const isSame = seen?.text === text && seen.learned === learned && (seen.lead === lead || !lead);
    if (isSame && !findUnderName(text, name)) return seen.redacted;
    const redacted = this.text(text, name, lead);
    // What a name alone makes a secret, such as the password `postgres`, is none under another name.
    if (redacted === text || !findUnderName(text, name))
      this.#recent[slot] = { text, lead, learned, redacted };
    return redacted;
  };

  #round(text: string, name?: string, lead?: string): string {
    const readable = withoutPlaceholders(text);
    // A pasted brief brings placeholders of its own.
    if (readable !== text) reserveNumbers(this.#numbers, text);
    const found = this.#usesRules ? findSecrets(readable, lead) : [];
    const named = this.#usesRules && findUnderName(readable, name);
    if (named) found.push(named);
    const hits = found.map((finding) => this.#learn(finding, readable));
    if (this.#userNames) this.#addHits(hits, findPersonal(readable, this.#userNames), readable);
    return this.#replace(text, this.#knownIn(readable, hits));
  }

  #addOwnWords(words: Word[]): void {
    this.#ownWords = withWords(this.#ownWords, words);
    this.addWords(this.#ownWords);
  }

  /** Gives how many of the words are new. */
  #takeWords(words: readonly Word[]): number {
    const before = this.#words.size;
    for (const word of words)
      this.#words.set(typeof word === 'string' ? word : idOfWord(word), word);
    if (this.#words.size > before) this.#findWords = wordFinder([...this.#words.values()]);
    return this.#words.size - before;
  }

  #secretOf(value: string, kind: string, digits?: number): Secret {
    let owner = this.#secrets.get(value) ?? this.#removed.claim(value, kind, digits);
    if (!owner) this.#unsaved.push({ value, owner: (owner = { kind }), digits });
    this.#secrets.set(value, owner);
    return owner;
  }

  #learn({ start, end, kind, value, parts = [] }: Finding, text: string): Hit {
    const written = text.slice(start, end);
    value ??= written;
    const isNew = !this.#secrets.has(value);
    const isWeak = isNew && !isDistinctive(value);
    const owner = this.#secretOf(value, kind, isWeak ? TAG_DIGITS.weakSecret : undefined);
    if (isNew || written !== value || parts.length > 0) {
      // Base64 in a manifest or a Basic header stands for a secret that is used in the clear.
      const decoded = decodedText(value)?.trim() ?? '';
      const password = /^[\w.@-]*:(.+)$/.exec(decoded)?.[1] ?? '';
      for (const form of [value, decoded, password, ...parts]) {
        if (this.#known.has(form) || !isDistinctive(form)) continue;
        this.#known.add(form, owner);
        if (form !== value) this.#unsaved.push({ value: form, owner });
      }
      if (isDistinctive(value)) this.#known.add(written, owner);
    }
    return { start, end, owner };
  }

  #addHits(hits: Hit[], found: Finding[], text: string): void {
    for (const { start, end, kind, value = text.slice(start, end) } of found) {
      const owner = this.#secretOf(`${kind}\0${value}`, kind, TAG_DIGITS.personal);
      hits.push({ start, end, owner });
    }
  }

  #knownIn(text: string, hits: Hit[]): Hit[] {
    if (this.#userNames) this.#addHits(hits, this.#userNames.find(text), text);
    if (this.#findWords) this.#addHits(hits, this.#findWords(text), text);
    for (const hit of this.#removed.find(text)) hits.push(hit);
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
      result += text.slice(read, Math.max(read, start));
      result += placeholder(owner.kind, this.#numberOf(owner));
      read = end;
    }
    return result + text.slice(read);
  }

  #numberOf(secret: Secret): number {
    if (secret.number === undefined) {
      secret.number = (this.#numbers.get(secret.kind) ?? 0) + 1;
      this.#numbers.set(secret.kind, secret.number);
    }
    return secret.number;
  }
}

export function serialize<T>(value: Redacted<T>): Redacted<string> {
  return JSON.stringify(value) as Redacted<string>;
}

/**
 * A stored list: the JSON of each item. One character past Latin-1 doubles the size of a whole string,
 * so items are a quarter smaller than one JSON array, which is what format 1 stored.
 */
export type Items = Redacted<string>[] | Redacted<string>;

export const asOneText = (items: Items): Redacted<string> =>
  (typeof items === 'string' ? items : `[${items.join()}]`) as Redacted<string>;

export function restored<T>(items: Items): Redacted<T>[] {
  const list =
    typeof items === 'string' ? JSON.parse(items) : items.map((json) => JSON.parse(json));
  return list as Redacted<T>[];
}

/** For what is made from redacted text alone, such as a label. */
export function derived<T, U>(source: Redacted<T>, derive: (source: T) => U): Redacted<U> {
  return derive(source) as Redacted<U>;
}
