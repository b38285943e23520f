/** What the reading tools answer, apart from the tree. */

import { loadDocument } from '../export/document';
import { documentMarkdown } from '../export/markdown';
import { leavingHits } from '../outgoing/hits';
import { titleOf, type Outgoing } from '../outgoing/outgoing';
import type { OutgoingRow } from '../outgoing/rows';
import type { Hit } from '../search/hit';
import { shorten } from '../text/shorten';
import { handleOf } from './names';
import { moreLines, pageOf, type Paging } from './page';

export const dateOf = (time: number | undefined): string | null =>
  time ? new Date(time).toJSON() : null;

/** `open` is the id of the session on screen. The query sees masked text, so a match betrays nothing. */
export function listSessions(
  rows: OutgoingRow<'agent'>[],
  { query = '', open, ...paging }: Paging & { query?: string; open?: string },
): object {
  const words = query.toLowerCase().split(/\s+/);
  const found = rows.filter(({ title, agent, folder, branch }) => {
    const text = [title, agent, folder, branch].join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const { items, ...rest } = pageOf(found, paging, (row) => ({
    id: row.id,
    native_id: row.nativeIds[0],
    title: row.title,
    agent: row.agent,
    folder: row.folder,
    branch: row.branch,
    state: row.state,
    last_active: dateOf(row.end),
    turns: row.stats.turns,
    open: row.id === open || undefined,
  }));
  return { sessions: items, ...rest };
}

export interface Names {
  title: string;
  /** By id: what an agent calls a node, and its label. */
  nodes: Record<string, { node: string; label: string }>;
}

export function namesOf(out: Outgoing<'agent'>, ids: string[]): Names {
  const wanted = new Set(ids);
  const named = out.nodes
    .filter(({ id }) => wanted.has(id))
    .map((node) => [node.id, { node: handleOf(node), label: node.label }]);
  return { title: titleOf(out), nodes: Object.fromEntries(named) as Names['nodes'] };
}

export async function hitsIn(out: Outgoing<'agent'>, hits: Hit[]): Promise<object[]> {
  return (await leavingHits(out, hits)).map(({ hit, text }) => ({
    session: out.session.summary.id,
    title: titleOf(out),
    node: hit.number ?? hit.node,
    from: out.mask(hit.label),
    text,
  }));
}

/** What was said and called under a node, as Markdown in pages of lines. */
export async function transcriptOf(
  out: Outgoing<'agent'>,
  { node, full, ...paging }: Paging & { node: string; full?: boolean },
): Promise<string> {
  const sections = await loadDocument(out, { node, full: !!full });
  const page = pageOf(documentMarkdown(sections).split('\n'), paging, (line) =>
    shorten(line, 8000),
  );
  return page.items.join('\n') + moreLines(page);
}
