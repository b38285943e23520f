import { applyMarks, marksByNode, type MarkedNode } from '../annotations/apply';
import { MARK, type Mark } from '../model/mark';
import type { TreeNode } from '../model/tree';
import { oneLine } from '../text/shorten';
import { pick } from './levels';
import type { Selection } from './selection';

const NOTE_LABEL = 160;

/** One mark for each node, with only the fields that the selection lets out. */
export function marksToLeave(marks: Mark[], { level, notes }: Selection): Mark[] {
  return [...marksByNode(marks).values()].flatMap((mark) => {
    const { thread, node, note, byModel } = mark;
    const kept = pick(mark, MARK, level ?? 'tools', String) as Partial<Mark>;
    // A model's summary has no place in a share file, but exports show it.
    if (byModel && !level) kept.byModel = byModel;
    if (note && notes) kept.note = note;
    return Object.keys(kept).length > 1 ? [{ ...kept, thread, node }] : [];
  });
}

/** A private note leaves as a node under its own, so that it never mixes with the recipient's. */
const noteAsNode = ({ thread, node, note = '' }: Mark, index: number): Mark => ({
  thread,
  node: `note${index}`,
  parent: node,
  added: { kind: 'insight', time: 0 },
  label: `Note: ${oneLine(note, NOTE_LABEL)}`,
  text: note,
});

/** The marks with a node for each of their notes. Give it masked marks, since it shortens them. */
export function withNoteNodes(nodes: TreeNode[], marks: Mark[]): Mark[] {
  if (!marks.some(({ note }) => note)) return marks;
  const present = new Set(applyMarks(nodes, marks).map(({ id }) => id));
  const notes = marks.filter(({ note, node }) => note && present.has(node));
  return [...marks.map((mark) => ({ ...mark, note: undefined })), ...notes.map(noteAsNode)];
}

/** The tree with the user's names, stars and own nodes. */
export const annotated = (nodes: TreeNode[], marks: Mark[]): MarkedNode[] =>
  applyMarks(nodes, marks).map((node) =>
    node.mark
      ? { ...node, starred: node.mark.star ?? node.starred, start: node.start || undefined }
      : node,
  );
