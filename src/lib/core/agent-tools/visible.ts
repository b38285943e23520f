import { withoutCutWord } from '../text/shorten';
import { applyMarks, type MarkedNode } from '../annotations/apply';
import type { Mark } from '../model/mark';
import type { Session, Span } from '../model/session';
import type { TreeNode } from '../model/tree';
import type { Redactor } from '../redact/redactor';
import { isHeading } from './names';

export const HIDDEN = '(hidden from the model)';

/** Its label may come from something that the person hid from the model. */
function isPrivate({ node, events, prompt }: Span): boolean {
  if (node.kind === 'turn') return !!prompt?.entry.private;
  return !isHeading(node) && events.some(({ entry }) => entry.private);
}

/** The logged nodes, without the words of private events. A heading may repeat a turn's label. */
export function publicNodes({ nodes, spans }: Session): TreeNode[] {
  const hidden = new Set([...spans.values()].filter(isPrivate).map(({ node }) => node.id));
  if (!hidden.size) return nodes;
  const turns = nodes.filter(({ id, kind }) => kind === 'turn' && hidden.has(id));
  const repeats = ({ label }: TreeNode): boolean =>
    turns.some((turn) => turn.label.includes(label.replace(/…$/, '').slice(0, 40)));
  return nodes.map((node) =>
    hidden.has(node.id) || (isHeading(node) && repeats(node))
      ? { ...node, label: HIDDEN, hint: undefined }
      : node,
  );
}

/** The tree as a model may know it. Filters and look-ups use it too, so a match betrays nothing. */
export function visibleNodes(session: Session, marks: Mark[], redactor: Redactor): MarkedNode[] {
  const logged = publicNodes(session).map((node) =>
    node.label.includes('…') ? { ...node, label: withoutCutWord(node.label) } : node,
  );
  const open = marks.map((mark) => ({ ...mark, note: undefined, seenAs: undefined }));
  const nodes = applyMarks(logged, open);
  // Only the words: a user's word must not break a number, an id or a kind.
  const words = nodes.map(({ label, hint, bookmark, files, commit, mark }) => {
    return { label, hint, bookmark, files, commit, mark };
  });
  const masked = redactor.scrub<typeof words>(redactor.deep(words));
  return nodes.map((node, at) => (masked[at] === words[at] ? node : { ...node, ...masked[at] }));
}
