import type { Session } from '../../src/lib/core/model/session';
import { historyOf } from '../../src/lib/core/model/session';

/** A session's turns as lines: number, label, and for a side branch its kind and where it hangs. */
export function turnLines({ nodes, spans }: Session) {
  return nodes
    .filter((node) => node.kind === 'turn')
    .map(({ number, label, aside, parent }) => {
      const above = spans.get(parent!)!.node;
      return `${number} ${label}${aside ? ` (${aside} under ${above.number ?? above.kind})` : ''}`;
    });
}

export const numbered = (session: Session, number: string) =>
  session.nodes.find((node) => node.number === number)!;

/** The prompts and replies that lead to the end of a node. */
export const saidUpTo = (session: Session, number: string) =>
  historyOf(session.spans.get(numbered(session, number).id)!.last)
    .filter(({ entry }) => entry.kind === 'prompt' || entry.kind === 'reply')
    .map(({ entry }) => entry.gist);
