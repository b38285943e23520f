import type { Entry } from '../model/entry';
import { DisjointSets } from '../model/groups';
import type { Origin } from '../model/origin';
import type { LinkedEvent } from '../model/session';
import { SHARED_TREE, type Drawn } from '../model/shared';
import type { Thread } from '../model/thread';
import { CallIndex } from './call-index';
import { findCallers } from './subagents';
import { namesOf, orderThreads } from './thread-order';
import { type LoadedThread } from '../chunks/load-threads';

/** The format of a tree that the user began in Coppice. It is listed though it has no events. */
export const OWN_TREE = 'own-tree';

/** A thread's part in its session. */
export interface SessionThread {
  thread: Thread;
  /** In file order, with those that an earlier thread has too. */
  events: LinkedEvent[];
  /** False for a subagent under another thread, and for a companion. */
  isMain: boolean;
  origin?: Origin;
  /** The nodes that came with a shared tree, the root first. */
  drawn: Drawn[];
}

export interface Joined {
  /** The first is the session's own. */
  threads: [SessionThread, ...SessionThread[]];
  events: Map<string, LinkedEvent>;
  /** Finds a member by its thread's id or alias. */
  named: Map<string, SessionThread>;
  /** Ids of parents that no event has. */
  awaited: Set<string>;
  callIndex: CallIndex;
}

/** Where a thread was started from a node of this session, and the entries that only copy it. */
function findStart(
  { chunks }: LoadedThread,
  events: Map<string, LinkedEvent>,
): { origin?: Origin; copied: number } {
  let start: { origin?: Origin; copied: number } = { copied: 0 };
  if (!events.size) return start;
  let hasReply = false;
  let count = 0;
  for (const { origin, kind } of chunks.flatMap((chunk) => chunk.entries)) {
    count++;
    const isKnown = origin && (origin.event === null || events.has(origin.event));
    if (isKnown && kind === 'reply') start = { origin, copied: count };
    else if (isKnown && !hasReply) start = { origin, copied: 0 };
    hasReply ||= kind === 'reply' || kind === 'call';
  }
  return start;
}

export function addEvent(
  events: Map<string, LinkedEvent>,
  entry: Entry,
  thread: Thread,
  chunk: string,
): LinkedEvent {
  const no = undefined;
  // prettier-ignore
  const event: LinkedEvent = {
    entry, thread, chunk, order: events.size, after: [], spent: 0, before: no, inferred: entry.inferred,
    repeated: no, result: no, report: no, call: no, startedBy: no, node: no,
  };
  events.set(entry.id, event);
  return event;
}

function addThread(
  loaded: LoadedThread,
  events: Map<string, LinkedEvent>,
  isMain: boolean,
): SessionThread {
  const { thread } = loaded;
  const { origin, copied } = isMain ? findStart(loaded, events) : { copied: 0 };
  const own: LinkedEvent[] = [];
  const drawn: Drawn[] = [];
  const shared = new Set<LinkedEvent>();
  let count = 0;
  for (const { key, entries } of loaded.chunks) {
    for (const entry of entries) {
      if (entry.drawn) drawn.push(entry.drawn);
      if (count++ < copied || entry.drawn) continue;
      const event = events.get(entry.id);
      if (!event) {
        own.push(addEvent(events, entry, thread, key));
        continue;
      }
      if ((entry.revision ?? 0) > (event.entry.revision ?? 0))
        Object.assign(event, { entry, chunk: key });
      if (event.thread !== thread && !shared.has(event)) own.push(event);
      shared.add(event);
    }
  }
  return { thread, events: own, isMain, origin, drawn };
}

/** The event of another thread that a thread's first event follows. */
function baseOf(member: SessionThread, { events, named }: Joined): LinkedEvent | undefined {
  if (member.origin) return events.get(member.origin.event ?? '');
  const visited = new Set([member]);
  let parent = member.thread.parent;
  while (parent?.relation === 'fork' && parent.beforeOrdinal !== undefined) {
    const { beforeOrdinal } = parent;
    const base = named.get(parent.thread);
    if (!base || visited.has(base)) break;
    const found = base.events.findLast(({ entry }) => (entry.ordinal ?? Infinity) < beforeOrdinal);
    if (found) return found;
    parent = visited.add(base) && base.thread.parent;
  }
  return undefined;
}

/** Resolves parents. One that is missing, or would close a circle, gives way to the record before. */
function link(joined: Joined): void {
  const trees = new DisjointSets(joined.events.size);
  const mainThreads = new Set(
    joined.threads.filter((member) => member.isMain).map(({ thread }) => thread),
  );
  const attach = (event: LinkedEvent, before: LinkedEvent | undefined): boolean => {
    if (!before || mainThreads.has(before.thread) !== mainThreads.has(event.thread)) return false;
    if (!trees.unite(event.order, before.order)) return false;
    event.before = before;
    return true;
  };
  const forward: [
    event: LinkedEvent,
    named: LinkedEvent | undefined,
    previous: LinkedEvent | undefined,
  ][] = [];
  for (const member of joined.threads) {
    const base = baseOf(member, joined);
    let previous: LinkedEvent | undefined;
    for (const event of member.events) {
      const { parent, kind } = event.entry;
      if (kind === 'output') continue;
      if (event.thread === member.thread) {
        const named = parent === null ? undefined : joined.events.get(parent);
        if (parent !== null && !named) joined.awaited.add(parent);
        if (parent === null || (!named && !previous)) attach(event, base);
        else if (!named || named.order >= event.order || !attach(event, named))
          forward.push([event, named, previous]);
      }
      previous = event;
    }
  }
  const unplaced = forward.filter(([event, named]) => !attach(event, named));
  for (const [event, , previous] of unplaced) event.inferred = attach(event, previous);
  for (const event of joined.events.values()) {
    const { before } = event;
    if (before?.after.length) before.after.push(event);
    // Most events have one follower, and a first `push` would make room for seventeen.
    else if (before) before.after = [event];
  }
  for (const event of joined.events.values())
    if (event.after.length > 1) passThroughCommands(event);
}

/** The last event of a way on that holds nothing but commands to the client, such as `/context`. */
function endOfCommands(first: LinkedEvent): LinkedEvent | undefined {
  if (first.entry.input !== 'local') return undefined;
  for (let event = first; ;) {
    const { input, kind, note } = event.entry;
    const isClients =
      input === 'local' || kind === 'link' || note === 'command-output' || note === 'info';
    if (!isClients || event.after.length > 1) return undefined;
    if (!event.after[0]) return event;
    event = event.after[0];
  }
}

function lastAfter(first: LinkedEvent): LinkedEvent {
  let last = first;
  for (let next = last.after.at(-1); next; next = last.after.at(-1)) last = next;
  return last;
}

const isInput = ({ entry }: LinkedEvent): boolean =>
  entry.kind === 'prompt' || entry.note === 'info';

/** A prompt, or a notice of the client's on which the agent did no work. */
const leadsOnlyToPrompts = (way: LinkedEvent): boolean =>
  way.entry.kind === 'prompt' || (isInput(way) && way.after.every(isInput));

/**
 * A resumed Claude Code goes on from the model's last message, past any `/context` or `/exit` after it.
 * Nobody went back there, so the next prompt follows those commands and makes no branch. Nor do
 * commands that an app ran beside a turn, and that were written after it.
 */
function passThroughCommands(fork: LinkedEvent): void {
  const ways = fork.after;
  fork.after = [];
  let end: LinkedEvent | undefined;
  for (const way of ways) {
    const own = endOfCommands(way);
    const turn = fork.after.at(-1);
    // After a rewind, a command is newer than the turn that was left.
    const isBeside = own && !end && turn && (way.entry.time ?? Infinity) < (turn.entry.time ?? 0);
    if (isBeside) end = lastAfter(turn);
    const follows = end?.thread === way.thread && leadsOnlyToPrompts(way);
    way.before = follows ? end : fork;
    if (follows && isBeside) way.inferred = true;
    way.before?.after.push(way);
    end = own;
  }
}

const isContent = ({ kind }: Entry): boolean => kind !== 'link' && kind !== 'output';

const hasContent = ({ thread, chunks }: LoadedThread): boolean =>
  [OWN_TREE, SHARED_TREE].includes(thread.format) ||
  chunks.some((chunk) => chunk.entries.some(isContent));

/** Joins a session's threads into one graph. Undefined if none of them holds a conversation. */
export function joinThreads(loaded: LoadedThread[]): Joined | undefined {
  const ordered = orderThreads(loaded);
  // Where only subagents were imported, the first stands in for the session.
  const own = ordered.find(hasContent);
  if (!own) return undefined;
  const events = new Map<string, LinkedEvent>();
  const threads: Joined['threads'] = [addThread(own, events, true)];
  for (const other of ordered) {
    const relation = other.thread.parent?.relation ?? 'fork';
    if (other !== own) threads.push(addThread(other, events, relation === 'fork'));
  }
  const named = new Map(
    threads.toReversed().flatMap((member) => namesOf(member.thread).map((name) => [name, member])),
  );
  for (const member of threads) named.set(member.thread.id, member);
  const joined = { threads, events, named, awaited: new Set<string>(), callIndex: new CallIndex() };
  link(joined);
  for (const event of events.values()) joined.callIndex.enter(event);
  findCallers(joined);
  return joined;
}
