import type { Argument } from '../model/events';
import { asksForSecret, printsSecret } from './printed';
import { looksLikePassword } from './values';
import type { Fields } from './walk';

const TARGET = /^(?:element|selector|locator|target|label|field|placeholder|query)$/;
const TYPED = /^(?:text|value|keys)$/;
const SECRET_FIELD = /pass(?:word|phrase|code|wd)|\bpwd?\b|secret|api.?key/i;

/** What a browser tool types into a password field. */
function typedSecret(args: Argument[]): Argument | undefined {
  const isSecret = args.some(({ name, value }) => TARGET.test(name) && SECRET_FIELD.test(value));
  return isSecret ? args.find(({ name }) => TYPED.test(name)) : undefined;
}

/**
 * Finds texts that only the conversation shows to be secrets, such as the answer to "What is the
 * password?". It gives them a name like `password`, under which the rules remove them.
 */
export class Naming {
  /** The ids of calls whose result is a secret, as that of `echo $PASSWORD` is. */
  readonly #printing = new Set<unknown>();
  /** The last reply asked for a secret, so a one-word answer may be it. */
  #wasAsked = false;
  #typed?: object;

  /** The name that the rules see for a text: `password` or `token` for such a secret, else `field`. */
  of(text: string, field: string, owner: Fields): string {
    const { kind, callId, args } = owner;
    if (owner === this.#typed && text === owner.value) return 'password';
    if (kind === 'call' && field === 'tool' && Array.isArray(args)) this.#typed = typedSecret(args);
    if (kind === 'call' && field === 'subject' && printsSecret(text)) this.#printing.add(callId);
    if (field !== 'text') return field;
    if (kind === 'reply') this.#wasAsked = asksForSecret(text);
    if (kind === 'prompt' && this.#wasAsked) {
      this.#wasAsked = false;
      if (looksLikePassword(text.trim())) return 'password';
    }
    return kind === 'result' && this.#printing.has(callId) ? 'token' : field;
  }
}
