import { outlineLines, runTextLine } from '$lib/core/export/view-lines';
import { runLines } from '$lib/core/run/lines';
import type { Row } from '$lib/core/view/project';
import type { ViewLine } from '$lib/services/export';
import { runFacts } from '$lib/state/run-facts.svelte';
import type { OpenSession } from '$lib/state/session.svelte';

export async function viewLines(
  session: OpenSession,
  view: 'outline' | 'run',
  rows: Row[],
  withDetail: boolean,
): Promise<ViewLine[]> {
  if (view === 'outline') return outlineLines(rows);
  const facts = runFacts(session);
  await facts.load();
  return runLines(rows, facts.byNode, session.summary).map((line) => ({
    ...runTextLine(line),
    call: withDetail && line.kind === 'call' ? line.key : undefined,
  }));
}
