import type { LinkedEvent } from '../model/session';
import type { Stats } from '../model/summary';
import type { Joined } from './join';
import { subagentsOf } from './subagents';
import type { Turns } from './turns';

const CLIENT_ONLY = new Set<unknown>(['local', 'shell']);

/** Places from which two or more ways lead to a human input. A command that got no answer is none. */
function countBranchPoints(main: LinkedEvent[], eventCount: number): number {
  // By each event's order; the last place stands for the start.
  const answered = new Uint8Array(eventCount + 1);
  const leadsOn = new Uint8Array(eventCount + 1);
  const points = new Set<number>();
  for (const { entry, order, before } of main.toReversed()) {
    const { kind, input } = entry;
    const above = before?.order ?? eventCount;
    const isAnswered = answered[order] || kind === 'reply' || kind === 'call';
    if (isAnswered) answered[above] = 1;
    const leads = leadsOn[order] || (kind === 'prompt' && (isAnswered || !CLIENT_ONLY.has(input)));
    if (entry.opensBranch || (leads && leadsOn[above])) points.add(above);
    if (leads) leadsOn[above] = 1;
  }
  return points.size;
}

export function countStats(joined: Joined, { main, turns }: Turns): Stats {
  const subagents = subagentsOf(joined);
  const stats: Stats = {
    prompts: 0,
    toolCalls: 0,
    nestedCalls: 0,
    toolErrors: 0,
    compactions: 0,
    branchPoints: countBranchPoints(main, joined.events.size),
    outputTokens: 0,
    turns: turns.filter((turn) => turn.prompt).length,
    subagents: subagents.length,
  };
  // A call and its copies count once. `originals` numbers the latest call with each id.
  const originals = new Map<string | undefined, number>();
  const errors = new Set<number | undefined>();
  for (const { entry, result, spent, repeated } of main) {
    stats.outputTokens += spent;
    if (entry.input === 'typed' || entry.input === 'queued') stats.prompts++;
    else if (entry.kind === 'compaction') stats.compactions++;
    else if (entry.kind === 'call' && entry.within) stats.nestedCalls++;
    else if (entry.kind === 'call') {
      if (result?.entry.status === 'unknown')
        stats.unknownOutcomes = (stats.unknownOutcomes ?? 0) + 1;
      if (!repeated) originals.set(entry.callId, stats.toolCalls++);
      if (result?.entry.status === 'error' || result?.entry.status === 'denied')
        errors.add(originals.get(entry.callId));
    }
  }
  for (const { thread, events } of subagents)
    for (const { entry, thread: own } of events)
      if (own === thread && entry.kind === 'call' && !entry.within)
        stats.subagentCalls = (stats.subagentCalls ?? 0) + 1;
  return { ...stats, toolErrors: errors.size };
}
