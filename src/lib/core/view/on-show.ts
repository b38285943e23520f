import type { MarkedNode } from '../annotations/apply';
import type { Outgoing } from '../outgoing/outgoing';
import { loadCall } from '../transcript/calls';
import { previewOf } from '../transcript/preview';
import type { Filters, Matches } from './filter';
import { project, type Row } from './project';
import { runFactsOf } from './run-facts';
import { runLines, type RunLine } from './run-lines';
import { shapeTree, type SubagentMode } from './shape';

/** How the page shows a session, by node ids. An exit draws the same rows from outgoing text. */
export interface OnShow {
  view: string;
  subagents: SubagentMode;
  filters: Filters;
  /** The unfolded nodes. */
  open: Set<string>;
  matches?: Matches;
  /** Run: with each call's arguments, and so many lines of its output. 0 is all of them. */
  detail: boolean;
  outputLines: number;
}

type IsOpen = (node: MarkedNode) => boolean;

export function projectionOf(
  { nodes }: Outgoing,
  { subagents, filters: { promptsOnly }, open, matches }: OnShow,
): { project: (isOpen: IsOpen) => Row[]; isOpen: IsOpen } {
  const shape = shapeTree(nodes, subagents);
  return {
    project: (isOpen) => project(shape, { isOpen, matches, promptsOnly }),
    isOpen: ({ id }) => open.has(id),
  };
}

export function rowsOnShow(out: Outgoing, onShow: OnShow): Row[] {
  const { project, isOpen } = projectionOf(out, onShow);
  return project(isOpen);
}

/** The lines of Run. With Detail on, a call's `body` holds its arguments and output. */
export async function runOnShow(
  { session, load }: Outgoing,
  rows: Row[],
  { detail, outputLines }: OnShow,
): Promise<(RunLine & { body?: string[] })[]> {
  const lines: (RunLine & { body?: string[] })[] = runLines(
    rows,
    runFactsOf(session),
    session.summary,
  );
  for (const line of detail ? lines : []) {
    const call = line.kind === 'call' && session.events.get(line.key);
    if (!call) continue;
    const { args, output, cut = '' } = previewOf(await loadCall(session, call, load), outputLines);
    line.body = [...args, output, cut].filter(Boolean);
  }
  return lines;
}
