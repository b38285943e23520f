import type { MarkedNode } from '../annotations/apply';
import type { ToolMeaning } from '../model/kinds';
import type { NodeKind } from '../model/tree';

const circle = (radius: number, x = 8, y = 8): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** Strokes on a 16 by 16 grid. They are data because the page, print and exported pictures all draw them. */
export const GLYPHS = {
  chapter: 'M8 4.5C6.5 3 4 3 2 3v9.5c2 0 4.5 0 6 1.5 1.5-1.5 4-1.5 6-1.5V3c-2 0-4.5 0-6 1.5V14',
  reply: 'M2.5 3h11v8H7l-3 2.5V11H2.5z',
  decision: 'M8 1.5 14.5 8 8 14.5 1.5 8z',
  subagent: 'M2.5 5.5h11v8h-11zM8 5.5v-3M6 8.5v2M10 8.5v2',
  compaction: 'M2.5 8h11M5.5 2.5 8 5l2.5-2.5M5.5 13.5 8 11l2.5 2.5',
  info: `${circle(6)}M8 7.5V11M8 5v.1`,
  option: circle(4.5),
  taken: 'M3 8.5 6.5 12 13 4.5',
  topic: 'M6.5 2.5l-1.5 11M11 2.5l-1.5 11M3 6h11M2 10h11',
  branch: `M4.5 2v12M4.5 11c0-3 7-1.5 7-5${circle(1.75, 11.5, 4)}`,
  insight: 'M6 11c0-1.5-2-2.5-2-5a4 4 0 0 1 8 0c0 2.5-2 3.5-2 5zM6.5 14h3',
  read: 'M3.5 2h6l3 3v9h-9zM6 8h4M6 11h4',
  edit: 'M2.5 13.5l.8-3.3L11 2.5 13.5 5l-7.7 7.7zM9.5 4 12 6.5',
  run: 'M2.5 4l4 4-4 4M8.5 12.5h5',
  search: `${circle(4.5, 7, 7)}M10.5 10.5 14 14`,
  fetch: `${circle(6)}M2 8h12M8 2c-3.5 3.5-3.5 8.5 0 12 3.5-3.5 3.5-8.5 0-12`,
  todo: 'M2 4.5 3.5 6 6 3M2 11.5 3.5 13 6 10M9 4.5h5M9 11.5h5',
  tool: `M8 1.5l5.5 3.25v6.5L8 14.5l-5.5-3.25v-6.5z${circle(1.5)}`,
  star: 'M8 1.8l1.9 4 4.3.6-3.1 3 .7 4.4L8 11.7l-3.8 2.1.7-4.4-3.1-3 4.3-.6z',
  note: 'M2.5 2.5h11v7l-4 4h-7zM9.5 13.5v-4h4',
  chevron: 'M6 3.5 10.5 8 6 12.5',
};

export type Glyph = keyof typeof GLYPHS;

const BY_KIND: Record<NodeKind, Glyph | undefined> = {
  session: undefined,
  chapter: 'chapter',
  turn: undefined,
  phase: undefined,
  work: 'tool',
  reply: 'reply',
  decision: 'decision',
  subagent: 'subagent',
  compaction: 'compaction',
  note: 'info',
  option: 'option',
  topic: 'topic',
  branch: 'branch',
  insight: 'insight',
};

const BY_MEANING: Partial<Record<ToolMeaning, Glyph>> = {
  read: 'read',
  edit: 'edit',
  run: 'run',
  search: 'search',
  fetch: 'fetch',
  todo: 'todo',
};

/** A shape for each kind, so that none is told by its colour alone. */
export function glyphOf({ kind, meaning, taken, aside }: MarkedNode): Glyph | undefined {
  if (taken) return 'taken';
  if (kind === 'turn' && aside) return 'branch';
  return (kind === 'work' && meaning && BY_MEANING[meaning]) || BY_KIND[kind];
}

export type Tint = 'plain' | 'chapter' | 'agent' | 'decision' | 'quiet' | 'own';

export function tintOf({ kind, mark, taken }: MarkedNode): Tint {
  if (mark?.added) return 'own';
  if (kind === 'chapter') return 'chapter';
  if (kind === 'subagent') return 'agent';
  if (kind === 'decision' || taken) return 'decision';
  return kind === 'compaction' || kind === 'note' ? 'quiet' : 'plain';
}

/** What the person said or made, and not a step of the agent's. */
export const isHeadline = ({ kind, mark }: MarkedNode): boolean =>
  ['session', 'chapter', 'turn', 'phase', 'decision', 'topic'].includes(kind) || !!mark?.added;
