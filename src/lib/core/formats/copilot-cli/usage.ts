import type { Usage } from '../../model/events';
import { asNumber, asObject, asString, type JsonObject } from '../json';

const COUNTS = [
  'inputTokens',
  'outputTokens',
  'cacheReadTokens',
  'cacheWriteTokens',
  'reasoningTokens',
];

/** `inputTokens` includes the cached ones. */
function usageOf(key: string, counts: JsonObject, model: unknown): Usage {
  const [input = 0, output = 0, read = 0, written = 0, reasoning] = COUNTS.map((name) =>
    asNumber(counts[name]),
  );
  return {
    key,
    input,
    output,
    freshInput: Math.max(0, input - read - written),
    cacheRead: read || undefined,
    cacheWrite: written || undefined,
    reasoning: reasoning || undefined,
    model: asString(model),
  };
}

/** Versions log tokens in up to three ways: on messages, by model call, and as totals on exit. */
export class Tokens {
  private hasOutputs = false;
  private hasRecords = false;
  private readonly totals = new Map<string, JsonObject>();

  ofMessage(id: string, { outputTokens, apiCallId, model }: JsonObject): Usage | undefined {
    const output = asNumber(outputTokens);
    if (output === undefined) return undefined;
    this.hasOutputs = true;
    return { key: asString(apiCallId) ?? id, input: 0, output, model: asString(model) };
  }

  ofRecord(id: string, data: JsonObject): Usage {
    this.hasRecords = true;
    const counts = asObject(data.usage);
    return usageOf(asString(counts.apiCallId) ?? id, counts, counts.model ?? data.model);
  }

  /** What the totals add to all that is counted. They run on across resumes. */
  ofShutdown(id: string, { modelMetrics }: JsonObject): Usage[] {
    if (this.hasRecords) return [];
    return Object.entries(asObject(modelMetrics)).map(([model, metrics]) => {
      const [now, earlier] = [asObject(asObject(metrics).usage), this.totals.get(model)];
      this.totals.set(model, now);
      const grown = COUNTS.map((name) => [
        name,
        Math.max(0, (asNumber(now[name]) ?? 0) - (asNumber(earlier?.[name]) ?? 0)),
      ]);
      const usage = usageOf(`${id}/${model}`, Object.fromEntries(grown), model);
      // A total is not the size of any one context.
      return { ...usage, input: 0, output: this.hasOutputs ? 0 : usage.output };
    });
  }
}
