import type { Spend } from '../model/bill';
import type { Usage } from '../model/events';
import { hourOf } from '../model/hours';
import type { LinkedEvent } from '../model/session';

/** Sizes of context above which some model costs more. A test keeps this in step with the table. */
export const TIER_STARTS = [100_000, 128_000, 199_999, 200_000, 256_000, 272_000, 512_000];

const isEmpty = ({ input, output, freshInput, cacheRead, cacheWrite, costUsd }: Usage): boolean =>
  !(input || output || freshInput || cacheRead || cacheWrite || costUsd);

/** Some agents log only the output of each call, and the sum of the input when they exit. */
const sumsInput = ({ entry: { usage } }: LinkedEvent): boolean =>
  usage?.output === 0 && usage.freshInput !== undefined;

/** A companion holds the tokens of calls that no node shows, and may repeat those of a subagent. */
export const isCopiedUsage = ({ thread }: LinkedEvent): boolean =>
  thread.parent?.relation === 'companion';

/**
 * One event for each model call. A call's usage is logged on every line of its reply, and again in
 * forks and subagents that copy the history. The line with the largest output is the final one.
 */
export function modelCallsIn(events: Iterable<LinkedEvent>): LinkedEvent[] {
  const calls = new Map<string, LinkedEvent>();
  for (const event of events) {
    const { usage } = event.entry;
    if (!usage || isEmpty(usage)) continue;
    const known = calls.get(usage.key);
    const gain = usage.output - (known?.entry.usage?.output ?? -1);
    if (gain > 0 || (gain === 0 && known && isCopiedUsage(known))) calls.set(usage.key, event);
  }
  return [...calls.values()];
}

/** A share can withhold the model of a call, and the thread's last model would then be a guess. */
export const modelOf = ({ entry, thread }: LinkedEvent): string | undefined =>
  entry.usage?.model ?? (thread.details.sharedFrom ? undefined : thread.details.model);

/** Sums model calls. `isInTotal` tells those that the agent's own total for the session covers. */
export function spendsOf(
  calls: LinkedEvent[],
  isInTotal?: (call: LinkedEvent) => boolean,
): Spend[] {
  const spends = new Map<string, Spend>();
  let time: number | undefined;
  const lastSum = calls.findLastIndex(sumsInput);
  for (const [index, call] of calls.entries()) {
    const usage = call.entry.usage as Usage;
    if (call.entry.time) time = hourOf(call.entry.time);
    const model = modelOf(call);
    const logged = isInTotal?.(call) ? 'total' : usage.costUsd ? 'calls' : undefined;
    const unsplit = usage.freshInput === undefined && (usage.input > 0 || index > lastSum);
    const tier = TIER_STARTS.findLastIndex((start) => usage.input > start);
    const key = `${time} ${tier} ${logged} ${unsplit} ${model}`;
    let spend = spends.get(key);
    if (!spend) {
      const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 };
      spends.set(key, (spend = { time, model, context: 0, ...none }));
      if (logged) spend.logged = logged;
      if (unsplit) spend.unsplit = true;
    }
    spend.context = Math.max(spend.context, usage.input);
    spend.input += usage.freshInput ?? 0;
    spend.output += usage.output + (usage.reasoningApart ? (usage.reasoning ?? 0) : 0);
    spend.cacheRead += usage.cacheRead ?? 0;
    spend.cacheWrite += usage.cacheWrite ?? 0;
    spend.cacheWriteHour += usage.cacheWriteHour ?? 0;
    if (logged === 'calls') spend.loggedUsd = (spend.loggedUsd ?? 0) + (usage.costUsd ?? 0);
  }
  return [...spends.values()];
}
