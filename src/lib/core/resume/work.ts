import type { ChangeSummary } from '../model/entry';
import type { Linked, Session } from '../model/session';

/** A call as a history knows it: a result or report that came later is not there. */
export interface Call {
  call: Linked;
  result?: Linked;
  report?: Linked;
  /** A subagent made it. */
  delegated: boolean;
}

export interface ChangedFile extends ChangeSummary {
  /** Made new by the first change. */
  created: boolean;
}

/** What a call really changed: nothing unless it succeeded. */
export function changesOf({ call, result }: Pick<Call, 'call' | 'result'>): ChangeSummary[] {
  if (result?.entry.status !== 'ok') return [];
  return result.entry.changes ?? call.entry.changes ?? [];
}

/** The events of each subagent, by the call that started it. */
function subagentEvents(session: Session): Map<Linked, Linked[]> {
  const byCall = new Map<Linked, Linked[]>();
  for (const first of session.events.values()) {
    if (!first.startedBy) continue;
    const events = byCall.get(first.startedBy) ?? [];
    const own = new Set([first]);
    for (const event of own) {
      events.push(event);
      for (const next of event.after) own.add(next);
    }
    byCall.set(first.startedBy, events);
  }
  return byCall;
}

/** The calls of a line of events in order, with those of the subagents that finished within it. */
export function callsIn(session: Session, events: Linked[]): Call[] {
  const subagents = subagentEvents(session);
  const held = new Set(events);
  const within = (event?: Linked): Linked | undefined =>
    event && held.has(event) ? event : undefined;
  const calls: Call[] = [];
  const pending = events.map((event) => ({ event, delegated: false })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { event: call, delegated } = next;
    if (call.entry.kind !== 'call') continue;
    const [result, report] = [within(call.result), within(call.report)];
    calls.push({ call, result, report, delegated });
    const finish = result?.entry.background ? report : result;
    if (!finish) continue;
    // A subagent can be woken again later, and that work is not this call's.
    const until = finish.entry.time ?? Infinity;
    for (const event of subagents.get(call)?.toReversed() ?? []) {
      if (held.has(event) || (event.entry.time ?? 0) > until) continue;
      held.add(event);
      pending.push({ event, delegated: true });
    }
  }
  return calls;
}

/** One line a file, the most recently changed last. */
export function changedFiles(calls: Call[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const change of calls.flatMap(changesOf)) {
    const earlier = files.get(change.path);
    files.delete(change.path);
    files.set(change.path, {
      ...change,
      added: change.added + (earlier?.added ?? 0),
      removed: change.removed + (earlier?.removed ?? 0),
      created: earlier?.created ?? change.action === 'create',
    });
  }
  return [...files.values()];
}

/** A path from the working folder, where it lies inside it. */
export function relativePath(path: string, folder: string | undefined): string {
  const base = folder?.replace(/[\\/]$/, '');
  const inside = base && path.startsWith(base) && /^[\\/]./.test(path.slice(base.length));
  return inside ? path.slice(base.length + 1) : path;
}
