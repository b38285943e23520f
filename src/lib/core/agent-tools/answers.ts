/** What the reading tools answer, apart from the tree. */

import { titleOf, type Outgoing } from '../outgoing/outgoing';
import type { OutgoingRow } from '../outgoing/rows';
import { mapText } from '../redact/walk';
import { hitOf, type Hit } from '../search/hit';
import { handleOf } from './names';
import { pageOf, type Paging } from './page';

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

/** Every text, as it may leave, of the place where a hit was found. */
async function textsAt({ session, nodes, load }: Outgoing, hit: Hit): Promise<string[]> {
  const event = session.events.get(hit.event ?? '');
  const call = event?.call ?? event;
  const output = session.events.get(call?.result?.entry.fullOutput ?? '');
  const events = [event, call, call?.result, output].flatMap((one) => one ?? []);
  const place = hit.event
    ? await load([...new Set(events)].filter(({ entry }) => !entry.private))
    : [nodes.find(({ id }) => id === hit.node)?.mark, session.summary];
  const texts: string[] = [];
  mapText(place, (text) => (texts.push(text), text));
  return texts;
}

/**
 * Search reads stored text, so each hit is found again in the outgoing text and cut from that. One
 * that is not there was on something masked or withheld, and even its presence would tell of it.
 */
export async function hitsIn(out: Outgoing<'agent'>, hits: Hit[]): Promise<object[]> {
  const shown: object[] = [];
  for (const hit of hits) {
    const texts = await textsAt(out, hit);
    const terms = [...new Set(hit.ranges.map((range) => hit.text.slice(...range).toLowerCase()))];
    const holds = (parts: string[]) => (text: string) => {
      const flat = text.replace(/\s+/g, ' ').toLowerCase();
      return parts.every((part) => flat.includes(part));
    };
    const isIntact = texts.some(holds([hit.text.replace(/^…|…$/g, '').toLowerCase()]));
    const source = terms.length ? texts.find(holds(terms)) : undefined;
    const text = isIntact ? hit.text : source && hitOf({ ...hit, source }, terms).text;
    if (!text) continue;
    const { id } = out.session.summary;
    const [node, from] = [hit.number ?? hit.node, out.mask(hit.label)];
    shown.push({ session: id, title: titleOf(out), node, from, text });
  }
  return shown;
}
