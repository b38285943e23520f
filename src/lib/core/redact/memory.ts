import type { Memory, Remembered } from '../model/memory';
import { digestOf, DigestSearch, folded, foldingOf, newKey, tagOf, type Folding } from './digests';
import { isCoincidence } from './known';
import type { Span } from './rule';

/** One removed value. It gets its number when it is first replaced. */
export interface Secret {
  kind: string;
  number?: number;
}

/**
 * The hex digits of a tag that only has to give a value its old number. So few fit many values,
 * and therefore do not give away a PIN or a phone number to someone who tries them all.
 */
export const TAG_DIGITS = { weakSecret: 2, personal: 4 };

let table: Folding | undefined;

/** Escaping adds backslashes, and a form sends a space as `+`. */
const folding = (): Folding =>
  (table ??= foldingOf((character) => {
    if (character === '\\') return '';
    return character === '+' ? ' ' : character;
  }));

const idOf = ({ key, tag, kind, number }: Remembered): string => `${key} ${tag} ${kind} ${number}`;

/** The values that were removed from one session, as digests: all that outlives an import. */
export class RemovedValues {
  readonly #records = new Map<string, Remembered>();
  /** Recalled values by tag. Short tags are preceded by the kind, and may be shared. */
  readonly #byTag = new Map<string, Secret[]>();
  readonly #byPlaceholder = new Map<string, Secret>();
  readonly #keys = new Set<string>();
  #search?: DigestSearch<Secret>;
  #searched = 0;

  /** How many recalled values `find` looks for. */
  get searched(): number {
    return this.#searched;
  }

  get values(): Memory['values'] {
    return [...this.#records.values()];
  }

  recall(values: Remembered[]): void {
    for (const record of values) {
      if (this.#records.has(idOf(record))) continue;
      this.#records.set(idOf(record), record);
      const { key, tag, length, anchor, kind, number } = record;
      const secret = this.#byPlaceholder.get(`${kind}#${number}`) ?? { kind, number };
      this.#byPlaceholder.set(`${kind}#${number}`, secret);
      this.#keys.add(key);
      const name = tag.length > TAG_DIGITS.personal ? tag : `${kind} ${tag}`;
      this.#byTag.set(name, [...(this.#byTag.get(name) ?? []), secret]);
      if (length === undefined || anchor === undefined) continue;
      this.#search ??= new DigestSearch(
        folding(),
        (text, { start, end }) => !isCoincidence(text, start, end),
      );
      this.#search.add({ key, tag, length, anchor }, secret);
      this.#searched++;
    }
  }

  find(text: string): (Span & { owner: Secret })[] {
    return this.#search?.find(text) ?? [];
  }

  /** The recalled secret for a value. Ask once for each value: a short tag is given out once. */
  claim(value: string, kind: string, digits: number | undefined): Secret | undefined {
    for (const key of this.#keys) {
      const tag = tagOf(key, folded(value, folding()));
      const secret =
        digits === undefined
          ? this.#byTag.get(tag)?.[0]
          : this.#byTag.get(`${kind} ${tag.slice(0, digits)}`)?.shift();
      if (secret) return secret;
    }
    return undefined;
  }

  /** Without `digits`, later imports will search for the value. */
  add(value: string, { kind, number }: Required<Secret>, digits?: number): void {
    const [key = newKey()] = this.#keys;
    this.#keys.add(key);
    const digest = digestOf(key, folded(value, folding()));
    const record = {
      ...(digits === undefined ? digest : { key, tag: digest.tag.slice(0, digits) }),
      kind,
      number,
    };
    this.#records.set(idOf(record), record);
  }
}
