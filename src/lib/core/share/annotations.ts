import { applyMarks, marksByNode, type MarkedNode } from '../annotations/apply';
import type { TopicEvent } from '../model/events';
import { MARK, type Mark } from '../model/mark';
import type { Session } from '../model/session';
import { oneLine } from '../text/shorten';
import { pick } from './fields';
import type { ShareRequest } from './request';

const NOTE_LABEL = 160;

/** A private note leaves as a node under its own, so that it never mixes with the recipient's. */
const noteAsNode = ({ thread, node, note = '' }: Mark, index: number): Mark => ({
  thread,
  node: `note${index}`,
  parent: node,
  added: { kind: 'insight', time: 0 },
  label: `Note: ${oneLine(note, NOTE_LABEL)}`,
  text: note,
});

/** The tree with the user's names, stars and own nodes, and their notes if these were chosen. */
export function annotated(session: Session, marks: Mark[], request: ShareRequest): MarkedNode[] {
  const merged = [...marksByNode(marks).values()];
  const plain = applyMarks(session.nodes, merged);
  const present = new Set(plain.map(({ id }) => id));
  const notes = merged.filter(({ note, node }) => request.notes && note && present.has(node));
  const allowed = [...merged, ...notes.map(noteAsNode)].map(
    (mark) => pick(mark, MARK, request.level, String) as Mark,
  );
  return applyMarks(session.nodes, allowed).map((node) => {
    if (!node.mark) return node;
    return { ...node, starred: node.mark.star ?? node.starred, start: node.start || undefined };
  });
}

/** The body of a node that the user added. */
export const topicOf = ({ id, label, mark }: MarkedNode): TopicEvent => ({
  kind: 'topic',
  id,
  parent: null,
  label,
  text: mark?.text ?? '',
});
