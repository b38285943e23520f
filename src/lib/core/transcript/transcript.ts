import type { CallEvent, LinkEvent, LogEvent, OutputEvent } from '../model/events';
import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import { callLine, loadCall, type CallLine } from './calls';
import { eventsOf, isListed, positionOf, shownEvents } from './events';
import { partsOf, type Parts } from './parts';
import { spendingOf, type Spending } from './spending';

export type SaidEvent = Exclude<LogEvent, CallEvent | LinkEvent | OutputEvent>;

export type Item = {
  id: string;
  /** The innermost node that shows it. */
  node?: string;
  /** A subagent's work begins here. */
  opensSubagent?: boolean;
} & ({ said: SaidEvent; line?: undefined } | { said?: undefined; line: CallLine; body?: Parts });

export interface Overview extends Spending {
  pages: number;
  items: number;
  /** Where the event that was asked for is. */
  found?: { page: number; item: string };
}

/** Small enough to draw within a frame or two. */
const PAGE_ITEMS = 8;
/** A node with no more calls than this shows all of them unfolded. */
const FEW_CALLS = 3;
const TELLING = new Set<unknown>(['edit', 'ask', 'plan', 'todo']);

export function overviewOf(session: Session, nodeId: string, eventId = ''): Overview {
  const shown = shownEvents(session, nodeId);
  const at = positionOf(session, shown, eventId);
  const item = shown[at]?.entry.id;
  return {
    ...spendingOf(session, nodeId),
    items: shown.length,
    pages: Math.ceil(shown.length / PAGE_ITEMS),
    found: item ? { page: Math.floor(at / PAGE_ITEMS), item } : undefined,
  };
}

/** `unfolds` picks the calls that come with their input and output. */
export function loadItems(
  session: Session,
  events: LinkedEvent[],
  load: LoadEvents,
  unfolds: (line: CallLine) => boolean,
): Promise<Item[]> {
  return Promise.all(
    events.map(async (event): Promise<Item> => {
      const place = { id: event.entry.id, node: event.node };
      if (event.entry.kind !== 'call')
        return { ...place, said: (await load([event]))[0] as SaidEvent };
      const line = callLine(session, event);
      return {
        ...place,
        line,
        body: unfolds(line) ? partsOf(await loadCall(session, event, load)) : undefined,
      };
    }),
  );
}

export async function pageOf(
  session: Session,
  nodeId: string,
  page: number,
  load: LoadEvents,
): Promise<Item[]> {
  const own = eventsOf(session, nodeId).filter(isListed);
  const calls = own.filter(({ entry }) => entry.kind === 'call');
  const isStep = !own.some(({ entry }) => entry.kind === 'prompt');
  const few = new Set(
    isStep && calls.length <= FEW_CALLS ? calls.map(({ entry }) => entry.id) : [],
  );
  const from = page * PAGE_ITEMS;
  const events = shownEvents(session, nodeId).slice(from, from + PAGE_ITEMS);
  const items = await loadItems(
    session,
    events,
    load,
    ({ id, meaning, status }) =>
      few.has(id) || TELLING.has(meaning) || status === 'failed' || status === 'blocked',
  );
  const firstInner = items[own.length - from];
  if (firstInner) firstInner.opensSubagent = true;
  return items;
}
