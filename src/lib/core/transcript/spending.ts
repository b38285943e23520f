import type { LinkedEvent, Session } from '../model/session';
import { formatCount } from '../text/format';
import { oneLine } from '../text/shorten';
import { delegatedBy, eventsOf } from './events';

export interface Spending {
  outputTokens: number;
  /** The size of the context at the last model call. */
  contextTokens?: number;
  /** Only where the log records it. */
  costUsd?: number;
  models: string[];
}

function spendingOver(events: LinkedEvent[]): Spending {
  // A model call's usage is logged many times over, and the last stands.
  const logged = events.flatMap(({ entry }) => entry.usage ?? []);
  const usages = [...new Map(logged.map((usage) => [usage.key, usage])).values()];
  return {
    outputTokens: events.reduce((sum, { spent }) => sum + spent, 0),
    contextTokens: usages.findLast(({ input }) => input)?.input,
    costUsd: usages.reduce((sum, { costUsd = 0 }) => sum + costUsd, 0) || undefined,
    models: [...new Set(usages.flatMap(({ model }) => model ?? []))],
  };
}

/** A subagent's is its own. The session's covers all branches, as its header does. */
export function spendingOf(session: Session, nodeId: string): Spending {
  const { summary, spans } = session;
  const kind = spans.get(nodeId)?.node.kind;
  const events = kind === 'option' ? [] : eventsOf(session, nodeId);
  const inner = kind === 'subagent' ? events.flatMap((event) => delegatedBy(session, event)) : [];
  const spending = spendingOver(inner.length ? inner : events);
  if (kind !== 'session') return spending;
  const costUsd = summary.costUsd ?? spending.costUsd;
  return { ...spending, outputTokens: summary.stats.outputTokens, costUsd };
}

/** "1.2k tokens out · 48k in context · $0.31 · claude-opus". */
export const describeSpending = ({
  outputTokens,
  contextTokens,
  costUsd,
  models,
}: Spending): string =>
  [
    outputTokens && `${formatCount(outputTokens)} tokens out`,
    contextTokens && `${formatCount(contextTokens)} in context`,
    costUsd && `$${costUsd >= 0.1 ? costUsd.toFixed(2) : costUsd.toPrecision(2)}`,
    oneLine(models.join(', '), 200),
  ]
    .filter(Boolean)
    .join(' · ');
