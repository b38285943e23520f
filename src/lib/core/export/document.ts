import type { MarkedNode } from '../annotations/apply';
import type { LinkedEvent, Session } from '../model/session';
import type { Outgoing } from '../outgoing/outgoing';
import { shownEvents } from '../transcript/events';
import { describeSpending, spendingOf } from '../transcript/spending';
import { loadItems, type Item } from '../transcript/transcript';
import { asideOf } from '../view/badges';
import { recapSections, type RecapSection } from '../view/recap';

/** A heading of an exported document with what stands under it. */
export interface Section {
  depth: number;
  heading: string;
  facts: string[];
  /** Under the session's own heading. */
  recap?: RecapSection[];
  /** Written by the user's model. */
  summary?: string;
  /** The user's own text, in place of the log's. */
  text?: string;
  items: Item[];
}

const HEADED = new Set<unknown>(['chapter', 'turn', 'subagent', 'topic', 'branch', 'insight']);
/** Keeps the chunks that are being read within the loader's cache. */
const EVENTS_AT_ONCE = 200;

/** The node, and each chapter, turn, subagent and topic under it, side branches included. */
function headedNodes(nodes: MarkedNode[], topId: string): [MarkedNode, number][] {
  const depths = new Map<string | null, number>();
  const headed: [MarkedNode, number][] = [];
  for (const node of nodes) {
    const above = node.id === topId ? -1 : depths.get(node.parent);
    if (above === undefined) continue;
    const isHeaded = node.id === topId || HEADED.has(node.kind);
    depths.set(node.id, above + Number(isHeaded));
    if (isHeaded) headed.push([node, above + 1]);
  }
  return headed;
}

/** A subagent's call stands in its turn, so under the subagent's own heading only its work follows. */
function eventsUnder(session: Session, node: MarkedNode, isTop: boolean): LinkedEvent[] {
  const { id, kind, mark } = node;
  if (kind === 'session' || kind === 'chapter' || mark?.text !== undefined) return [];
  const events = shownEvents(session, id);
  if (kind !== 'subagent' || id.endsWith('.agent')) return events;
  const call = new Set(session.spans.get(id)?.events);
  // Where one call started several subagents, each has a heading of its own.
  const hasOwnHeading = ({ thread }: LinkedEvent): boolean =>
    session.spans.has(`${thread.id}.agent`);
  return events.filter((event) => (call.has(event) ? isTop : !hasOwnHeading(event)));
}

/** `full` adds thinking, and each call's input and output. */
export async function loadDocument(
  out: Outgoing,
  { node: topId, full }: { node: string; full: boolean },
): Promise<Section[]> {
  const { session, nodes, load } = out;
  const sections: Section[] = [];
  for (const [node, depth] of headedNodes(nodes, topId)) {
    const { id, kind, number, steps, label, mark } = node;
    const events = eventsUnder(session, node, !depth).filter(
      ({ entry }) => !entry.private && (full || entry.kind !== 'thinking'),
    );
    const items: Item[] = [];
    for (let at = 0; at < events.length; at += EVENTS_AT_ONCE) {
      const batch = events.slice(at, at + EVENTS_AT_ONCE);
      const unfolds = ({ meaning }: { meaning: string }): boolean =>
        full || ['ask', 'plan', 'delegate'].includes(meaning);
      items.push(...(await loadItems(session, batch, load, unfolds)));
    }
    const facts = [
      kind === 'subagent' && 'subagent',
      asideOf(node),
      !depth && session.summary.agent,
      !depth && describeSpending(spendingOf(session, id)),
    ];
    sections.push({
      depth,
      heading: [number ?? steps?.join('–'), label].filter(Boolean).join(' '),
      facts: facts.filter((fact): fact is string => !!fact),
      recap: kind === 'session' ? recapSections(out) : undefined,
      summary: mark?.byModel?.summary,
      text: mark?.text,
      items,
    });
  }
  return sections;
}
