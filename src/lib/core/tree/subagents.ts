import { groupBy } from '../model/groups';
import type { LinkedEvent } from '../model/session';
import type { Joined, SessionThread } from './join';

/** Subagent threads with events of their own: a fork's copy of one has none. */
export const subagentsOf = ({ threads }: Joined): SessionThread[] =>
  threads.filter(
    ({ isMain, thread, events }) =>
      !isMain &&
      thread.parent?.relation === 'subagent' &&
      events.some((event) => event.thread === thread),
  );

/** Sets `startedBy` on each subagent's first event: by a call id, a result's name, or the task. */
export function findCallers(joined: Joined): void {
  const subagents = subagentsOf(joined);
  if (!subagents.length) return;
  const calls = [...joined.events.values()].filter(({ entry }) => entry.kind === 'call');
  const byId = new Map(calls.map((call) => [call.entry.callId, call]));
  const callers = new Map<SessionThread | undefined, LinkedEvent | undefined>();
  for (const call of calls.toReversed())
    callers.set(joined.named.get(call.result?.entry.thread ?? ''), call);
  for (const member of joined.threads) {
    const { call, relation, thread } = member.thread.parent ?? {};
    if (!call || !byId.has(call)) continue;
    callers.set(relation === 'companion' ? joined.named.get(thread ?? '') : member, byId.get(call));
  }

  const claimed = new Set(subagents.map((member) => callers.get(member)));
  const byTask = groupBy(
    calls.filter((call) => call.entry.task && !claimed.has(call)),
    (call) => call.entry.task,
  );
  for (const member of subagents) {
    const first = member.events.find((event) => event.thread === member.thread);
    const task = member.events.find(({ entry }) => entry.kind === 'prompt')?.entry.gist;
    const caller = callers.get(member) ?? byTask.get(task)?.shift();
    // A caller always comes from an earlier thread, so subagents cannot start each other in a circle.
    if (first && caller && caller.order < first.order) first.startedBy = caller;
  }
}
