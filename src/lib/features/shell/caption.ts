import type { MarkedNode } from '$lib/core/annotations/apply';
import type { NodeKind, TreeNode } from '$lib/core/model/tree';
import { formatDuration } from '$lib/core/text/format';

const KINDS: Record<NodeKind, string> = {
  session: 'Session',
  chapter: 'Chapter',
  turn: 'Turn',
  phase: 'Phase',
  work: 'Step',
  reply: 'Reply',
  decision: 'Decision',
  subagent: 'Subagent',
  compaction: 'Compaction',
  note: 'Note',
  option: 'Option',
  topic: 'Topic',
  branch: 'Branch',
  insight: 'Insight',
};

const ASIDES: Record<NonNullable<TreeNode['aside']>, string> = {
  abandoned: 'abandoned branch',
  fork: 'forked session',
  explored: 'explored',
  'not-taken': 'not taken',
};

const WHEN: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
};

/** "Turn 7 · Mar 3, 14:32 · 11 min". */
export function captionOf({ kind, number, turns, aside, start, end, mark }: MarkedNode): string {
  return [
    number ? `${KINDS[kind]} ${number}` : KINDS[kind],
    turns && (turns[0] === turns[1] ? `turn ${turns[0]}` : `turns ${turns.join('–')}`),
    aside && ASIDES[aside],
    start && new Date(start).toLocaleString(undefined, WHEN),
    start && end && end > start && formatDuration(end - start),
    mark?.byModel?.label && !mark.label && 'label written by a model',
  ]
    .filter(Boolean)
    .join(' · ');
}
