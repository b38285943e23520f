import { note } from '../chain';
import { asNumber, asObject, asString, isObject, type JsonObject } from '../json';
import type { History } from './history';

const COUNTERS = ['input_tokens', 'cached_input_tokens', 'output_tokens', 'total_tokens'];

const UNRECORDED = 'This log counts tokens for messages that it does not hold.';

/** Counts each model call once, from usage records or else from the running totals. */
export class Tokens {
  model?: string;
  /** The size of the context at the last call. */
  context?: number;
  private hasRecords = false;
  private totals?: string;

  constructor(private readonly history: History) {}

  record({ usage, response_id, model }: JsonObject): void {
    this.hasRecords = true;
    const response = asString(response_id);
    const id = response ? this.history.name(`usage/${response}`) : this.history.next('usage');
    this.add(id, asObject(usage), asString(model));
  }

  /** These events repeat, and a fork copies them, so the totals are what names a call. */
  count({ last_token_usage, total_token_usage }: JsonObject): void {
    if (this.hasRecords || !isObject(last_token_usage)) return;
    const totals = COUNTERS.map((name) => asNumber(asObject(total_token_usage)[name])).join();
    if (totals === this.totals) return;
    this.totals = totals;
    if (this.history.chain.tip === null) this.history.add(note('info', UNRECORDED));
    this.add(this.history.next(`usage/${totals}`), last_token_usage);
  }

  private add(key: string, usage: JsonObject, model = this.model): void {
    const input = asNumber(usage.input_tokens) ?? 0;
    const output = asNumber(usage.output_tokens) ?? 0;
    this.context = input || this.context;
    const cacheRead = asNumber(usage.cached_input_tokens) || undefined;
    const cacheWrite = asNumber(usage.cache_write_input_tokens) || undefined;
    const freshInput = Math.max(input - (cacheRead ?? 0) - (cacheWrite ?? 0), 0);
    const reasoning = asNumber(usage.reasoning_output_tokens) || undefined;
    this.history.chain.add(key, {
      kind: 'link',
      usage: { key, input, output, freshInput, cacheRead, cacheWrite, reasoning, model },
    });
  }
}
