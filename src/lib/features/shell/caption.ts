import type { MarkedNode } from '$lib/core/annotations/apply';
import type { NodeKind } from '$lib/core/model/tree';
import { formatDuration, formatWhen } from '$lib/core/text/format';
import { asideOf } from '$lib/core/view/badges';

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

/** "Turn 7", or "Phase 2.1–2.31". */
export function nameOf({ kind, number, turns, steps }: MarkedNode): string {
  const numbers = number ?? [...new Set(turns ?? steps)].join('–');
  return `${KINDS[kind]} ${numbers}`.trim();
}

/** "Mar 3, 14:32 · 11 min". */
export function captionOf(node: MarkedNode): string {
  const { start, workedMs, mark } = node;
  return [
    asideOf(node),
    mark?.byModel?.label && !mark.label && 'label written by a model',
    start && formatWhen(start, 'both'),
    workedMs && formatDuration(workedMs),
  ]
    .filter(Boolean)
    .join(' · ');
}
