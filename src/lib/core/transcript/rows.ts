/** Lays one line of a session out as the rows of the reader, from the skeleton alone. */
import type { LinkedEvent, Session } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { isListed } from './events';
import { linesOf, upFrom, type Lines } from './lines';

/**
 * `start` opens the line, with the summary or the way back. `calls` is a folded group of calls and
 * thinking, `asking` a question or a plan, and `agent` the call of a subagent. `branch` leads to
 * another line. `end` closes a turn or a phase with what can be done from there.
 */
// prettier-ignore
export type RowKind =
  | 'start' | 'heading' | 'prompt' | 'reply' | 'note' | 'calls' | 'asking' | 'agent' | 'branch' | 'end';

export interface ReaderRow {
  kind: RowKind;
  /** It stays the same while the session grows. */
  key: string;
  /** The innermost node that it belongs to. */
  node: string;
}

export interface FilledRow extends ReaderRow {
  events: LinkedEvent[];
  /** Unlisted events nearby, which may hold text that the client gave the model. */
  links: LinkedEvent[];
}

/** Where something is in the reader. `item` is the listed event that holds an event's text. */
export interface Spot {
  line: string;
  row: string;
  item?: string;
}

export const START = 'start';

/** An unfolded group is drawn whole, so it must fit in a frame or two. */
const MOST_IN_GROUP = 60;
const HEADED = new Set(['chapter', 'phase']);
const GROUPED_NOTES = new Set<unknown>(['report', 'info', 'unknown']);

function kindOf({ entry: { kind, meaning, note } }: LinkedEvent): RowKind {
  if (kind === 'prompt' || kind === 'reply') return kind;
  if (meaning === 'ask' || meaning === 'plan') return 'asking';
  if (meaning === 'delegate') return 'agent';
  return kind === 'compaction' || (kind === 'note' && !GROUPED_NOTES.has(note)) ? 'note' : 'calls';
}

class RowWriter {
  readonly rows = new Map<string, FilledRow>();
  readonly rowOfNode = new Map<string, string>();
  readonly rowOfEvent = new Map<LinkedEvent, string>();
  /** The nodes that the walk is in, outermost first. */
  readonly #inside: TreeNode[] = [];
  /** Nodes that have been entered and have no row yet. */
  #starting: string[] = [];
  #last?: FilledRow;
  #takesLinks?: FilledRow;
  /** The agent has done something since the last `end` row. */
  #worked = false;

  constructor(
    private readonly session: Session,
    private readonly lines: Lines,
    private readonly line: string,
  ) {
    this.#starting.push(line);
    this.#add('start', START, line);
    const head = session.spans.get(line)?.node;
    if (head?.kind === 'subagent') {
      const call = lines.callOf(head);
      if (call) this.#write(call, line);
      for (const event of lines.workOf(head)) this.#walk(event, line);
    } else for (const turn of lines.turns.get(line) ?? []) this.#writeTurn(turn);
    this.#enter([]);
    if (head?.kind !== 'turn') this.#writeBranches(line);
  }

  #writeTurn(turn: TreeNode): void {
    const events = this.session.spans.get(turn.id)?.events ?? [];
    this.#enter(this.#pathTo(turn.id));
    // A shared outline has turns without their text.
    if (!events.some(isListed)) this.#add('heading', `${turn.id}.heading`, turn.id);
    for (const event of events) this.#walk(event, turn.id);
  }

  #walk(event: LinkedEvent, holder: string): void {
    if (event.entry.kind === 'link') return void this.#takesLinks?.links.push(event);
    if (!isListed(event)) return;
    const node = event.node ?? holder;
    this.#enter(this.#pathTo(node));
    this.#write(event, node);
  }

  /** The nodes from the start of the line down to this one. */
  #pathTo(id: string): TreeNode[] {
    const path: TreeNode[] = [];
    for (const node of upFrom(this.session, id)) {
      if (node.id === ROOT_ID || (node.id === this.line && node.kind === 'subagent')) break;
      path.push(node);
      if (node.kind === 'turn' && node.aside) break;
    }
    return path.reverse();
  }

  #enter(path: TreeNode[]): void {
    const inside = this.#inside;
    let shared = 0;
    while (shared < inside.length && inside[shared] === path[shared]) shared++;
    for (const node of inside.splice(shared).reverse()) this.#leave(node);
    for (const node of path.slice(shared)) {
      inside.push(node);
      this.#starting.push(node.id);
      if (HEADED.has(node.kind)) this.#add('heading', `${node.id}.heading`, node.id);
    }
  }

  #leave({ id, kind }: TreeNode): void {
    // The end of a turn's last phase is the end of the turn too.
    if (this.#worked && (kind === 'turn' || kind === 'phase')) {
      this.#add('end', `${id}.end`, id);
      this.#worked = false;
    }
    this.#writeBranches(id);
  }

  #writeBranches(from: string): void {
    for (const { id } of this.lines.leaving.get(from) ?? [])
      this.#add('branch', `${id}.branch`, id);
  }

  #write(event: LinkedEvent, node: string): void {
    const kind = kindOf(event);
    const last = this.#last;
    const asideOf = (id: string): unknown => this.session.spans.get(id)?.node.aside;
    const joins =
      kind === 'calls' &&
      last?.kind === kind &&
      last.events.length < MOST_IN_GROUP &&
      asideOf(last.node) === asideOf(node);
    const row = joins ? this.#take(last) : this.#add(kind, event.entry.id, node);
    row.events.push(event);
    this.rowOfEvent.set(event, row.key);
    if (kind === 'prompt' || kind === 'calls') this.#takesLinks = row;
    if (kind !== 'prompt' && event.entry.note !== 'command-output') this.#worked = true;
  }

  #add(kind: RowKind, key: string, node: string): FilledRow {
    // A log may return to a phase that it left. Its heading and its end stand only once.
    const row = this.rows.get(key) ?? { kind, key, node, events: [], links: [] };
    this.rows.set(key, row);
    return this.#take((this.#last = row));
  }

  #take(row: FilledRow): FilledRow {
    for (const id of this.#starting) if (!this.rowOfNode.has(id)) this.rowOfNode.set(id, row.key);
    this.#starting = [];
    return row;
  }
}

type Layout = Pick<RowWriter, 'rows' | 'rowOfNode' | 'rowOfEvent'>;

const layouts = new WeakMap<Session, Map<string, Layout>>();

export function layoutOf(session: Session, line: string): Layout {
  const known = layouts.get(session) ?? new Map<string, Layout>();
  layouts.set(session, known);
  const layout = known.get(line) ?? new RowWriter(session, linesOf(session), line);
  known.set(line, layout);
  return layout;
}

/** The listed event that shows an event's text: the call, for a result or a stored output. */
function holderOf({ events }: Session, id: string): LinkedEvent | undefined {
  let event = events.get(id);
  if (event?.entry.kind === 'output')
    event = [...events.values()].find(({ entry }) => entry.fullOutput === id);
  if (event?.entry.kind === 'result') return event.call ?? event;
  return event?.entry.kind === 'prompt' && event.startedBy?.entry.task ? event.startedBy : event;
}

/** Where an event is, or else where a node starts. */
export function locate(session: Session, nodeId: string, eventId = ''): Spot {
  const lines = linesOf(session);
  const holder = holderOf(session, eventId);
  // The words that lead up to a subagent's call belong to its node, but stand in the caller's line.
  const [own, above] = upFrom(session, holder?.node);
  for (const node of holder ? [own, above] : []) {
    const line = lines.lineOf(node?.id);
    const row = holder && layoutOf(session, line).rowOfEvent.get(holder);
    if (row) return { line, row, item: holder.entry.id };
  }
  const line = lines.lineOf(nodeId);
  const { rowOfNode } = layoutOf(session, line);
  for (const { id } of upFrom(session, nodeId)) {
    const row = rowOfNode.get(id);
    if (row) return { line, row };
  }
  return { line, row: START };
}

/** The row that leads into a subagent's work or a side branch, in the line that it left. */
export function locateLink(session: Session, line: string): Spot {
  const above = session.spans.get(line)?.node.parent ?? ROOT_ID;
  const spot = locate(session, above);
  const rows = [...layoutOf(session, spot.line).rows.values()];
  const link = rows.find(
    ({ kind, node }) => node === line && (kind === 'agent' || kind === 'branch'),
  );
  return { ...spot, row: link?.key ?? spot.row };
}
