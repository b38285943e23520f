import type { ChangeSummary } from '../model/shared';
import { groupBy } from '../model/groups';
import type { LinkedEvent, Session } from '../model/session';
import { changesOf } from '../facts/call-results';
import { pathOf } from '../facts/site';
import { walk } from './turns';

/** A call as a history knows it: a result or report that came later is not there. */
export interface Call {
  call: LinkedEvent;
  result?: LinkedEvent;
  report?: LinkedEvent;
  /** A subagent made it. */
  delegated: boolean;
  /** It started a subagent whose log is missing. */
  unlogged: boolean;
}

export interface ChangedFile extends ChangeSummary {
  /** The first change wrote it whole. Not every log says whether it was there before. */
  created: boolean;
}

/** What a call really changed, as far as its history knows. */
export const changesMade = ({ call, result }: Call): ChangeSummary[] =>
  result ? changesOf(call) : [];

/** The calls of a line of events in order, with those of the subagents that finished within it. */
export function callsIn(session: Session, events: LinkedEvent[]): Call[] {
  const firsts = [...session.events.values()].filter(({ startedBy }) => startedBy);
  const subagents = groupBy(firsts, ({ startedBy }) => startedBy);
  const held = new Set(events);
  const within = (event?: LinkedEvent): LinkedEvent | undefined =>
    event && held.has(event) ? event : undefined;
  const calls: Call[] = [];
  const pending = events.map((event) => ({ event, delegated: false })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { event: call, delegated } = next;
    if (call.entry.kind !== 'call') continue;
    const [result, report] = [within(call.result), within(call.report)];
    const unlogged =
      call.entry.meaning === 'delegate' && result?.entry.status === 'ok' && !subagents.has(call);
    calls.push({ call, result, report, delegated, unlogged });
    const finish = result?.entry.background ? report : result;
    if (!finish) continue;
    // A subagent can be woken again later, and that work is not this call's.
    const until = finish.entry.time ?? Infinity;
    for (const event of walk(subagents.get(call) ?? []).reverse()) {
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
  for (const one of calls)
    for (const change of changesMade(one)) {
      const key = pathOf(change.path, one.call);
      const earlier = files.get(key);
      files.delete(key);
      files.set(key, {
        ...change,
        added: change.added + (earlier?.added ?? 0),
        removed: change.removed + (earlier?.removed ?? 0),
        shell: change.shell ?? earlier?.shell,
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
