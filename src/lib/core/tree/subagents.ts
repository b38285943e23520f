import { groupBy } from '../model/groups';
import type { LinkedEvent } from '../model/session';
import type { Joined, SessionThread } from './join';

/** Subagent threads with events of their own: a fork's copy of one has none. */
export const subagentsOf = (joined: Joined): SessionThread[] =>
  joined.threads
    .filter(
      ({ isMain, thread, events }) =>
        !isMain &&
        thread.parent?.relation === 'subagent' &&
        events.some((event) => event.thread === thread),
    )
    .concat(embedded.get(joined) ?? []);

/** Subagents whose events are stored in their parent's thread. */
const embedded = new WeakMap<Joined, SessionThread[]>();

/** Whether work from `start` to `end` lies between the prompt before a call and the call's result. */
function ranDuring(call: LinkedEvent, start: number, end: number): boolean {
  const returned = call.result?.entry;
  if (!returned?.time || returned.thread || returned.time < end) return false;
  let prompt = call.before;
  while (prompt && prompt.entry.kind !== 'prompt') prompt = prompt.before;
  return (prompt?.entry.time ?? Infinity) < start;
}

/**
 * Older versions of Gemini CLI gave a subagent's file its parent's id and no other mark. Such a
 * conversation shows as a second start that ran while a delegating call was waiting.
 */
function separateEmbedded(joined: Joined): void {
  const [own] = joined.threads;
  const roots = own.events.filter(({ before, entry }) => !before && entry.kind === 'prompt');
  if (roots.length < 2) return;
  const calls = own.events.filter(({ entry }) => entry.meaning === 'delegate');
  const found: SessionThread[] = [];
  for (const root of calls.length ? roots : []) {
    const events = [root];
    for (const { after } of events) for (const next of after) events.push(next);
    const [start = 0, end = Infinity] = [root.entry.time, events.at(-1)?.entry.time];
    root.startedBy = calls.find((call) => ranDuring(call, start, end));
    if (!root.startedBy) continue;
    const parent = { thread: own.thread.id, relation: 'subagent' } as const;
    const thread = { ...own.thread, parent };
    for (const event of events) event.thread = thread;
    found.push({ thread, events, isMain: false, drawn: [] });
  }
  const moved = new Set(found.flatMap(({ events }) => events));
  own.events = own.events.filter((event) => !moved.has(event));
  embedded.set(joined, found);
}

/** Sets `startedBy` on each subagent's first event: by a call id, a result's name, or the task. */
export function findCallers(joined: Joined): void {
  const subagents = subagentsOf(joined);
  separateEmbedded(joined);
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
