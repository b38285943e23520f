import type { NoteKind } from '../model/events';
import type { LinkedEvent, Session } from '../model/session';
import { formatDuration } from '../text/format';
import { callLine, type CallLine, type CallStatus } from '../transcript/calls';
import { describeSpending, spendingOf } from '../transcript/spending';

/** Worded here, in the worker, since the page lines up every call again on each fold. */
interface RunCall {
  key: string;
  title: string;
  text: string;
  note?: string;
  /** The same turn or subagent made it before, with the same input. */
  repeated?: true;
  status: CallStatus;
  duration?: string;
  nested?: true;
}

/** What Run shows of a node beyond the node itself. Small enough to hold for a whole session. */
export interface RunFacts {
  /** The start of the prose that led to the step. */
  lead?: string;
  calls?: RunCall[];
  isPlan?: true;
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

function runCall(line: CallLine, count: number): RunCall {
  const { id, tool, subject, status, durationMs, nested, added, removed } = line;
  const changed = [added && `+${added}`, removed && `−${removed}`].filter(Boolean).join(' ');
  return {
    key: id,
    title: tool,
    text: subject,
    note: count > 1 ? `↻ repeated, call ${count}` : changed || undefined,
    repeated: count > 1 || undefined,
    status,
    duration: durationMs ? formatDuration(durationMs) : undefined,
    nested,
  };
}

function stepFacts(session: Session, events: LinkedEvent[], seen: Map<unknown, number>): RunFacts {
  const calls = events.filter(({ entry }) => entry.kind === 'call');
  if (!calls.length) return { note: events.findLast(({ entry }) => entry.note)?.entry.note };
  return {
    lead: events.find(({ entry }) => entry.kind === 'reply')?.entry.gist,
    isPlan: calls[0]?.entry.meaning === 'plan' || undefined,
    calls: calls.map((call) => {
      const count = (seen.get(call.entry.signature) ?? 0) + 1;
      seen.set(call.entry.signature, count);
      return runCall(callLine(session, call), count);
    }),
  };
}

export function runFactsOf(session: Session): RunFactsByNode {
  const byNode: RunFactsByNode = new Map();
  const runs = new Map<string | null, Run>();
  /** By phase: the turn or subagent that its steps belong to. */
  const owners = new Map<string | null, string | null>();
  for (const { id, kind, parent: above } of session.nodes) {
    const parent = owners.get(above) ?? above;
    if (kind === 'phase') owners.set(id, parent);
    if (['session', 'chapter', 'phase', 'option', 'topic'].includes(kind)) continue;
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
