import type { Entry } from './entry';
import type { LogEvent } from './events';
import type { SessionSummary } from './summary';
import type { Thread } from './thread';
import type { TreeNode } from './tree';

/** An entry with its links resolved. Following `before` always ends, and gives the true history. */
export interface LinkedEvent {
  entry: Entry;
  thread: Thread;
  /** The key of the chunk that holds its event. */
  chunk: string;
  /** Its position in the session. */
  order: number;
  /** A subagent's first event has none: its history is its own. */
  before?: LinkedEvent;
  after: LinkedEvent[];
  /** `before` is a guess. */
  inferred?: boolean;
  /** The output tokens that it adds. A model call's usage is logged many times over. */
  spent: number;
  /** On a call: an earlier call has its id. */
  repeated?: boolean;
  /** On a call: its result. */
  result?: LinkedEvent;
  /** On a call: the note that brought the outcome of background work. */
  report?: LinkedEvent;
  /** On a result or report: its call. */
  call?: LinkedEvent;
  /** On a subagent's first event: the call that started it. */
  startedBy?: LinkedEvent;
  /** The id of the innermost node that shows it. */
  node?: string;
}

/** The events of one node. */
export interface Span {
  node: TreeNode;
  /** In order, without subagents' events and side branches. Empty for an option. */
  events: LinkedEvent[];
  /** The last event of the history that continuing from this node hands on. */
  last?: LinkedEvent;
  /** The input that opened its turn (a chapter's first turn). */
  prompt?: LinkedEvent;
}

/** A session joined from its threads. It lives in a worker; the page gets `summary` and `nodes`. */
export interface Session {
  summary: SessionSummary;
  threads: Thread[];
  /** By event id, in order. */
  events: Map<string, LinkedEvent>;
  /** Parents before children, siblings in reading order. */
  nodes: TreeNode[];
  /** By node id. */
  spans: Map<string, Span>;
}

/** Fetches whole events, in the order asked. Prompts and replies are cheaper than tool text. */
export type LoadEvents = (wanted: LinkedEvent[]) => Promise<LogEvent[]>;

/** The history that ends with `last`, oldest first. */
export function historyOf(last: LinkedEvent | undefined): LinkedEvent[] {
  const history: LinkedEvent[] = [];
  for (let event = last; event; event = event.before) history.push(event);
  return history.reverse();
}

/** The node that shows an event. A result is shown with its call. */
export const nodeShowing = (event: LinkedEvent | undefined): string | undefined =>
  (event?.entry.kind === 'result' && event.call?.node) || event?.node;
