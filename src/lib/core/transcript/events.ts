import { groupBy } from '../model/groups';
import { historyOf, type LinkedEvent, type Session } from '../model/session';
import { walk } from '../tree/turns';

/** A result is shown with its call. */
export const isListed = ({ entry, call }: LinkedEvent): boolean =>
  entry.kind === 'result' ? !call : entry.kind !== 'link' && entry.kind !== 'output';

const started = new WeakMap<Session, Map<LinkedEvent | undefined, LinkedEvent[]>>();

/** The events of the subagents that a call started. */
export function delegatedBy(session: Session, call: LinkedEvent): LinkedEvent[] {
  let firsts = started.get(session);
  if (!firsts) {
    const all = [...session.events.values()].filter(({ startedBy }) => startedBy);
    started.set(session, (firsts = groupBy(all, ({ startedBy }) => startedBy)));
  }
  return (firsts.get(call) ?? []).flatMap((first) =>
    walk([first]).filter(({ thread }) => thread === first.thread),
  );
}

/** All that a node stands for: the live line for the session, and the question for an option. */
export function eventsOf(session: Session, nodeId: string): LinkedEvent[] {
  const span = session.spans.get(nodeId);
  if (!span) return [];
  const { node, events, last } = span;
  if (node.kind === 'option') return last ? [last] : [];
  if (node.kind !== 'session') return events;
  const live = session.nodes.filter(({ kind, aside }) => kind === 'turn' && !aside);
  return live.length
    ? live.flatMap(({ id }) => session.spans.get(id)?.events ?? [])
    : historyOf(last);
}

/** What a node's transcript lists. A subagent's own work follows the call that started it. */
export function shownEvents(session: Session, nodeId: string): LinkedEvent[] {
  const events = eventsOf(session, nodeId);
  const isSubagent = session.spans.get(nodeId)?.node.kind === 'subagent';
  const inner = (isSubagent ? events : [])
    .flatMap((event) => delegatedBy(session, event))
    .filter(({ entry, startedBy }) => !(entry.kind === 'prompt' && startedBy?.entry.task));
  return events.concat(inner).filter(isListed);
}
