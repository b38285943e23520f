import { costOf, formatCost } from '../cost/cost';
import { PriceList } from '../cost/price-list';
import { isCopiedUsage, modelCallsIn, spendsOf } from '../cost/spends';
import type { Bill } from '../model/bill';
import { groupBy } from '../model/groups';
import type { LinkedEvent, Session } from '../model/session';
import { formatCount } from '../text/format';
import { oneLine } from '../text/shorten';
import { delegatedBy, eventsOf } from './events';

export interface Spending {
  outputTokens: number;
  /** The size of the context at the last model call. */
  contextTokens?: number;
  bill?: Bill;
  models: string[];
}

function spendingOver(events: LinkedEvent[]): Spending {
  // A model call's usage is logged many times over, and the last stands.
  const logged = events.flatMap(({ entry }) => entry.usage ?? []);
  const usages = [...new Map(logged.map((usage) => [usage.key, usage])).values()];
  return {
    outputTokens: events.reduce((sum, { spent }) => sum + spent, 0),
    contextTokens: usages.findLast(({ input }) => input)?.input,
    models: [...new Set(usages.flatMap(({ model }) => model ?? []))],
  };
}

const modelCalls = new WeakMap<Session, Map<LinkedEvent | undefined, LinkedEvent[]>>();

/**
 * Each model call under the event that shows it. One that is known only from a companion stands
 * under the last call that had delegated work by then.
 */
function placeModelCalls({ events }: Session): Map<LinkedEvent | undefined, LinkedEvent[]> {
  const delegations = [...events.values()].filter(({ entry }) => entry.meaning === 'delegate');
  return groupBy(modelCallsIn(events.values()), (call) =>
    isCopiedUsage(call)
      ? delegations.findLast(({ entry }) => (entry.time ?? 0) <= (call.entry.time ?? 0))
      : call,
  );
}

/** The model calls of a node and of all the subagents under it. */
export function billOfNode(session: Session, nodeId: string): Bill | undefined {
  const kind = session.spans.get(nodeId)?.node.kind;
  if (kind === 'session') return session.summary.bill;
  if (kind === 'option') return undefined;
  const calls = modelCalls.get(session) ?? placeModelCalls(session);
  modelCalls.set(session, calls);
  const events = new Set(eventsOf(session, nodeId));
  // The loop also visits what it adds, which reaches the subagents of subagents.
  for (const event of events) for (const inner of delegatedBy(session, event)) events.add(inner);
  const lacks = [...events].some(
    (event) => event.result?.entry.thread && !delegatedBy(session, event).length,
  );
  return {
    spends: spendsOf([...events].flatMap((event) => calls.get(event) ?? [])),
    lacks: lacks ? 'subagents' : undefined,
  };
}

/** A subagent's is its own. The session's covers all branches, as its header does. */
export function spendingOf(session: Session, nodeId: string): Spending {
  const { summary, spans } = session;
  const kind = spans.get(nodeId)?.node.kind;
  const events = kind === 'option' ? [] : eventsOf(session, nodeId);
  const inner = kind === 'subagent' ? events.flatMap((event) => delegatedBy(session, event)) : [];
  const spending = {
    ...spendingOver(inner.length ? inner : events),
    bill: billOfNode(session, nodeId),
  };
  return kind === 'session' ? { ...spending, outputTokens: summary.stats.outputTokens } : spending;
}

/** "1.2k tokens out · 48k in context · $0.31 · claude-opus". Without prices, only a logged cost is told. */
export const describeSpending = (
  { outputTokens, contextTokens, bill, models }: Spending,
  prices = new PriceList(),
): string =>
  [
    outputTokens && `${formatCount(outputTokens)} tokens out`,
    contextTokens && `${formatCount(contextTokens)} in context`,
    bill && formatCost(costOf(prices.chargesOf(bill))),
    oneLine(models.join(', '), 200),
  ]
    .filter(Boolean)
    .join(' · ');
