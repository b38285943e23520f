import type { Place } from '../model/events';
import type { Origin } from '../model/origin';
import { historyOf, type LinkedEvent, type Session, type Span } from '../model/session';
import type { TreeNode } from '../model/tree';
import { changesOf } from '../facts/call-results';
import { placeAfter } from '../facts/place';
import { callsIn, type Call } from './work';

/** `explore` stops at a decision's question, before its answer. An option is always cut so. */
export type CutMode = 'continue' | 'fork' | 'explore';

/** All that may be handed on from a node. Only `node` and `changedLater` know of anything later. */
export interface Cut {
  /** Its label and counts may come from later events: never hand them on. */
  node: TreeNode;
  mode: CutMode;
  /**
   * Oldest first, without private events and outcomes that came later. An event's `result` or
   * `report` may lie outside it.
   */
  history: LinkedEvent[];
  /** The history's calls and its finished subagents', with only the results that it holds. */
  calls: Call[];
  /** A fork's open question. For a step it is also in `history`; for a turn it is not. */
  prompt?: LinkedEvent;
  /** When exploring: the call or reply that asked. It ends `history`. */
  asking?: LinkedEvent;
  /** Paths changed after this point, then on other branches: the disk may still hold both. */
  changedLater: string[];
  /** The folder, the branch and the last commit seen. */
  place: Place;
  origin: Origin;
}

/** The history that ends with `last`; inside a subagent, the main line up to its call comes first. */
export function lineTo(last: LinkedEvent | undefined): LinkedEvent[] {
  const parts: LinkedEvent[][] = [];
  const seen = new Set<LinkedEvent>();
  for (let end = last; end && !seen.has(end); end = parts.at(-1)?.[0]?.startedBy) {
    seen.add(end);
    parts.push(historyOf(end));
  }
  return parts.reverse().flat();
}

export function spanOf(session: Session, nodeId: string): Span {
  const span = session.spans.get(nodeId);
  if (!span) throw new Error('This session has no such node.');
  return span;
}

/** The call or reply with which a decision, or an option's decision, asked. */
export function askingEvent({ node, events, last }: Span): LinkedEvent | undefined {
  if (node.kind === 'option') return last;
  if (node.kind !== 'decision') return undefined;
  return events.findLast(({ entry }) => entry.questions || entry.meaning === 'plan');
}

function forkPoint(span: Span): { last?: LinkedEvent; prompt?: LinkedEvent } {
  if (span.node.parent === null) {
    const opening = historyOf(span.last).find(({ entry }) => entry.kind === 'prompt');
    return { last: opening?.before, prompt: opening };
  }
  const first = span.events[0] ?? span.prompt;
  const topic = first?.entry.kind === 'topic' ? first : undefined;
  return {
    last: first?.before ?? first?.startedBy,
    prompt: topic ?? span.prompt,
  };
}

/** A thread's facts describe its end, so they serve only for what no event records. */
function unrecordedPlace(session: Session, facts: Place): Place {
  const place = { folder: facts.folder, branch: facts.branch, commit: facts.commit };
  for (const { entry } of session.events.values()) {
    if (entry.place?.folder) place.folder = undefined;
    if (entry.place?.branch) place.branch = undefined;
    if (entry.place?.commit) place.commit = undefined;
  }
  return place;
}

function changedOutside(session: Session, calls: Call[], last: LinkedEvent | undefined): string[] {
  const known = new Set(calls.flatMap(({ call, result }) => (result ? [call] : [])));
  const [later, elsewhere]: [string[], string[]] = [[], []];
  for (const call of session.events.values()) {
    if (!call.result || known.has(call)) continue;
    const paths = call.result.order > (last?.order ?? -1) ? later : elsewhere;
    for (const { path } of changesOf(call)) paths.push(path);
  }
  return [...new Set([...later, ...elsewhere])];
}

/**
 * A slow command's outcome, or a late answer, is logged as a revision of the call's first result and
 * takes its place. One that came with or after the first event beyond a line is left out of that
 * line, so the call has no result there.
 */
function withoutLaterOutcomes(session: Session, line: LinkedEvent[]): LinkedEvent[] {
  const timeOf = ({ entry }: LinkedEvent): number =>
    entry.revision && entry.kind !== 'prompt' ? 0 : (entry.time ?? 0);
  const end = line.reduce((latest, event) => Math.max(latest, timeOf(event)), 0);
  let next = Infinity;
  for (const event of session.events.values())
    if (timeOf(event) > end) next = Math.min(next, timeOf(event));
  return line.filter(
    ({ entry: { kind, revision, time = 0, endedAt = time } }) =>
      kind !== 'result' || !revision || endedAt < next,
  );
}

/** Continue holds everything through the node. Fork holds what came before it. */
export function cutAt(session: Session, nodeId: string, wanted: CutMode): Cut {
  const span = spanOf(session, nodeId);
  const asking =
    wanted === 'explore' || span.node.kind === 'option' ? askingEvent(span) : undefined;
  const mode = asking ? 'explore' : wanted === 'fork' ? 'fork' : 'continue';
  // A ready-made tree has no live tip: its root stands for all of its topics.
  const isOutline = span.node.parent === null && span.last?.entry.kind === 'topic';
  const point = isOutline ? {} : mode === 'fork' ? forkPoint(span) : { last: asking ?? span.last };
  const { last } = point;
  const prompt = point.prompt?.entry.private ? undefined : point.prompt;
  const line = isOutline
    ? [...session.events.values()].filter(({ entry }) => entry.kind === 'topic')
    : withoutLaterOutcomes(session, lineTo(last));
  const history = line.filter(({ entry }) => !entry.private);
  const calls = callsIn(session, history);
  const thread = (last ?? prompt)?.thread ?? session.threads[0];
  const delegation = history.find(({ startedBy }) => startedBy)?.startedBy;
  const placed = prompt && !line.includes(prompt) ? [...line, prompt] : line;
  return {
    node: span.node,
    mode,
    history,
    calls,
    prompt,
    asking,
    changedLater: changedOutside(session, calls, last),
    place: { ...unrecordedPlace(session, thread?.details ?? {}), ...placeAfter(placed) },
    // A session can follow only an event of a main thread, but it can hang under any node.
    origin: {
      thread: (delegation?.thread ?? thread)?.id ?? session.summary.id,
      event: (delegation ?? last)?.entry.id ?? null,
      option: delegation || span.node.kind === 'option' ? nodeId : undefined,
    },
  };
}
