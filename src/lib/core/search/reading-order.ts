import { groupBy } from '../model/groups';
import type { LinkedEvent, Session } from '../model/session';
import type { TreeNode } from '../model/tree';
import type { Match } from './hit';

/** Gives each match its node, and sorts them by node and then by time. */
export function inReadingOrder<Found extends Omit<Match, 'source'>>(
  matches: Found[],
  { events, nodes, spans }: Session,
): Found[] {
  const previews = new Map<string | undefined, LinkedEvent>();
  for (const event of events.values())
    if (event.entry.fullOutput) previews.set(event.entry.fullOutput, event);
  const ranks = rankNodes(nodes);
  return matches
    .map((match) => {
      const event = previews.get(match.event) ?? events.get(match.event ?? '');
      // A result is shown with its call.
      const shown = (event?.entry.kind === 'result' && event.call) || event;
      const node = match.node ?? shown?.node;
      return {
        match: { ...match, node, number: spans.get(node ?? '')?.node.number ?? match.number },
        rank: ranks.get(node) ?? nodes.length,
        order: shown ? shown.order * 2 + Number(shown !== event) : -1,
      };
    })
    .sort((a, b) => a.rank - b.rank || a.order - b.order)
    .map(({ match }) => match);
}

/** Each node's place in the outline with everything unfolded. */
export function rankNodes(
  nodes: Pick<TreeNode, 'id' | 'parent'>[],
): Map<string | undefined, number> {
  const children = groupBy(nodes, ({ parent }) => parent);
  const ranks = new Map<string | undefined, number>();
  const waiting = children.get(null)?.toReversed() ?? [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    ranks.set(node.id, ranks.size);
    for (const child of children.get(node.id)?.toReversed() ?? []) waiting.push(child);
  }
  return ranks;
}
