import { historyOf, type LinkedEvent, type Span } from '../model/session';
import type { Joined } from './join';

/** One human input and all that followed it. */
export interface Turn {
  /** None where a log starts without one. */
  prompt?: LinkedEvent;
  /** In the order of the history, the prompt first. */
  events: LinkedEvent[];
  parent?: Turn;
  children: Turn[];
  number: number;
  /** Its node and those of its steps, kept for as long as its events stay the same. */
  drawn?: Span[];
}

export interface Turns {
  /** By number. */
  turns: Turn[];
  /** From the start to the live tip. */
  live: Turn[];
  /** By each event's order. */
  turnOf: (Turn | undefined)[];
  /** The events of the main threads, parents first. */
  main: LinkedEvent[];
  tip?: LinkedEvent;
}

/** The events below some roots, each before its children and siblings in file order. */
export function walk(roots: LinkedEvent[]): LinkedEvent[] {
  const walked: LinkedEvent[] = [];
  const stack = roots.toReversed();
  for (let event = stack.pop(); event; event = stack.pop()) {
    walked.push(event);
    for (let index = event.after.length - 1; index >= 0; index--)
      stack.push(event.after[index] as LinkedEvent);
  }
  return walked;
}

/** A result or a client's notice that comes in late for an earlier turn does not make that turn the live one. */
function endOf(events: LinkedEvent[]): LinkedEvent | undefined {
  const opened =
    events.findLast(({ entry }) => entry.input && entry.input !== 'queued')?.order ?? 0;
  return events.findLast(
    ({ entry, order, before }) =>
      (entry.kind !== 'result' && entry.note !== 'info') ||
      order < opened ||
      (before?.order ?? opened) >= opened,
  );
}

function liveTip({ threads, events }: Joined): LinkedEvent | undefined {
  const [own] = threads;
  if (own.drawn[0]) return events.get(own.drawn[0].event ?? '');
  const { nativeId } = own.thread.details;
  const others = threads.filter(
    (member) => member.isMain && !member.origin && member.events.length,
  );
  // A file under the session's own id replaces it, as after a revert.
  const versions = others.filter(({ thread }) => nativeId && thread.details.nativeId === nativeId);
  const newest = versions
    .toSorted((a, b) => (a.thread.details.started ?? 0) - (b.thread.details.started ?? 0))
    .at(-1);
  let tip = endOf((newest ?? own).events);
  // A copy that names no parent and only adds to the end is the same conversation going on.
  for (const { thread, events } of others) {
    if (thread.parent || thread === own.thread) continue;
    const end = historyOf(tip).findLast(
      ({ entry }) => entry.kind === 'reply' || entry.kind === 'call',
    );
    if (end && historyOf(events.at(-1)).includes(end)) tip = events.at(-1);
  }
  return tip;
}

/** In file order, the session's own thread first: a fork that comes later renumbers nothing. */
function numberTurns(turns: Turn[]): void {
  const orderOf = (turn: Turn): number => turn.events[0]?.order ?? 0;
  let count = 0;
  for (const turn of turns.sort((a, b) => orderOf(a) - orderOf(b)))
    turn.number = turn.prompt ? ++count : 0;
}

export function findTurns(joined: Joined): Turns {
  const roots = joined.threads.flatMap(({ isMain, thread, events }) =>
    isMain
      ? events.filter(
          (event) =>
            (!event.before || event.before.entry.kind === 'topic') &&
            event.thread === thread &&
            event.entry.kind !== 'topic' &&
            event.entry.kind !== 'output',
        )
      : [],
  );

  const found: Turns = {
    turns: [],
    live: [],
    turnOf: new Array(joined.events.size).fill(undefined),
    main: [],
    tip: liveTip(joined),
  };
  for (const event of walk(roots)) placeInTurn(event, found);
  numberTurns(found.turns);
  for (let turn = found.tip && found.turnOf[found.tip.order]; turn; turn = turn.parent)
    found.live.push(turn);
  found.live.reverse();
  return found;
}

/** Adds an event whose parent is placed. Gives the turn that it opens, if it opens one. */
export function placeInTurn(event: LinkedEvent, { turns, turnOf, main }: Turns): Turn | undefined {
  const { kind } = event.entry;
  const parent = event.before && turnOf[event.before.order];
  main.push(event);
  if (kind !== 'prompt' && (parent || kind === 'link')) {
    parent?.events.push(event);
    turnOf[event.order] = parent;
    return undefined;
  }
  const prompt = kind === 'prompt' ? event : undefined;
  const turn: Turn = { prompt, events: [event], parent, children: [], number: 0 };
  parent?.children.push(turn);
  turns.push(turn);
  return (turnOf[event.order] = turn);
}
