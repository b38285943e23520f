import type { MarkedNode } from '../annotations/apply';
import type { LoadEvents, Session } from '../model/session';
import { shownEvents } from '../transcript/events';
import { describeSpending, spendingOf } from '../transcript/spending';
import { loadItems, type Item } from '../transcript/transcript';
import { ASIDES } from '../view/badges';
import { withoutCutWord } from '../text/shorten';

/** A heading of an exported document with what stands under it: plain data, ready to be masked. */
export interface Section {
  depth: number;
  heading: string;
  facts: string[];
  /** Written by the user's model. */
  summary?: string;
  /** The user's own text, in place of the log's. */
  text?: string;
  items: Item[];
}

const HEADED = new Set<unknown>(['chapter', 'turn', 'topic', 'branch', 'insight']);
/** Keeps the chunks that are being read within the loader's cache. */
const EVENTS_AT_ONCE = 200;

/** The node, and each turn, chapter and topic under it, side branches included. */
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

/** Private notes, and what the person hid from the model, are never part of it. */
export async function loadDocument(
  session: Session,
  nodes: MarkedNode[],
  { node: topId, full }: { node: string; full: boolean },
  load: LoadEvents,
): Promise<Section[]> {
  const sections: Section[] = [];
  for (const [node, depth] of headedNodes(nodes, topId)) {
    const { id, kind, number, label, aside, mark } = node;
    const holdsOthers = kind === 'session' || kind === 'chapter' || mark?.text !== undefined;
    const events = (holdsOthers ? [] : shownEvents(session, id)).filter(
      ({ entry }) => !entry.private && (full || entry.kind !== 'thinking'),
    );
    const items: Item[] = [];
    for (let at = 0; at < events.length; at += EVENTS_AT_ONCE) {
      const batch = events.slice(at, at + EVENTS_AT_ONCE);
      const unfolds = ({ meaning }: { meaning: string }): boolean =>
        full || ['ask', 'plan', 'delegate'].includes(meaning);
      items.push(...(await loadItems(session, batch, load, unfolds)));
    }
    const isPrivate = session.events.get(id)?.entry.private;
    const facts = [
      aside && ASIDES[aside],
      !depth && session.summary.agent,
      !depth && describeSpending(spendingOf(session, id)),
    ];
    if (isPrivate && !items.length) continue;
    sections.push({
      depth,
      heading: [number, !isPrivate && withoutCutWord(label)].filter(Boolean).join(' '),
      facts: facts.filter((fact): fact is string => !!fact),
      summary: mark?.byModel?.summary,
      text: mark?.text,
      items,
    });
  }
  return sections;
}
