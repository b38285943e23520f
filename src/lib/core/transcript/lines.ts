/**
 * The reader shows one line of a session at a time: the main conversation, a side branch, or one
 * subagent's work. A line is named by the node that starts it: the root, a turn or a subagent.
 */
import { groupBy } from '../model/groups';
import type { LinkedEvent, Session } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { delegatedBy } from './events';

/** The node and those above it, innermost first. */
export function* upFrom({ spans }: Session, id: string | undefined): Generator<TreeNode> {
  for (let node = spans.get(id ?? '')?.node; node; node = spans.get(node.parent ?? '')?.node)
    yield node;
}

export class Lines {
  /** By line: its turns in order. */
  readonly turns = new Map<string, TreeNode[]>([[ROOT_ID, []]]);
  /** By node: the side branches that leave it, and its subagents that have no call of their own. */
  readonly leaving: Map<string | null, TreeNode[]>;
  readonly #lineOfTurn = new Map<string, string>();
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    const turns = session.nodes.filter(({ kind }) => kind === 'turn');
    const before = this.#continued(turns.filter(({ aside }) => aside));
    for (const turn of turns) {
      const line = turn.aside ? (this.#lineOfTurn.get(before.get(turn) ?? '') ?? turn.id) : ROOT_ID;
      this.#lineOfTurn.set(turn.id, line);
      if (!this.turns.get(line)?.push(turn)) this.turns.set(line, [turn]);
    }
    const leaves = (node: TreeNode): boolean =>
      node.kind === 'subagent' ? !this.callOf(node) : !!node.aside && this.turns.has(node.id);
    this.leaving = groupBy(session.nodes.filter(leaves), ({ parent }) => {
      // An option, and a chapter that only gathers side branches, have no rows to leave from.
      const hasRows = ({ kind, aside }: TreeNode): boolean =>
        kind !== 'option' && !(kind === 'chapter' && aside);
      return [...upFrom(session, parent ?? ROOT_ID)].find(hasRows)?.id ?? ROOT_ID;
    });
  }

  /** The line in which a node is read. A subagent whose log is missing has none of its own. */
  lineOf(id: string | undefined): string {
    for (const node of upFrom(this.#session, id)) {
      if (node.kind === 'turn') return this.#lineOfTurn.get(node.id) ?? ROOT_ID;
      if (node.kind === 'subagent' && this.hasLine(node)) return node.id;
    }
    return ROOT_ID;
  }

  hasLine(subagent: TreeNode): boolean {
    const call = this.callOf(subagent);
    return !call || this.workOf(subagent).length > 0;
  }

  /** The call that started a subagent, where the subagent's node stands for that call. */
  callOf({ id }: TreeNode): LinkedEvent | undefined {
    const events = this.#session.spans.get(id)?.events;
    return events?.find(({ entry, node }) => entry.kind === 'call' && node === id);
  }

  /** A subagent's own events. Its task is left out where the call shows it. */
  workOf(subagent: TreeNode): LinkedEvent[] {
    const call = this.callOf(subagent);
    if (!call) return this.#session.spans.get(subagent.id)?.events ?? [];
    return delegatedBy(this.#session, call).filter(
      ({ entry, startedBy }) => !(entry.kind === 'prompt' && startedBy?.entry.task),
    );
  }

  /** By side turn: the turn that it goes on from. Of several ways on, the latest continues. */
  #continued(sideTurns: TreeNode[]): Map<TreeNode, string> {
    const latest = new Map<string, { turn: TreeNode; order: number }>();
    for (const turn of sideTurns) {
      const first = this.#session.spans.get(turn.id)?.events[0];
      if (!first || first.before?.thread !== first.thread) continue;
      const from = [...upFrom(this.#session, first.before.node)].find(isTurn);
      if (from?.aside && first.order > (latest.get(from.id)?.order ?? -1))
        latest.set(from.id, { turn, order: first.order });
    }
    return new Map([...latest].map(([from, { turn }]) => [turn, from]));
  }
}

const isTurn = ({ kind }: TreeNode): boolean => kind === 'turn';

const made = new WeakMap<Session, Lines>();

export function linesOf(session: Session): Lines {
  const lines = made.get(session) ?? new Lines(session);
  made.set(session, lines);
  return lines;
}
