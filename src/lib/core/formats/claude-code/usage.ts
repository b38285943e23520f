import type { Usage } from '../../model/events';
import type { Sink } from '../format';
import { asNumber, asObject, asObjects, asString, asTime, type JsonObject } from '../json';
import { sessionKey } from './names';

export const SYNTHETIC_MODEL = '<synthetic>';

/** The rounds of one reply that its own counters sum up. Others, such as an advisor's, are extra. */
const OWN_ROUNDS = new Set<unknown>(['message', 'fallback_message', undefined]);

function tokensOf(key: string, counts: JsonObject, model: unknown): Usage {
  const freshInput = asNumber(counts.input_tokens) ?? 0;
  const cacheRead = asNumber(counts.cache_read_input_tokens) ?? 0;
  const written = asNumber(counts.cache_creation_input_tokens) ?? 0;
  const forAnHour = asNumber(asObject(counts.cache_creation).ephemeral_1h_input_tokens) ?? 0;
  return {
    key,
    input: freshInput + cacheRead + written,
    output: asNumber(counts.output_tokens) ?? 0,
    freshInput,
    cacheRead: cacheRead || undefined,
    cacheWrite: Math.max(written - forAnHour, 0) || undefined,
    cacheWriteHour: Math.min(forAnHour, written) || undefined,
    reasoning: asNumber(asObject(counts.output_tokens_details).thinking_tokens) || undefined,
    model: model === SYNTHETIC_MODEL ? undefined : asString(model),
  };
}

export function usageOf(message: JsonObject): Usage | undefined {
  const counts = asObject(message.usage);
  const key = asString(message.id);
  if (!key || asNumber(counts.output_tokens) === undefined) return undefined;
  const usage = tokensOf(key, counts, message.model);
  const rounds = asObjects(counts.iterations).filter(({ type }) => OWN_ROUNDS.has(type));
  // Each round sends the context again, so only the last tells its size.
  if (rounds.length > 1) usage.input = tokensOf(key, asObject(rounds.at(-1)), undefined).input;
  return usage;
}

/**
 * Early 2.1 versions repeat a subagent's messages in its caller's log. Where the subagent's own log
 * is gone, they are the only record of its tokens. Where it is there, the keys are equal.
 */
export function keepSubagentUsage(
  { data, timestamp }: JsonObject,
  session: string,
  sink: Sink,
): void {
  const { type, message: copy } = asObject(data);
  const usage = type === 'agent_progress' && usageOf(asObject(asObject(copy).message));
  if (!usage) return;
  const parent = { thread: sessionKey(session), relation: 'companion' } as const;
  const id = `${usage.key}:progress:${usage.output}`;
  sink
    .thread({ id: `${parent.thread}:progress`, parent })
    .emit({ kind: 'link', id, parent: null, time: asTime(timestamp), usage });
}

/** Model calls that the provider made inside this one, each with its own model. */
export const innerUsageOf = (message: JsonObject): Usage[] =>
  asObjects(asObject(message.usage).iterations).flatMap((round, index) =>
    OWN_ROUNDS.has(round.type)
      ? []
      : tokensOf(`${asString(message.id)}:${index}`, round, round.model ?? message.model),
  );
