import type { MarkedNode } from '$lib/core/annotations/apply';
import type { NodeKind, TreeNode } from '$lib/core/model/tree';
import { formatDuration, formatWhen } from '$lib/core/text/format';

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

/** "Turn 7", or "Phase 2.1–2.31". */
export function nameOf({ kind, number, turns, steps }: MarkedNode): string {
  const numbers = number ?? [...new Set(turns ?? steps)].join('–');
  return `${KINDS[kind]} ${numbers}`.trim();
}

/** "Mar 3, 14:32 · 11 min". */
export function captionOf({ aside, start, workedMs, mark }: MarkedNode): string {
  return [
    aside && ASIDES[aside],
    mark?.byModel?.label && !mark.label && 'label written by a model',
    start && formatWhen(start, 'both'),
    workedMs && formatDuration(workedMs),
  ]
    .filter(Boolean)
    .join(' · ');
}
