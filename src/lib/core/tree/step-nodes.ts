import { groupBy } from '../model/groups';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { formatCount } from '../text/format';
import type { Canvas } from './canvas';
import { drawDecision } from './decision-nodes';
import type { Joined, SessionThread } from './join';
import { describeCalls } from './labels';
import { splitSteps, type Step } from './steps';
import { subagentsOf } from './subagents';
import { nodeOver } from './totals';
import { walk } from './turns';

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

/** Draws steps, and under each subagent's step the steps of that subagent. */
export class StepDrawer {
  private readonly started: Map<LinkedEvent | undefined, SessionThread[]>;
  private readonly queue: [
    parent: TreeNode,
    events: LinkedEvent[],
    prompt: LinkedEvent | undefined,
  ][] = [];
  private readonly counts = new Map<TreeNode, number>();

  constructor(
    private readonly canvas: Canvas,
    joined: Joined,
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

  draw(parent: TreeNode, events: LinkedEvent[], prompt: LinkedEvent | undefined): void {
    this.queue.push([parent, events, prompt]);
    for (let next = this.queue.pop(); next; next = this.queue.pop()) {
      for (const event of next[1]) event.node = next[0].id;
      for (const step of splitSteps(next[1])) this.drawStep(next[0], step, next[2]);
    }
  }

  /** A subagent without a step of its own to stand in. It takes no number, as it may come later. */
  drawApart(parent: TreeNode, member: SessionThread, prompt: LinkedEvent | undefined): void {
    const events = eventsOf(member);
    const node = nodeOver(`${member.thread.id}.agent`, parent.id, 'subagent', events);
    node.label =
      member.thread.details.title ??
      events.find(({ entry }) => entry.gist)?.entry.gist ??
      'Subagent';
    this.canvas.add(node, events, latest(events), prompt);
    this.queue.push([node, events, prompt]);
  }

  private drawStep(
    parent: TreeNode,
    { kind, events, head }: Step,
    prompt: LinkedEvent | undefined,
  ): void {
    const first = events.find(({ entry }) => entry.kind === 'reply') ?? head;
    const node = nodeOver(first.entry.id, parent.id, kind, events);
    const count = (this.counts.get(parent) ?? 0) + 1;
    this.counts.set(parent, count);
    if (parent.number) node.number = `${parent.number}.${count}`;
    this.canvas.add(node, events, latest(events), prompt);
    const calls = events.filter(({ entry }) => entry.kind === 'call');
    for (const event of events) {
      event.node = node.id;
      if (event.inferred) node.inferred = true;
    }
    if (calls.some((call) => !call.result && this.open.has(call)))
      node.running = parent.running = true;

    const { gist, note, tokensBefore } = head.entry;
    if (kind === 'work') {
      Object.assign(node, describeCalls(calls));
      if (first !== head) node.hint = first.entry.gist;
    } else if (kind === 'decision') {
      drawDecision(this.canvas, node, head, prompt, this.isLive);
    } else if (kind === 'compaction') {
      node.label = 'Context compacted';
      if (tokensBefore) node.hint = `from ${formatCount(tokensBefore)} tokens`;
    } else {
      node.label = NOTE_TITLES.get(note) ?? (gist || head.entry.task || head.entry.tool || 'Note');
    }
    for (const call of calls) this.drawSubagents(node, call, prompt);
  }

  private drawSubagents(node: TreeNode, call: LinkedEvent, prompt: LinkedEvent | undefined): void {
    const threads = this.started.get(call) ?? [];
    const [only] = threads;
    if (!only && call.result?.entry.thread) node.hint = 'its log was not imported';
    if (only && threads.length === 1 && node.kind === 'subagent') {
      const events = eventsOf(only);
      const { calls, failed, files, added, removed, end } = nodeOver('', null, 'subagent', events);
      Object.assign(node, { calls, failed: failed + node.failed, files, added, removed });
      if (end) node.end = Math.max(node.end ?? end, end);
      this.queue.push([node, events, prompt]);
    } else {
      for (const member of threads) this.drawApart(node, member, prompt);
    }
  }
}

function eventsOf(member: SessionThread): LinkedEvent[] {
  const roots = ownEvents(member).filter(({ before }) => before?.thread !== member.thread);
  return walk(roots).filter((event) => event.thread === member.thread);
}
