import { historyOf, type Linked, type Session } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { Canvas } from './canvas';
import { findChapters, labelChapter, type DrawnTurn } from './chapters';
import { joinThreads, type Joined } from './join';
import { labelTurn } from './labels';
import { StepDrawer } from './step-nodes';
import { factsOf, summarize } from './summary';
import type { LoadedThread } from './thread-order';
import { nodeOver } from './totals';
import { findTurns, type Turn, type Turns } from './turns';

const opening = (turn: Turn): Linked => turn.events[0] as Linked;

/** A branch summary hangs from the turn that was gone back to, but tells of later ones. */
const endOf = ({ events }: Turn): Linked | undefined =>
  events.findLast(({ entry }) => entry.kind !== 'link' && entry.note !== 'branch-summary');

/** Lays a session's turns out: the main line in order, and the rest from where it left. */
class TreeBuilder {
  readonly canvas = new Canvas();
  private readonly steps: StepDrawer;
  private readonly liveEvents: Set<Linked>;
  private readonly drawn = new Map<Turn, TreeNode>();

  constructor(
    private readonly joined: Joined,
    private readonly turns: Turns,
    isWorking: boolean,
  ) {
    this.liveEvents = new Set(historyOf(turns.tip));
    const open = new Set(isWorking ? turns.live.at(-1)?.events : []);
    this.steps = new StepDrawer(this.canvas, joined, (event) => this.liveEvents.has(event), open);
  }

  build(title: string): void {
    const { turns, live, main, tip } = this.turns;
    const root = this.canvas.add(
      { ...nodeOver(ROOT_ID, null, 'session', main), label: title },
      [],
      tip,
    );
    const line = live.map((turn) => ({ turn, node: this.turnNode(turn) }));
    this.drawChapters(line);
    for (const { turn, node } of line) this.drawTurn(turn, node);
    const last = line.at(-1);
    if (last) last.node.tip = true;
    this.drawSideBranches(
      turns.filter(
        (turn) => !this.drawn.has(turn) && (!turn.parent || this.drawn.has(turn.parent)),
      ),
    );
    this.drawStrays(root, line);
    this.drawTopics();
    this.drawBookmarks();
  }

  private turnNode({ prompt, events, number }: Turn): TreeNode {
    const node = nodeOver(
      prompt?.entry.id ?? `${events[0]?.entry.id}.start`,
      ROOT_ID,
      'turn',
      events,
    );
    const reply = events.find(({ entry }) => entry.kind === 'reply')?.entry.gist;
    node.label = prompt ? labelTurn(prompt.entry, node, events) : (reply ?? 'Start of the log');
    if (!prompt) node.hint = 'its prompt is not in the log';
    if (prompt || events[0] === this.turns.turns[0]?.events[0]) node.number = String(number);
    node.input = prompt?.entry.input;
    if (prompt?.inferred) node.inferred = true;
    return node;
  }

  private drawTurn(turn: Turn, node: TreeNode): void {
    const { prompt, events } = turn;
    this.drawn.set(turn, node);
    this.canvas.add(node, events, endOf(turn), prompt);
    if (prompt) prompt.node = node.id;
    this.steps.draw(node, prompt ? events.slice(1) : events, prompt);
  }

  private drawChapters(line: DrawnTurn[]): void {
    for (const chapter of findChapters(line)) {
      const [first, last] = [chapter.turns[0], chapter.turns.at(-1)] as [DrawnTurn, DrawnTurn];
      const events = chapter.turns.flatMap(({ turn }) => turn.events);
      const node = nodeOver(`${first.node.id}.chapter`, ROOT_ID, 'chapter', events);
      node.label = labelChapter(chapter);
      node.hint = chapter.reason;
      node.turns = [first.node.number ?? '', last.node.number ?? ''];
      this.canvas.add(node, events, endOf(last.turn), first.turn.prompt);
      for (const member of chapter.turns) member.node.parent = node.id;
    }
  }

  /** A side line's first turn hangs from the turn it left, and holds the rest of the line. */
  private drawSideBranches(heads: Turn[]): void {
    const strands = new Map(this.joined.strands.map((strand) => [strand.thread, strand]));
    const [own] = this.joined.strands;
    for (const head of heads) {
      const { thread } = opening(head);
      const strand = strands.get(thread);
      const left = head.parent && this.drawn.get(head.parent);
      const startsThread = head.parent
        ? opening(head.parent).thread !== thread
        : thread !== own.thread;
      const origin = startsThread ? strand?.origin : undefined;
      const isFork =
        startsThread &&
        (!thread.facts.nativeId || thread.facts.nativeId !== own.thread.facts.nativeId);
      const first = this.turnNode(head);
      first.parent = (this.canvas.spans.get(origin?.option ?? '')?.node ?? left)?.id ?? ROOT_ID;
      first.aside = origin ? 'explored' : isFork ? 'fork' : 'abandoned';
      if (isFork && strand) first.hint = factsOf(strand, this.joined).name;

      let node = first;
      for (let turn: Turn | undefined = head; turn;) {
        this.drawTurn(turn, node);
        const next: Turn | undefined = turn.children.findLast(
          (child) => opening(child).thread === thread,
        );
        for (const child of turn.children) if (child !== next) heads.push(child);
        turn = next;
        if (turn) node = Object.assign(this.turnNode(turn), { parent: first.id });
      }
    }
  }

  /** A subagent whose call is unknown goes under the turn during which it began. */
  private drawStrays(root: TreeNode, line: DrawnTurn[]): void {
    for (const strand of this.steps.strays) {
      const began = strand.events[0]?.entry.time ?? 0;
      const host = line.findLast(({ node }) => (node.start ?? Infinity) <= began);
      this.steps.drawApart(host?.node ?? root, strand, host?.turn.prompt);
    }
    this.steps.draw(root, [], undefined);
  }

  private drawTopics(): void {
    for (const event of this.joined.events.values()) {
      const { kind, id, gist } = event.entry;
      if (kind !== 'topic') continue;
      const parent = event.before?.entry.kind === 'topic' ? event.before.entry.id : ROOT_ID;
      event.node = id;
      this.canvas.add({ ...nodeOver(id, parent, 'topic', [event]), label: gist }, [event], event);
    }
  }

  private drawBookmarks(): void {
    const { events } = this.joined;
    for (const { entry } of events.values()) {
      if (!entry.bookmark) continue;
      const span = this.canvas.spans.get(events.get(entry.bookmark.event)?.node ?? '');
      if (span) span.node.bookmark = entry.bookmark.text || undefined;
    }
  }
}

/** Joins threads and draws their tree. Undefined if none of them holds a conversation. */
export function buildSession(loaded: LoadedThread[]): Session | undefined {
  const joined = joinThreads(loaded);
  if (!joined) return undefined;
  const turns = findTurns(joined);
  const summary = summarize(joined, turns);
  const builder = new TreeBuilder(joined, turns, summary.state !== 'finished');
  builder.build(summary.title);
  const { canvas } = builder;
  const threads = joined.strands.map((strand) => strand.thread);
  return { summary, threads, events: joined.events, nodes: canvas.nodes(), spans: canvas.spans };
}
