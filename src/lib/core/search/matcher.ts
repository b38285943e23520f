import type { LogEvent } from '../model/events';
import { stripTerminalCodes } from '../text/shorten';
import { sourceOf } from './terms';

/** What JSON may spell with an escape, once or (in a tool's JSON argument) twice. */
const ESCAPABLE = /[\s"“”\\\p{Cc}]+/u;
const ESCAPED_TERMINAL_CODE = /\\+u001b\[[0-9;?]{0,40}[A-Za-z]/g;

const patternOf = (terms: string[]): RegExp => new RegExp(terms.map(sourceOf).join('|'), 'i');
const piecesOf = (term: string): string[] =>
  term
    .split(ESCAPABLE)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);

export class Matcher {
  readonly #terms: RegExp[];
  readonly #pieces: RegExp[];
  readonly #unwanted: RegExp | undefined;

  /** A text must hold one term of each list in `wanted`, and none of `unwanted`. */
  constructor(wanted: string[][], unwanted: string[] = []) {
    this.#terms = wanted.map(patternOf);
    this.#unwanted = unwanted.length ? patternOf(unwanted) : undefined;
    // Of alternatives, the longest piece of any one will do.
    this.#pieces = wanted
      .flatMap(([only = '', ...others]) =>
        others.length
          ? [[only, ...others].map((term) => piecesOf(term)[0] ?? '')]
          : piecesOf(only).map((piece) => [piece]),
      )
      .sort(([a = ''], [b = '']) => b.length - a.length)
      .map(patternOf);
  }

  /** Whether the terms could be spread over a call and its result. */
  get hasSeveral(): boolean {
    return this.#terms.length > 1;
  }

  /** False only if these stored chunks cannot hold the terms, which saves parsing them. */
  mayBeIn(chunks: string[]): boolean {
    const holds = (texts: string[]): boolean =>
      this.#pieces.every((piece) => texts.some((text) => piece.test(text)));
    return (
      holds(chunks) ||
      (chunks.some((json) => json.includes('u001b[')) &&
        holds(chunks.map((json) => json.replace(ESCAPED_TERMINAL_CODE, ''))))
    );
  }

  /** If the fields hold every term between them: the one that holds the most. */
  best(fields: (string | undefined)[]): { index: number; source: string } | undefined {
    if (this.#unwanted && fields.some((field) => this.#unwanted?.test(field ?? '')))
      return undefined;
    const missing = new Set(this.#terms);
    let best: { index: number; source: string; count: number } | undefined;
    for (const [index, field] of fields.entries()) {
      if (!field) continue;
      const source = field.includes('\x1b') ? stripTerminalCodes(field) : field;
      const held = this.#terms.filter((term) => term.test(source));
      if (held.length === this.#terms.length) return { index, source };
      for (const term of held) missing.delete(term);
      if (held.length > (best?.count ?? 0)) best = { index, source, count: held.length };
    }
    return missing.size ? undefined : best;
  }
}

/** The values in a JSON text, without its keys. */
function valuesIn(json: string): string[] {
  const values: string[] = [];
  try {
    JSON.parse(json, (_, value: unknown) => {
      if (typeof value !== 'object') values.push(String(value));
    });
  } catch {
    // Redaction can leave a placeholder where a number stood.
    return [json];
  }
  return values;
}

/** What a person can read of an event, the most telling first. */
export function fieldsOf(event: LogEvent): (string | undefined)[] {
  switch (event.kind) {
    case 'call':
      return [
        event.subject,
        event.text,
        ...event.args.flatMap(({ value, json }) => (json ? valuesIn(value) : value)),
        ...(event.changes ?? []).flatMap(({ path, after, patch }) => [path, after, patch]),
        event.tool,
      ];
    case 'result':
      return [event.feedback, event.text, ...(event.answers ?? [])];
    case 'prompt':
      return [event.text, ...(event.material ?? []).flatMap(({ name, text }) => [text, name])];
    case 'topic':
      return [event.label, event.text];
    case 'link':
      return [event.bookmark?.text];
    default:
      return [event.text];
  }
}
