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

/** Follows a conversation, to name the texts that are secrets though nothing in them says so. */
export class Naming {
  /** The ids of calls whose result is a secret, as that of `echo $PASSWORD` is. */
  readonly #printing = new Set<unknown>();
  /** The last reply asked for a secret, so a one-word answer may be it. */
  #wasAsked = false;
  #typed?: object;

  /** The name to judge a text by: its field's, unless the conversation gives a better one. */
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
