import { outlineLines, runTextLine } from '$lib/core/export/view-lines';
import { runLines } from '$lib/core/view/run-lines';
import type { Row } from '$lib/core/view/project';
import { nextTask } from '$lib/platform/tasks';
import type { ViewLine } from '$lib/services/export';
import { runFacts } from '$lib/state/run-facts.svelte';
import type { OpenSession } from '$lib/state/session.svelte';

const LINES_A_TASK = 1000;

async function inPieces<Item>(
  items: Item[],
  word: (some: Item[]) => ViewLine[],
): Promise<string[]> {
  const pieces: string[] = [];
  for (let at = 0; at < items.length; at += LINES_A_TASK) {
    await nextTask();
    pieces.push(JSON.stringify(word(items.slice(at, at + LINES_A_TASK))));
  }
  return pieces;
}

/** A view's lines as pieces of JSON, made between frames. */
export async function viewLines(
  session: OpenSession,
  view: 'outline' | 'run',
  rows: Row[],
  withDetail: boolean,
): Promise<string[]> {
  if (view === 'outline') return inPieces(rows, outlineLines);
  const facts = runFacts(session);
  await facts.load();
  return inPieces(runLines(rows, facts.byNode, session.summary), (lines) =>
    lines.map((line) => ({
      ...runTextLine(line),
      call: withDetail && line.kind === 'call' ? line.key : undefined,
    })),
  );
}
