import type { MarkedNode } from '../annotations/apply';
import type { Shape } from './shape';

/**
 * The nodes to open so that about `room` rows tell the story. Chapters open together or not at
 * all, and then the turns with the most work show their phases. Steps stay folded.
 */
export function openingFolds({ root, children }: Shape, room: number): string[] {
  const under = ({ id }: MarkedNode): MarkedNode[] => children.get(id) ?? [];
  const open: string[] = [];
  let shown = root ? under(root) : [];
  let rows = shown.length;
  while (shown.some(({ kind }) => kind === 'chapter')) {
    const chapters = shown.filter(({ kind }) => kind === 'chapter');
    rows += chapters.flatMap(under).length;
    if (rows > room) return open;
    open.push(...chapters.map(({ id }) => id));
    shown = shown.flatMap((node) => (node.kind === 'chapter' ? under(node) : node));
  }
  for (const turn of shown.toSorted((a, b) => b.calls - a.calls)) {
    const parts = under(turn);
    const hasParts = parts.some(({ kind }) => kind === 'phase' || kind === 'subagent');
    if (!hasParts || rows + parts.length > room) continue;
    rows += parts.length;
    open.push(turn.id);
  }
  return open;
}
