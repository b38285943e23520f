import type { LinkedEvent, Session, Span } from '../model/session';
import { SHARED_TREE } from '../model/shared';
import type { SessionSummary } from '../model/summary';
import { ROOT_ID, type NodeKind, type TreeNode } from '../model/tree';
import { nodeAbove } from '../tree/totals';
import { isAnsweredOutside, type Chosen } from './part';
import { HIDDEN } from './withhold';

/** The session as it is on screen, and drawn again from the entries that may leave. */
export interface Drawings {
  shown: Session;
  drawn: Session;
  /** Drawn from masked entries before they were cut to the part. */
  uncut: () => Session;
}

/** The label of a node that masked text no longer gives, such as a decision that lost its options. */
const PLAIN_LABELS: Partial<Record<NodeKind, string>> = {
  chapter: 'Chapter',
  phase: 'Phase',
  turn: 'Turn',
  decision: 'Question',
  option: 'Option',
};

/** These gather other nodes, by rules that look at their neighbours. */
const isGrouping = ({ kind }: TreeNode): boolean => kind === 'chapter' || kind === 'phase';

function twinIn({ spans }: Session, { node, events }: Span): TreeNode | undefined {
  const twin = spans.get(node.id);
  const isSame = !isGrouping(node) || twin?.events.length === events.length;
  return isSame ? twin?.node : undefined;
}

/** A node with the words of the new drawing, in the place and under the number that it has on screen. */
function relabelled(span: Span, { drawn, uncut }: Drawings, chosen: Chosen): TreeNode {
  const { id, parent, kind, number, turns, steps, aside, tip, start, end, calls, failed } =
    span.node;
  const place = { id, parent, kind, number, turns, steps, aside, tip, start, end, calls, failed };
  const twin = twinIn(drawn, span);
  if (twin) return { ...twin, ...place };
  // Without the turns around it, a chapter may not form. Its label is made from its own turns.
  const grouped = isGrouping(span.node) && !chosen.isWhole ? twinIn(uncut(), span) : undefined;
  return { ...place, label: grouped?.label ?? PLAIN_LABELS[kind] ?? 'Step' };
}

/** Takes the events outside a part out of the history, and links the rest to each other. */
function relink(kept: Map<string, LinkedEvent>, nearest: Nearest): void {
  const ifKept = (event?: LinkedEvent): LinkedEvent | undefined =>
    event && kept.get(event.entry.id);
  const befores = Array.from(kept.values(), (event) => [event, nearest(event.before)] as const);
  for (const [event, before] of befores) {
    Object.assign(event, { before, after: [] });
    for (const link of ['result', 'report', 'call', 'startedBy'] as const)
      event[link] = ifKept(event[link]);
  }
  for (const event of kept.values()) event.before?.after.push(event);
}

type Nearest = (event: LinkedEvent | undefined) => LinkedEvent | undefined;

/** Finds what `kept` gives for an event, or else for the last one before it that it gives anything for. */
export function nearestAmong(kept: Nearest): Nearest {
  const known = new Map<LinkedEvent, LinkedEvent | undefined>();
  return (start) => {
    const passed: LinkedEvent[] = [];
    let event = start;
    for (; event && !kept(event) && !known.has(event); event = event.before) passed.push(event);
    const found = event && (kept(event) ?? known.get(event));
    for (const skipped of passed) known.set(skipped, found);
    return found;
  };
}

/** Gives a part a root and a summary of its own. The session's tell of every turn. */
function summarizePart(session: Session): void {
  const { summary, nodes, spans, events } = session;
  const below = nodes.slice(1);
  const turns = below.filter(({ kind }) => kind === 'turn');
  const counted = below.filter(
    ({ kind, parent }) => kind === 'turn' || (parent === ROOT_ID && kind !== 'chapter'),
  );
  const root = { ...nodeAbove(ROOT_ID, null, 'session', counted), label: below[0]?.label ?? '' };
  const own = [...events.values()].filter(({ thread }) => thread.parent?.relation !== 'subagent');
  const last = spans.get(ROOT_ID)?.last ?? own.findLast(({ node }) => node);
  nodes[0] = root;
  spans.set(ROOT_ID, { node: root, events: [], last });

  const count = (wanted: string): number => own.filter(({ entry }) => entry.kind === wanted).length;
  const { id, threads, nativeIds, format, agent, state } = summary;
  session.summary = {
    ...{ id, threads, nativeIds, format, agent, state, missing: [] },
    ...[...events.values()].findLast(({ entry }) => entry.place)?.entry.place,
    title: root.label,
    start: root.start,
    end: root.end,
    workedMs: root.workedMs,
    stats: {
      ...{ nestedCalls: 0, branchPoints: 0, compactions: count('compaction') },
      prompts: turns.filter(({ input }) => input === 'typed' || input === 'queued').length,
      turns: turns.length,
      toolCalls: count('call'),
      toolErrors: root.failed,
      outputTokens: root.outputTokens ?? 0,
      subagents: below.filter(({ kind }) => kind === 'subagent').length,
    },
  } satisfies SessionSummary;
}

const isHidden = ({ node, events, prompt }: Span): boolean => {
  if (node.kind === 'turn') return !!prompt?.entry.private && prompt.entry.gist === HIDDEN;
  const shown = events.filter(({ entry }) => entry.kind !== 'link');
  return !!shown.length && shown.every(({ entry }) => entry.private && !entry.gist);
};

/**
 * The new drawing in the shape of the one on screen, without what lies outside the part. Masking can
 * move the edge of a step or a chapter, but people go by the numbers that they see.
 */
export function inShownShape(drawings: Drawings, chosen: Chosen): Session {
  const { shown, drawn } = drawings;
  const events = new Map<string, LinkedEvent>();
  for (const event of shown.events.values()) {
    const twin = chosen.events.has(event) && drawn.events.get(event.entry.id);
    if (!twin) continue;
    const isOutside = event.call && !chosen.parents.has(event.node ?? '');
    twin.node = isOutside ? event.call?.node : event.node;
    events.set(event.entry.id, twin);
  }
  const twinOf = (event?: LinkedEvent): LinkedEvent | undefined =>
    event && events.get(event.entry.id);
  const nearest = nearestAmong(twinOf);

  const spans = new Map<string, Span>();
  const unanswered = new Set<string | null>();
  for (const { id, kind, parent } of shown.nodes) {
    const span = shown.spans.get(id);
    if (!span || (parent !== null && !chosen.parents.has(id))) continue;
    const node = relabelled(span, drawings, chosen);
    const twin: Span = {
      node,
      events: span.events.flatMap((event) => twinOf(event) ?? []),
      last: nearest(span.last),
      prompt: twinOf(span.prompt),
    };
    spans.set(id, twin);
    if (isHidden(twin)) node.label = HIDDEN;
    if (chosen.isWhole) continue;
    node.parent = chosen.parents.get(id) ?? null;
    if (kind === 'decision' && isAnsweredOutside(span.events, chosen)) unanswered.add(id);
    if (kind === 'option' && unanswered.has(parent)) node.taken = node.aside = undefined;
    // A shared tree's hints were made by its sender, from all that they shared.
    const isForeign = shown.summary.format === SHARED_TREE && (kind === 'turn' || isGrouping(node));
    if (unanswered.has(id) || isForeign) node.hint = undefined;
  }
  if (events.size < drawn.events.size) relink(events, nearest);

  const nodes = Array.from(spans.values(), ({ node }) => node);
  const session = { summary: drawn.summary, threads: drawn.threads, events, nodes, spans };
  if (!chosen.isWhole) summarizePart(session);
  return session;
}
