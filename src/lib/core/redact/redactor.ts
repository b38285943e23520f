import { placeholder } from './placeholder';
import { mapText } from './walk';

declare const brand: unique symbol;

/** Has passed the redactor. Only this module makes it, and storage accepts nothing else. */
export type Redacted<T> = T & { readonly [brand]: true };

export const RULES_VERSION = 1;

export interface RedactorOptions {
  words?: string[];
  maskPersonal?: boolean;
  numbers?: Record<string, number>;
}

const RULES: [string, RegExp][] = [
  ['anthropic-key', /\b(sk-ant-[\w-]{30,200})/g],
  ['github-token', /\b(gh[pousr]_[A-Za-z0-9]{36})/g],
  ['password', /PASSWORD=([\w!*^~-]{8,100})/g],
];

export class Redactor {
  #values = new Map<string, string>();
  #numbers: Map<string, number>;

  constructor(options: RedactorOptions = {}) {
    this.#numbers = new Map(Object.entries(options.numbers ?? {}));
  }

  get learned(): number {
    return this.#values.size;
  }

  get numbers(): Record<string, number> {
    return Object.fromEntries(this.#numbers);
  }

  text(text: string, name?: string): Redacted<string> {
    for (const [kind, rule] of RULES) {
      for (const [, value = ''] of `${name?.toUpperCase() ?? ''}=${text}`.matchAll(rule)) {
        if (this.#values.has(value)) continue;
        const number = (this.#numbers.get(kind) ?? 0) + 1;
        this.#numbers.set(kind, number);
        this.#values.set(value, placeholder(kind, number));
      }
    }
    return this.#replace(text) as Redacted<string>;
  }

  deep<T>(value: T): Redacted<T> {
    return this.scrub(mapText(value, (text, name) => this.text(text, name)));
  }

  holdsLearned(json: string, since: number): boolean {
    return [...this.#values.keys()].slice(since).some((value) => json.includes(value));
  }

  scrub<T>(value: T): Redacted<T> {
    return mapText(value, (text) => this.#replace(text)) as Redacted<T>;
  }

  #replace(text: string): string {
    for (const [value, mask] of this.#values) text = text.replaceAll(value, mask);
    return text;
  }
}

export function serialize<T>(value: Redacted<T> | Redacted<T>[]): Redacted<string> {
  return JSON.stringify(value) as Redacted<string>;
}

/** Reads back a list that `serialize` wrote. */
export function restored<T>(json: Redacted<string>): Redacted<T>[] {
  return JSON.parse(json) as Redacted<T>[];
}

/** For what is made from redacted text alone, such as a label. */
export function derived<T, U>(source: Redacted<T>, derive: (source: T) => U): Redacted<U> {
  return derive(source) as Redacted<U>;
}
