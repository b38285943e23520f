import { factsToShare } from '../facts/calls';
import type { MarkedNode } from '../annotations/apply';
import type { LogEvent, TopicEvent } from '../model/events';
import type { LinkedEvent } from '../model/session';
import {
  SHARE_FORMAT,
  SHARE_VERSION,
  type ShareEvent,
  type ShareFile,
  type ShareNode,
} from '../model/share-file';
import { THREAD_DETAILS, type Thread } from '../model/thread';
import { NODE, ROOT_ID } from '../model/tree';
import { pick } from '../outgoing/levels';
import { eachEvent } from '../outgoing/masker';
import type { Outgoing } from '../outgoing/outgoing';
import { nearestAmong } from '../outgoing/redraw';
import { writeEvent, type Writing } from './events';

/** Counts ids from 1, keeping a node's suffix, so that none of the sender's own leaves. */
function counter(): (id: string) => string {
  const numbers = new Map<string, string>();
  return (id) => {
    const dot = id.indexOf('.');
    const stem = dot < 0 ? id : id.slice(0, dot);
    let number = numbers.get(stem);
    if (!number) numbers.set(stem, (number = String(numbers.size + 1)));
    return number + id.slice(stem.length);
  };
}

/** Writes an outgoing session in the share format. It leaves nothing out for privacy's sake. */
class ShareWriter {
  private readonly writing: Writing;
  private readonly nodes: Map<string | undefined, MarkedNode>;
  private readonly kept = new Set<LinkedEvent>();
  private readonly nearest = nearestAmong((event) =>
    event && this.kept.has(event) ? event : undefined,
  );

  constructor(private readonly out: Outgoing<'others'>) {
    const { session, nodes, level } = out;
    this.writing = { level, renumber: counter() };
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    for (const event of session.events.values()) {
      const { node, entry, thread } = event;
      const isMain = !this.isSubagent(thread) && thread.parent?.relation !== 'companion';
      if (!this.nodes.has(node) && !(!node && entry.kind === 'link' && isMain)) continue;
      this.kept.add(event);
      const output = level === 'tools' && session.events.get(entry.fullOutput ?? '');
      if (output && output.entry.kind === 'output') this.kept.add(output);
    }
  }

  async write(): Promise<ShareFile> {
    const file: ShareFile = {
      format: SHARE_FORMAT,
      version: SHARE_VERSION,
      level: this.writing.level,
      session: this.writeDetails(),
      nodes: this.out.nodes.map((node) => this.writeNode(node)),
      subagents: this.writeSubagents(),
      events: [],
    };
    const { events } = file;
    await eachEvent([...this.kept], this.out.load, (event, linked) =>
      events.push(this.writeLogged(event, linked)),
    );
    for (const node of this.out.nodes) if (node.mark?.added) events.push(this.writeAdded(node));
    return file;
  }

  /** Where only subagents were imported, the first stands in for the session. */
  private isSubagent(thread: Thread): boolean {
    return thread.parent?.relation === 'subagent' && thread !== this.out.session.threads[0];
  }

  private idOf(event: LinkedEvent | undefined): string | undefined {
    return event && this.writing.renumber(event.entry.id);
  }

  private writeDetails(): ShareFile['session'] {
    const { summary, threads } = this.out.session;
    const { folder, model } = summary;
    // The summary's branch and commit are those of the end, which the reader works out again.
    const { branch, commit, sharedFrom, costUsd, started } = threads[0]?.details ?? {};
    const details = { folder, branch, commit, model, costUsd, started };
    return {
      agent: sharedFrom ?? summary.agent,
      ...pick(details, THREAD_DETAILS, 'outline', String),
    };
  }

  /** The event with which a node's history ends. A node that the user added ends with itself. */
  private lastOf(id: string): string | undefined {
    const { renumber } = this.writing;
    const span = this.out.session.spans.get(id);
    const last = span ? this.idOf(this.nearest(span.last)) : renumber(id);
    if (last || id !== ROOT_ID) return last;
    // The share holds only subagents' work, or is a tree of the user's own.
    const end = [...this.kept].findLast(({ thread, node }) => node && !this.isSubagent(thread));
    const added = this.out.nodes.findLast(({ mark }) => mark?.added);
    return this.idOf(end) ?? (added && renumber(added.id));
  }

  private writeNode(node: MarkedNode): ShareNode {
    const written = pick(node, NODE, 'outline', this.writing.renumber) as ShareNode;
    return { ...written, last: this.lastOf(node.id) };
  }

  private writeSubagents(): ShareFile['subagents'] {
    const { renumber } = this.writing;
    const callers = new Map<Thread, LinkedEvent | undefined>();
    for (const { thread, startedBy } of this.kept) {
      if (!this.isSubagent(thread) || callers.has(thread)) continue;
      callers.set(thread, startedBy && this.kept.has(startedBy) ? startedBy : undefined);
    }
    return Array.from(callers, ([thread, caller]) => ({
      id: renumber(thread.id),
      call: caller?.entry.callId && renumber(caller.entry.callId),
      parent: caller && this.isSubagent(caller.thread) ? renumber(caller.thread.id) : undefined,
    }));
  }

  private writeLogged(event: LogEvent, linked: LinkedEvent): ShareEvent {
    const { renumber, level } = this.writing;
    const { entry, thread, node } = linked;
    const shown = this.nodes.get(node);
    if (event.kind === 'topic' && shown)
      event = { ...event, label: shown.label, text: shown.mark?.text ?? event.text };
    const written = writeEvent(
      event,
      { ...entry, facts: factsToShare(linked) },
      shown,
      this.writing,
    );
    written.parent = this.idOf(this.nearest(linked.before));
    written.node = node && renumber(node);
    if (linked.inferred) written.inferred = true;
    if (this.isSubagent(thread)) written.subagent = renumber(thread.id);
    if (written.kind === 'result' && level === 'tools')
      written.fullOutput = entry.fullOutput && renumber(entry.fullOutput);
    const { briefs } = event.kind === 'topic' ? event : {};
    if (written.kind === 'topic' && briefs && level !== 'outline')
      written.briefs = { continue: briefs.continue, fork: briefs.fork };
    return written;
  }

  private writeAdded(node: MarkedNode): ShareEvent {
    const { id, label, mark } = node;
    const topic: TopicEvent = { kind: 'topic', id, parent: null, label, text: mark?.text ?? '' };
    const written = writeEvent(topic, undefined, node, this.writing);
    const isTop = node.parent === null || node.parent === ROOT_ID;
    const parent = isTop ? undefined : this.lastOf(node.parent ?? '');
    return { ...written, node: written.id, parent };
  }
}

const files = new WeakMap<Outgoing, Promise<ShareFile>>();

/** Written once, so that the review, the download and the web page all show one file. */
export function shareFileOf(out: Outgoing<'others'>): Promise<ShareFile> {
  const file = files.get(out) ?? new ShareWriter(out).write();
  files.set(out, file);
  return file;
}

/** JSON with a line for each node and event, in pieces, since it may be too long for one string. */
export function shareJson({ nodes, subagents = [], events, ...head }: ShareFile): string[] {
  const list = (name: string, items: object[]): string[] => [
    `,\n"${name}": [`,
    ...items.map((item, index) => `${index ? ',' : ''}\n${JSON.stringify(item)}`),
    '\n]',
  ];
  const opening = Object.entries(head).map(
    ([name, value]) => `"${name}": ${JSON.stringify(value)}`,
  );
  return [
    `{\n${opening.join(',\n')}`,
    ...list('nodes', nodes),
    ...list('subagents', subagents),
    ...list('events', events),
    '\n}\n',
  ];
}
