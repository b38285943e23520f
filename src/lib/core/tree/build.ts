import { groupBy } from '../model/groups';
import type { LinkedEvent, Session, Span } from '../model/session';
import { SHARED_TREE } from '../model/shared';
import type { SessionSummary } from '../model/summary';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { Canvas } from './canvas';
import { drawChapters, endOf, type DrawnTurn } from './chapters';
import { courseOf, type Course } from './course';
import { thinOut } from './crowds';
import type { Joined, SessionThread } from './join';
import { labelTurn, workTakenUp } from './labels';
import { joinSentences } from './outcomes';
import { markReplaced } from './replaced-commits';
import { MOST_CHILDREN, MOST_OWN_CHILDREN } from './runs';
import { drawShared } from './shared-nodes';
import { skeletonOf, type Skeleton } from './skeleton';
import { StepDrawer } from './step-nodes';
import { detailsOf, summarize } from './summary';
import type { LoadedThread } from '../chunks/load-threads';
import { addWork, nodeAbove, nodeOver, sumTrouble } from './totals';
import { chasesAmong } from './trouble';
import type { Turn, Turns } from './turns';

const opening = (turn: Turn): LinkedEvent => turn.events[0] as LinkedEvent;

/** Lays a session's turns out: the main line in order, and the rest from where it left. */
class TreeBuilder {
  readonly canvas = new Canvas();
  private readonly steps: StepDrawer;

  private readonly drawn = new Map<Turn, TreeNode>();
  /** Side branches and stray subagents. Any number of them can hang from one node. */
  private readonly extras: Span[] = [];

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

  build(title: string, course: Course): void {
    const { turns, live, tip } = this.turns;
    const line = live.map((turn) => ({ turn, node: this.drawTurn(turn) }));
    markReplaced(this.canvas, course);
    const last = line.at(-1);
    if (last) last.node.tip = true;
    for (const { origin, complaints } of chasesAmong(line.map(({ node }) => node)))
      origin.trouble = sumTrouble([
        ...(origin.trouble ?? []),
        { kind: 'struggle', count: complaints.length },
      ]);
    const homeless = this.drawStrays(line);
    const sharesRoot = homeless.length || turns.some((turn) => !turn.parent && turn !== live[0]);
    drawChapters(this.canvas, line, sharesRoot ? MOST_OWN_CHILDREN : MOST_CHILDREN);
    this.drawTopics();
    this.drawSideBranches();
    const parts = turns.flatMap((turn) => this.drawn.get(turn) ?? []);
    const root = this.canvas.add(
      { ...nodeAbove(ROOT_ID, null, 'session', parts), label: title },
      [],
      tip,
    );
    for (const member of homeless) this.drawStray(root, member, undefined);
    this.thinOutExtras();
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
    for (const member of this.drawStrays([])) this.drawStray(root, member, undefined);
    this.drawBookmarks();
  }

  /** A turn is drawn once and kept. Each tree gets its own copy of the turn's node to change. */
  private drawTurn(turn: Turn): TreeNode {
    turn.drawn ??= this.canvas.record(() => this.drawSteps(turn));
    for (const span of turn.drawn) this.canvas.spans.set(span.node.id, span);
    const { node, events, last, prompt } = turn.drawn[0] as Span;
    const copy = this.canvas.add({ ...node }, events, last, prompt);
    this.drawn.set(turn, copy);
    return copy;
  }

  private drawSteps(turn: Turn): void {
    const { prompt, events, number } = turn;
    const id = prompt?.entry.id ?? `${events[0]?.entry.id}.start`;
    const node = this.canvas.add(
      nodeOver(id, ROOT_ID, 'turn', events),
      events,
      endOf(turn),
      prompt,
    );
    if (prompt || events[0] === this.turns.turns[0]?.events[0]) node.number = String(number);
    node.input = prompt?.entry.input;
    if (prompt?.inferred) node.inferred = true;
    this.steps.drawTurn(node, events, prompt, () =>
      prompt
        ? labelTurn(prompt.entry, node, events)
        : (workTakenUp(node, events) ?? 'Start of the log'),
    );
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
      const first = this.drawTurn(head);
      // A topic is in no turn, but a session can be started from one.
      const source = this.joined.events.get(origin?.event ?? '')?.node;
      const option = this.canvas.spans.get(origin?.option ?? '')?.node;
      first.parent = (option ?? left)?.id ?? source ?? ROOT_ID;
      first.aside = origin ? 'explored' : isFork ? 'fork' : 'abandoned';
      if (isFork && member)
        first.hint = joinSentences(
          detailsOf(member, this.joined).name?.concat(first.hint ? ':' : ''),
          first.hint,
        );

      for (let turn: Turn | undefined = head; turn;) {
        this.addExtra(
          turn === head ? first : Object.assign(this.drawTurn(turn), { parent: first.id }),
        );
        const next: Turn | undefined = turn.children.findLast(
          (child) => opening(child).thread === thread,
        );
        for (const child of turn.children) if (child !== next) heads.push(child);
        turn = next;
      }
    }
  }

  /** A subagent whose call is unknown goes under the turn in which it began. Gives those with none. */
  private drawStrays(line: DrawnTurn[]): SessionThread[] {
    return this.steps.strays.filter((member) => {
      if (member.thread.format === SHARED_TREE) return false;
      const began = member.events[0]?.entry.time ?? 0;
      const host = line.findLast(({ node }) => (node.start ?? Infinity) <= began);
      if (host) this.drawStray(host.node, member, host.turn.prompt);
      return !host;
    });
  }

  private drawStray(host: TreeNode, member: SessionThread, prompt: LinkedEvent | undefined): void {
    const node = this.steps.drawStray(host, member, prompt);
    addWork(host, [node]);
    this.addExtra(node);
  }

  private addExtra({ id }: TreeNode): void {
    this.extras.push(this.canvas.spans.get(id) as Span);
  }

  private thinOutExtras(): void {
    const crowds = groupBy(this.extras, ({ node }) => node.parent);
    if (!crowds.size) return;
    const counts = new Map<string | null, number>();
    for (const { node } of this.canvas.spans.values())
      if (crowds.has(node.parent)) counts.set(node.parent, (counts.get(node.parent) ?? 0) + 1);
    for (const [parent, crowd] of crowds)
      thinOut(this.canvas, crowd, (counts.get(parent) ?? 0) - crowd.length);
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

/** `row` is the session's stored library row, where the caller knows it to be current. */
export function drawSession({ joined, turns }: Skeleton, row?: SessionSummary): Session {
  const course = courseOf(turns.tip, joined.events.values());
  const summary = row ?? summarize(joined, turns, course);
  const builder = new TreeBuilder(joined, turns, summary.state !== 'finished');
  if (summary.format === SHARED_TREE) builder.buildShared(summary.title);
  else builder.build(summary.title, course);
  const { canvas } = builder;
  const threads = joined.threads.map((member) => member.thread);
  return { summary, threads, events: joined.events, nodes: canvas.nodes(), spans: canvas.spans };
}

/** Joins threads and draws their tree. Undefined if none of them holds a conversation. */
export function buildSession(loaded: LoadedThread[]): Session | undefined {
  const skeleton = skeletonOf(loaded);
  return skeleton && drawSession(skeleton);
}
