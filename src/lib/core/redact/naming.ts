import type { Argument } from '../model/events';
import { asksForSecret, printsSecret } from './printed';
import { meaningOf } from './rules/names';
import { looksLikePassword } from './values';
import type { Fields } from './walk';

const TARGET = /^(?:element|selector|locator|target|label|field|placeholder|query)$/;
const TYPED = /^(?:text|value|keys)$/;
const SECRET_FIELD = /pass(?:word|phrase|code|wd)|\bpwd?\b|secret|api.?key/i;

const MAX_LEAD = 200;
const MAX_CALLS = 256;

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
  #typed?: object;
  /** What the latest calls were asked to do, and the end of the last reply. */
  readonly #subjects = new Map<unknown, string>();
  #question = '';

  /**
   * What a text answers or stands under, which the rules read as a line above it: a result's
   * command, the reply before a prompt, or an argument's telling name.
   */
  leadOf(field: string, { kind, callId, name }: Fields): string {
    if (field === name) return meaningOf(field) ? field : '';
    if (field !== 'text') return '';
    if (kind === 'prompt') return this.#question;
    return (kind === 'result' && this.#subjects.get(callId)) || '';
  }

  /** The name that the rules see for a text: `password` or `token` for such a secret, else `field`. */
  of(text: string, field: string, owner: Fields): string {
    const { kind, callId, args } = owner;
    if (owner === this.#typed && text === owner.value) return 'password';
    if (kind === 'call' && field === 'tool' && Array.isArray(args)) this.#typed = typedSecret(args);
    if (kind === 'call' && field === 'subject') {
      if (printsSecret(text)) this.#printing.add(callId);
      if (this.#subjects.size === MAX_CALLS) this.#subjects.clear();
      this.#subjects.set(callId, text.slice(-MAX_LEAD));
    }
    if (field !== 'text') return field;
    if (kind === 'reply') this.#question = text.slice(-MAX_LEAD);
    if (kind === 'prompt' && asksForSecret(this.#question) && looksLikePassword(text.trim()))
      return 'password';
    return kind === 'result' && this.#printing.has(callId) ? 'token' : field;
  }
}
