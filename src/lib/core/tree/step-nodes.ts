import { shippedIn } from '../facts/shipped';
import { todosIn } from '../facts/todos';
import { groupBy } from '../model/groups';
import type { LinkedEvent, Span } from '../model/session';
import type { TreeNode } from '../model/tree';
import { formatCount } from '../text/format';
import type { Canvas } from './canvas';
import { thinOut } from './crowds';
import { drawDecision } from './decision-nodes';
import type { Joined, SessionThread } from './join';
import { describeCalls, requestOf } from './labels';
import { errorWords, lastReportIn, outcomeOf } from './outcomes';
import { PhaseDrawer } from './phases';
import { findPieces, type DrawnStep } from './pieces';
import { commitCalls } from './replaced-commits';
import { splitSteps, type Step } from './steps';
import { subagentsOf } from './subagents';
import { addCalls, addWork, nodeAbove, nodeOver, sumTrouble } from './totals';
import { troubleIn } from './trouble';
import { walk } from './turns';
import { unsettledCheck } from './unsettled-check';
import { workedIn } from './worked';

const ownEvents = ({ thread, events }: SessionThread): LinkedEvent[] =>
  events.filter((event) => event.thread === thread);

const latest = (events: LinkedEvent[]): LinkedEvent | undefined =>
  events.reduce<LinkedEvent | undefined>(
    (last, event) => (last && last.order > event.order ? last : event),
    undefined,
  );

const NOTE_TITLES = new Map<unknown, string>([
  ['interrupt', 'Interrupted'],
  ['branch-summary', 'Summary of the branch left'],
  ['summary', 'Summary of earlier work'],
]);

/** A turn or a subagent, with the events that its steps are made from. */
interface Line {
  holder: TreeNode;
  events: LinkedEvent[];
  steps: DrawnStep[];
  /** Gives the holder its label once its counts are known. */
  label?: () => string;
}

type TodoMoves = Pick<DrawnStep, 'takesUp' | 'finishes'>;

/** By call. A list outlives its turn, so each thread's is followed from the start. */
function findTodoMoves({ events }: Joined): Map<LinkedEvent, TodoMoves> {
  const moves = new Map<LinkedEvent, TodoMoves>();
  const changes = [...events.values()].filter(({ entry }) => entry.todos);
  for (const line of groupBy(changes, ({ thread }) => thread).values()) {
    for (const { text, added, started, finished } of todosIn(line)) {
      if (started) moves.set(started, { takesUp: text, ...moves.get(started) });
      if (finished && finished !== added)
        moves.set(finished, { finishes: text, ...moves.get(finished) });
    }
  }
  return moves;
}

/** Marks each commit, pull request and trouble on the step where it happened, and shares out time. */
function markSteps({ holder, events, steps }: Line): void {
  const byId = new Map(steps.map((step) => [step.node.id, step]));
  const nodeOf = (event: LinkedEvent): TreeNode => byId.get(event.node ?? '')?.node ?? holder;
  const { commits, pullRequests } = shippedIn(events);
  for (const { event, hash, subject } of commits) {
    const node = nodeOf(event);
    const commit = { hash, subject };
    commitCalls.set(commit, event);
    (node.commits ??= []).push(commit);
    node.commit = hash ?? node.commit;
  }
  for (const { event, number, subject, url } of pullRequests)
    if (number) (nodeOf(event).pullRequests ??= []).push({ number, title: subject, url });
  for (const { mark, setback } of troubleIn(events)) {
    // The prompt of a subagent is the agent's, and corrects nobody.
    if (mark.kind === 'correction' && holder.kind !== 'turn') continue;
    const node = nodeOf(setback.event);
    node.trouble = sumTrouble([...(node.trouble ?? []), mark]);
  }
  holder.workedMs = workedIn(events, (event, ms) => {
    const step = byId.get(event.node ?? '');
    if (step) step.node.workedMs = step.workedMs = (step.workedMs ?? 0) + ms;
  });
}

/** Draws the steps and phases of a turn, and under each subagent's step those of that subagent. */
export class StepDrawer {
  private readonly started: Map<LinkedEvent | undefined, SessionThread[]>;
  private todoMoves?: Map<LinkedEvent, TodoMoves>;
  private lines: Line[] = [];
  /** By step: the subagents that it started side by side. */
  private readonly fans = new Map<TreeNode, Span[]>();
  private prompt?: LinkedEvent;

  constructor(
    private readonly canvas: Canvas,
    private readonly joined: Joined,
    private readonly isLive: (event: LinkedEvent) => boolean,
    /** The events in which a call without a result may still be running. */
    private readonly open: Set<LinkedEvent>,
  ) {
    this.started = groupBy(subagentsOf(joined), (member) => ownEvents(member)[0]?.startedBy);
  }

  /** Subagents that no call is known to have started. */
  get strays(): SessionThread[] {
    return this.started.get(undefined) ?? [];
  }

  /** Also gives the turn its counts, its label and its outcome line. */
  drawTurn(
    holder: TreeNode,
    events: LinkedEvent[],
    prompt: LinkedEvent | undefined,
    label: () => string,
  ): void {
    this.prompt = prompt;
    this.lines.push({ holder, events, steps: [], label });
    this.drawLines();
  }

  /** Gives the node of the subagent, with the counts of its work. */
  drawStray(parent: TreeNode, member: SessionThread, prompt: LinkedEvent | undefined): TreeNode {
    this.prompt = prompt;
    const { node, events, last } = this.openSubagent(parent, member);
    this.canvas.add(node, events, last, prompt);
    this.drawLines();
    return node;
  }

  /** Steps are drawn from the top, and then counted from the bottom: subagents start subagents. */
  private drawLines(): void {
    for (const line of this.lines) {
      const { holder, events } = line;
      for (const event of events) event.node = holder.id;
      const isTurn = holder.kind === 'turn';
      const steps = splitSteps(isTurn && this.prompt ? events.slice(1) : events);
      line.steps = steps.map((step, index) => this.drawStep(holder, step, index + 1));
      if (isTurn && events[0] && this.isLive(events[0])) this.markRewound(line.steps);
      markSteps(line);
    }
    for (const line of this.lines.reverse()) this.finish(line);
    // The nodes above count the call that started a subagent. Its own row counts the calls it made.
    for (const { holder } of this.lines)
      if (holder.kind === 'subagent' && !holder.id.endsWith('.agent')) holder.calls--;
    this.lines = [];
  }

  /** The user can go back to the middle of a turn, which abandons the steps after that point. */
  private markRewound(steps: DrawnStep[]): void {
    for (const { node, events } of steps) if (!events.some(this.isLive)) node.aside = 'abandoned';
  }

  private finish({ holder, events, steps, label }: Line): void {
    for (const { node } of steps) {
      const fan = this.fans.get(node);
      if (!fan) continue;
      addWork(
        node,
        fan.map((span) => span.node),
      );
      thinOut(this.canvas, fan, 0);
    }
    addWork(
      holder,
      steps.map(({ node }) => node),
    );
    if (label) holder.label = label();
    const pieces = findPieces(steps);
    const live = steps.flatMap(({ node }) => (node.aside ? [] : node));
    const isWhole = live.length === steps.length;
    const kept = isWhole ? events : events.filter(this.isLive);
    if (holder.check?.ok) holder.check = unsettledCheck(kept)?.mark ?? holder.check;
    // What was done after the point that the user went back to is no outcome of the turn.
    const done = isWhole ? holder : nodeAbove(holder.id, holder.parent, holder.kind, live);
    holder.hint = outcomeOf(done, kept, !pieces);
    const phases = new PhaseDrawer(
      steps,
      (node, own) => ({ node, events: own, last: latest(own) }),
      kept.findLast(({ entry }) => entry.kind === 'reply' || entry.kind === 'call')?.entry
        .outcome && lastReportIn(kept)?.entry.outcome,
    );
    phases.draw(holder, steps, pieces);
    for (const { node, events: own, last } of phases.spans)
      this.canvas.add(node, own, last, this.prompt);
  }

  /** A subagent that has no step to itself. It takes no number, because its log may come later. */
  private openSubagent(parent: TreeNode, member: SessionThread): Span {
    const events = eventsOf(member);
    const node = nodeOver(`${member.thread.id}.agent`, parent.id, 'subagent', events);
    const first = events.find(({ entry }) => entry.gist)?.entry;
    node.label = member.thread.details.title ?? ((first && requestOf(first)) || 'Subagent');
    node.subagents = 1;
    this.lines.push({ holder: node, events, steps: [] });
    return { node, events, last: latest(events), prompt: this.prompt };
  }

  private drawStep(parent: TreeNode, { kind, events, head }: Step, count: number): DrawnStep {
    const reply = events.find(({ entry }) => entry.kind === 'reply');
    const lead = reply?.entry;
    const node = nodeOver((reply ?? head).entry.id, parent.id, kind, events);
    if (parent.number) node.number = `${parent.number}.${count}`;
    const calls = events.filter(({ entry }) => entry.kind === 'call');
    addCalls(node, calls);
    for (const event of events) {
      event.node = node.id;
      if (event.inferred) node.inferred = true;
    }
    if (calls.some((call) => (!call.result || call.result.entry.running) && this.open.has(call)))
      node.running = parent.running = true;

    const { gist, note, tokensBefore, outcome } = head.entry;
    if (kind === 'work') {
      Object.assign(node, describeCalls(calls, lead?.intent));
      node.hint = node.label === lead?.intent ? lead.outcome : lead?.gist;
    } else if (kind === 'decision') {
      drawDecision(this.canvas, node, head, this.prompt, this.isLive);
    } else if (kind === 'compaction') {
      node.label = 'Context compacted';
      node.compactions = 1;
      if (tokensBefore) node.hint = `from ${formatCount(tokensBefore)} tokens`;
    } else {
      const words = note === 'error' ? errorWords(gist) : (outcome ?? gist);
      node.label = NOTE_TITLES.get(note) ?? (words || head.entry.task || head.entry.tool || 'Note');
    }
    const step: DrawnStep = { node, events, calls, lead };
    // The label says it, because a step's card has no room for a hint.
    if (calls.some((call) => call.result && this.isLive(call.result) && !this.isLive(call)))
      node.label += ' (result on another branch)';
    for (const call of calls) {
      this.openSubagents(node, call);
      if (call.entry.meaning === 'todo')
        Object.assign(step, (this.todoMoves ??= findTodoMoves(this.joined)).get(call));
    }
    return step;
  }

  private openSubagents(node: TreeNode, call: LinkedEvent): void {
    const threads = this.started.get(call) ?? [];
    const [only] = threads;
    if (!only) {
      if (!call.result?.entry.thread) return;
      node.hint = 'its log was not imported';
      node.subagents = 1;
    } else if (threads.length === 1 && node.kind === 'subagent') {
      node.subagents = 1;
      this.lines.push({ holder: node, events: eventsOf(only), steps: [] });
    } else {
      const fan = this.fans.get(node) ?? [];
      this.fans.set(node, fan);
      for (const member of threads) {
        const span = this.openSubagent(node, member);
        this.canvas.add(span.node, span.events, span.last, span.prompt);
        fan.push(span);
      }
    }
  }
}

function eventsOf(member: SessionThread): LinkedEvent[] {
  const roots = ownEvents(member).filter(({ before }) => before?.thread !== member.thread);
  return walk(roots).filter((event) => event.thread === member.thread);
}
