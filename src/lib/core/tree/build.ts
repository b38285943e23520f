import type { LinkedEvent, Session } from '../model/session';
import { SHARED_TREE } from '../model/shared';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { Canvas } from './canvas';
import { findChapters, labelChapter, type DrawnTurn } from './chapters';
import type { Joined } from './join';
import { labelTurn } from './labels';
import { drawShared } from './shared-nodes';
import { skeletonOf, type Skeleton } from './skeleton';
import { StepDrawer } from './step-nodes';
import { detailsOf, summarize } from './summary';
import type { LoadedThread } from '../chunks/load-threads';
import { nodeAbove, nodeOver } from './totals';
import type { Turn, Turns } from './turns';

const opening = (turn: Turn): LinkedEvent => turn.events[0] as LinkedEvent;

/** A branch summary hangs from the turn that was gone back to, but tells of later ones. */
const endOf = ({ events }: Turn): LinkedEvent | undefined =>
  events.findLast(({ entry }) => entry.kind !== 'link' && entry.note !== 'branch-summary');

/** Lays a session's turns out: the main line in order, and the rest from where it left. */
class TreeBuilder {
  readonly canvas = new Canvas();
  private readonly steps: StepDrawer;

  private readonly drawn = new Map<Turn, TreeNode>();

  constructor(
    private readonly joined: Joined,
    private readonly turns: Turns,
    isWorking: boolean,
  ) {
    const isLive = new Uint8Array(joined.events.size);
    for (let event = turns.tip; event; event = event.before) isLive[event.order] = 1;
    const open = new Set(isWorking ? turns.live.at(-1)?.events : []);
    this.steps = new StepDrawer(this.canvas, joined, (event) => isLive[event.order] === 1, open);
  }

  build(title: string): void {
    const { turns, live, tip } = this.turns;
    const line = live.map((turn) => ({ turn, node: this.turnNode(turn) }));
    this.drawChapters(line);
    for (const { turn, node } of line) this.drawTurn(turn, node);
    const last = line.at(-1);
    if (last) last.node.tip = true;
    this.drawTopics();
    this.drawSideBranches();
    const parts = turns.flatMap((turn) => this.drawn.get(turn) ?? []);
    const root = this.canvas.add(
      { ...nodeAbove(ROOT_ID, null, 'session', parts), label: title },
      [],
      tip,
    );
    this.drawStrays(root, line);
    this.drawBookmarks();
  }

  /** A shared tree is drawn as it came. Only what the recipient resumed from it is laid out here. */
  buildShared(title: string): void {
    const root = Object.assign(drawShared(this.canvas, this.joined), { label: title });
    let highest = 0;
    for (const { node } of this.canvas.spans.values())
      highest = Math.max(highest, parseInt(node.number ?? '0'));
    for (const turn of this.turns.turns) {
      const { thread, node = '' } = opening(turn);
      if (thread.format !== SHARED_TREE) turn.number = turn.prompt ? ++highest : 0;
      else this.drawn.set(turn, this.canvas.spans.get(node)?.node ?? root);
    }
    this.drawSideBranches();
    this.drawStrays(root, []);
    this.drawBookmarks();
  }

  private turnNode({ prompt, events, number, drawn }: Turn): TreeNode {
    if (drawn?.[0]) return { ...drawn[0].node, parent: ROOT_ID };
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
    if (turn.drawn) {
      for (const span of turn.drawn) this.canvas.spans.set(span.node.id, span);
      this.canvas.add(node, events, endOf(turn), prompt);
      return;
    }
    turn.drawn = this.canvas.record(() => {
      this.canvas.add(node, events, endOf(turn), prompt);
      if (prompt) prompt.node = node.id;
      this.steps.draw(node, prompt ? events.slice(1) : events, prompt);
    });
  }

  private drawChapters(line: DrawnTurn[]): void {
    for (const chapter of findChapters(line)) {
      const [first, last] = [chapter.turns[0], chapter.turns.at(-1)] as [DrawnTurn, DrawnTurn];
      const events = ([] as LinkedEvent[]).concat(...chapter.turns.map(({ turn }) => turn.events));
      const node = nodeAbove(
        `${first.node.id}.chapter`,
        ROOT_ID,
        'chapter',
        chapter.turns.map((member) => member.node),
      );
      node.label = labelChapter(chapter, events);
      node.hint = chapter.reason;
      node.turns = [first.node.number ?? '', last.node.number ?? ''];
      this.canvas.add(node, events, endOf(last.turn), first.turn.prompt);
      for (const member of chapter.turns) member.node.parent = node.id;
    }
  }

  /** A side line's first turn hangs from the turn it left, and holds the rest of the line. */
  private drawSideBranches(): void {
    const heads = this.turns.turns.filter(
      (turn) => !this.drawn.has(turn) && (!turn.parent || this.drawn.has(turn.parent)),
    );
    const threads = new Map(this.joined.threads.map((member) => [member.thread, member]));
    const [own] = this.joined.threads;
    for (const head of heads) {
      const { thread } = opening(head);
      const member = threads.get(thread);
      const left = head.parent && this.drawn.get(head.parent);
      const startsThread = head.parent
        ? opening(head.parent).thread !== thread
        : thread !== own.thread;
      const origin = startsThread ? member?.origin : undefined;
      const isFork =
        startsThread &&
        (!thread.details.nativeId || thread.details.nativeId !== own.thread.details.nativeId);
      const first = this.turnNode(head);
      // A topic is in no turn, but a session can be started from one.
      const source = this.joined.events.get(origin?.event ?? '')?.node;
      const option = this.canvas.spans.get(origin?.option ?? '')?.node;
      first.parent = (option ?? left)?.id ?? source ?? ROOT_ID;
      first.aside = origin ? 'explored' : isFork ? 'fork' : 'abandoned';
      if (isFork && member) first.hint = detailsOf(member, this.joined).name;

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
    for (const member of this.steps.strays) {
      if (member.thread.format === SHARED_TREE) continue;
      const began = member.events[0]?.entry.time ?? 0;
      const host = line.findLast(({ node }) => (node.start ?? Infinity) <= began);
      this.steps.drawApart(host?.node ?? root, member, host?.turn.prompt);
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

export function drawSession({ joined, turns }: Skeleton): Session {
  const summary = summarize(joined, turns);
  const builder = new TreeBuilder(joined, turns, summary.state !== 'finished');
  if (summary.format === SHARED_TREE) builder.buildShared(summary.title);
  else builder.build(summary.title);
  const { canvas } = builder;
  const threads = joined.threads.map((member) => member.thread);
  return { summary, threads, events: joined.events, nodes: canvas.nodes(), spans: canvas.spans };
}

/** Joins threads and draws their tree. Undefined if none of them holds a conversation. */
export function buildSession(loaded: LoadedThread[]): Session | undefined {
  const skeleton = skeletonOf(loaded);
  return skeleton && drawSession(skeleton);
}
