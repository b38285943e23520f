import type { Usage } from '../model/events';
import type { Linked } from '../model/session';
import type { Stats } from '../model/summary';
import type { Joined } from './join';
import { subagentsOf } from './subagents';
import type { Turns } from './turns';

/** Each model call once, at its largest. */
export function distinctUsage(events: Linked[]): Usage[] {
  const byKey = new Map<string, Usage>();
  for (const { entry } of events) {
    const { usage } = entry;
    if (usage && usage.output >= (byKey.get(usage.key)?.output ?? 0)) byKey.set(usage.key, usage);
  }
  return [...byKey.values()];
}

const CLIENT_ONLY = new Set<unknown>(['local', 'shell']);

/** Places from which two or more ways lead to a human input. A command that got no answer is none. */
function countBranchPoints(main: Linked[]): number {
  const answered = new Set<Linked | undefined>();
  const ways = new Map<Linked | undefined, number>();
  for (const event of main.toReversed()) {
    const { kind, input } = event.entry;
    const isAnswered = answered.has(event) || kind === 'reply' || kind === 'call';
    if (isAnswered) answered.add(event.before);
    const leads = ways.has(event) || (kind === 'prompt' && (isAnswered || !CLIENT_ONLY.has(input)));
    if (leads) ways.set(event.before, (ways.get(event.before) ?? 0) + 1);
  }
  const points = new Set([...ways].flatMap(([event, count]) => (count > 1 ? [event] : [])));
  for (const { entry, before } of main) if (entry.opensBranch) points.add(before);
  return points.size;
}

export function countStats(joined: Joined, { main, turns }: Turns): Stats {
  let prompts = 0;
  let nestedCalls = 0;
  let compactions = 0;
  const calls = new Set<string | undefined>();
  const errors = new Set<string | undefined>();
  for (const { entry, result } of main) {
    if (entry.input === 'typed' || entry.input === 'queued') prompts++;
    else if (entry.kind === 'compaction') compactions++;
    else if (entry.kind === 'call' && entry.within) nestedCalls++;
    else if (entry.kind === 'call') {
      calls.add(entry.callId);
      if (result?.entry.status === 'error' || result?.entry.status === 'denied')
        errors.add(entry.callId);
    }
  }
  return {
    prompts,
    toolCalls: calls.size,
    nestedCalls,
    toolErrors: errors.size,
    compactions,
    branchPoints: countBranchPoints(main),
    outputTokens: distinctUsage(main).reduce((sum, usage) => sum + usage.output, 0),
    turns: turns.filter((turn) => turn.prompt).length,
    subagents: subagentsOf(joined).length,
  };
}
