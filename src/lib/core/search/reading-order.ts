import { groupBy } from '../model/groups';
import type { LinkedEvent, Session } from '../model/session';
import type { TreeNode } from '../model/tree';
import type { Match } from './hit';

type Found = Omit<Match, 'source'>;

/** The turn that a node is in. A subagent's steps are in the turn that started it. */
export function turnOf({ spans }: Session, id: string | undefined): Match['turn'] {
  let node = spans.get(id ?? '')?.node;
  while (node && node.kind !== 'turn') node = spans.get(node.parent ?? '')?.node;
  return node && { number: node.number, label: node.label };
}

function placed<Each extends Found>(
  matches: Each[],
  session: Session,
): { match: Each; order: number }[] {
  const { events, spans } = session;
  const previews = new Map<string | undefined, LinkedEvent>();
  for (const event of events.values())
    if (event.entry.fullOutput) previews.set(event.entry.fullOutput, event);
  return matches.map((match) => {
    const event = previews.get(match.event) ?? events.get(match.event ?? '');
    // A result is shown with its call.
    const shown = (event?.entry.kind === 'result' && event.call) || event;
    const node = match.node ?? shown?.node;
    const number = spans.get(node ?? '')?.node.number;
    return {
      match: { ...match, node, number, turn: turnOf(session, node) },
      order: shown ? shown.order * 2 + Number(shown !== event) : -1,
    };
  });
}

/** Gives each match its node, number and turn. */
export const located = <Each extends Found>(matches: Each[], session: Session): Each[] =>
  placed(matches, session).map(({ match }) => match);

/** Locates the matches, and sorts them by node and then by time. */
export function inReadingOrder<Each extends Found>(matches: Each[], session: Session): Each[] {
  const ranks = rankNodes(session.nodes);
  const rankOf = ({ node }: Found): number => ranks.get(node) ?? ranks.size;
  return placed(matches, session)
    .sort((a, b) => rankOf(a.match) - rankOf(b.match) || a.order - b.order)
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
