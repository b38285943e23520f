import type { NoteKind } from '../model/events';
import type { Linked, Session } from '../model/session';
import { callLine, type CallLine } from '../transcript/calls';
import { describeSpending, spendingOf } from '../transcript/spending';

/** What Run shows of a node beyond the node itself. Small enough to hold for a whole session. */
export interface RunFacts {
  /** The start of the prose that led to the step. */
  lead?: string;
  /** `repeat` counts the earlier calls with the same input in the same turn or subagent. */
  calls?: (CallLine & { repeat?: number })[];
  note?: NoteKind;
  /** The step is the first of its turn. */
  opens?: true;
  /** The agent gave control back with this reply. */
  closes?: true;
  /** Turns and subagents: tokens, cost and model. */
  spending?: string;
}

export type RunFactsByNode = Map<string, RunFacts>;

/** A turn or subagent, as far as it has been read. */
interface Run {
  /** How often each signature was called. */
  seen: Map<unknown, number>;
  /** The last reply, unless work followed it. */
  answer?: RunFacts;
}

function stepFacts(session: Session, events: Linked[], seen: Map<unknown, number>): RunFacts {
  const calls = events
    .filter(({ entry }) => entry.kind === 'call')
    .map((call) => {
      const repeat = seen.get(call.entry.signature);
      seen.set(call.entry.signature, (repeat ?? 0) + 1);
      return { ...callLine(session, call), repeat };
    });
  if (!calls.length) return { note: events.findLast(({ entry }) => entry.note)?.entry.note };
  return { calls, lead: events.find(({ entry }) => entry.kind === 'reply')?.entry.gist };
}

export function runFactsOf(session: Session): RunFactsByNode {
  const byNode: RunFactsByNode = new Map();
  const runs = new Map<string | null, Run>();
  for (const { id, kind, parent } of session.nodes) {
    if (['session', 'chapter', 'option', 'topic'].includes(kind)) continue;
    let facts: RunFacts = {};
    if (kind !== 'turn') {
      const run: Run = runs.get(parent) ?? { seen: new Map() };
      facts = stepFacts(session, session.spans.get(id)?.events ?? [], run.seen);
      if (!runs.has(parent)) facts.opens = true;
      runs.set(parent, run);
      if (facts.calls || kind === 'reply' || kind === 'decision')
        run.answer = kind === 'reply' ? facts : undefined;
    }
    if (kind === 'turn' || kind === 'subagent')
      facts.spending = describeSpending(spendingOf(session, id));
    byNode.set(id, facts);
  }
  const isWorking = session.summary.state === 'working';
  for (const [id, { answer }] of runs)
    if (answer && !(isWorking && session.spans.get(id ?? '')?.node.tip)) answer.closes = true;
  return byNode;
}
