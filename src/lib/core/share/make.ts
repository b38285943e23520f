import type { MarkedNode } from '../annotations/apply';
import type { LogEvent } from '../model/events';
import type { LinkedEvent, Session } from '../model/session';
import { THREAD_DETAILS, type Thread } from '../model/thread';
import { NODE, ROOT_ID } from '../model/tree';
import { subagentsOf } from '../tree/subagents';
import { detailsOf } from '../tree/summary';
import { writeEvent, type Writing } from './events';
import { pick } from './fields';
import { annotated, topicOf } from './annotations';
import type { Masked } from './masked';
import type { Redrawn } from './redraw';
import type { ShareRequest } from './request';
import {
  SHARE_FORMAT,
  SHARE_VERSION,
  type ShareEvent,
  type ShareFile,
  type ShareNode,
} from '../model/share-file';
import { nodesInScope } from './scope';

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

class ShareMaker {
  private readonly session: Session;
  private readonly writing: Writing;
  private readonly isWhole: boolean;
  private readonly nodes: Map<string | undefined, MarkedNode>;
  private readonly kept = new Set<LinkedEvent>();
  private readonly nearestKept = new Map<LinkedEvent, LinkedEvent | undefined>();
  private readonly subagents: Set<Thread>;

  constructor(
    private readonly masked: Masked,
    private readonly redrawn: Redrawn,
    request: ShareRequest,
  ) {
    const { session, joined } = redrawn;
    const all = annotated(session, masked.marks, request);
    const nodes = nodesInScope(all, session, request.scope);
    this.session = session;
    this.writing = { request, renumber: counter(), mask: masked.mask };
    this.isWhole = nodes === all;
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.subagents = new Set(subagentsOf(joined).map(({ thread }) => thread));
    const main = new Set(joined.threads.flatMap(({ isMain, thread }) => (isMain ? thread : [])));
    for (const event of session.events.values()) {
      const { node, entry, thread } = event;
      const isLoose = !node && entry.kind === 'link' && main.has(thread);
      if (!this.nodes.has(node) && !(isLoose && this.isWhole)) continue;
      this.kept.add(event);
      const output = request.level === 'tools' && session.events.get(entry.fullOutput ?? '');
      if (output && output.entry.kind === 'output') this.kept.add(output);
    }
  }

  make(): ShareFile {
    return {
      format: SHARE_FORMAT,
      version: SHARE_VERSION,
      level: this.writing.request.level,
      session: this.writeFacts(),
      nodes: this.writeNodes(),
      subagents: this.writeSubagents(),
      events: [
        ...Array.from(this.kept, (event) => this.writeLogged(event)),
        ...[...this.nodes.values()].flatMap((node) => this.writeAdded(node)),
      ],
    };
  }

  private idOf(event: LinkedEvent | undefined): string | undefined {
    return event && this.writing.renumber(event.entry.id);
  }

  /** The event itself, or the last one before it that is shared. */
  private nearest(start: LinkedEvent | undefined): LinkedEvent | undefined {
    const passed: LinkedEvent[] = [];
    let event = start;
    for (; event && !this.kept.has(event) && !this.nearestKept.has(event); event = event.before)
      passed.push(event);
    const found = event && (this.kept.has(event) ? event : this.nearestKept.get(event));
    for (const skipped of passed) this.nearestKept.set(skipped, found);
    return found;
  }

  private writeFacts(): ShareFile['session'] {
    const { joined } = this.redrawn;
    const [own] = joined.threads;
    const facts = detailsOf(own, joined);
    // Facts describe the session's end, so a part of it is placed by its own events.
    const place = [...this.kept].findLast(({ entry }) => entry.place)?.entry.place;
    const known = this.isWhole ? facts : { ...place };
    const agent = this.masked.mask(facts.sharedFrom ?? own.thread.agent);
    return { agent, ...pick(known, THREAD_DETAILS, 'outline', String) };
  }

  /** The event with which a node's history ends. A node that the user added ends with itself. */
  private lastOf(id: string): string | undefined {
    const { renumber } = this.writing;
    const span = this.session.spans.get(id);
    const last = span ? this.idOf(this.nearest(span.last)) : renumber(id);
    if (last || id !== ROOT_ID) return last;
    // The share lies off the live branch, or is a tree of the user's own.
    const end = [...this.kept].findLast(({ thread, node }) => node && !this.subagents.has(thread));
    const added = [...this.nodes.values()].findLast(({ mark }) => mark?.added);
    return this.idOf(end) ?? (added && renumber(added.id));
  }

  private writeNodes(): ShareNode[] {
    const { renumber, mask } = this.writing;
    return Array.from(this.nodes.values(), (node) => {
      const { label, hint, bookmark, files, commit } = node;
      const texts = {
        label: mask(label),
        hint: hint && mask(hint),
        bookmark: bookmark && mask(bookmark),
        files: files?.map(mask),
        commit: commit && mask(commit),
      };
      const written = pick({ ...node, ...texts }, NODE, 'outline', renumber) as ShareNode;
      written.last = this.lastOf(node.id);
      return written;
    });
  }

  private writeSubagents(): NonNullable<ShareFile['subagents']> {
    const { renumber } = this.writing;
    const callers = new Map<Thread, LinkedEvent | undefined>();
    for (const { thread, startedBy } of this.kept) {
      if (!this.subagents.has(thread) || callers.has(thread)) continue;
      callers.set(thread, startedBy && this.kept.has(startedBy) ? startedBy : undefined);
    }
    return Array.from(callers, ([thread, caller]) => ({
      id: renumber(thread.id),
      call: caller?.entry.callId && renumber(caller.entry.callId),
      parent: caller && this.subagents.has(caller.thread) ? renumber(caller.thread.id) : undefined,
    }));
  }

  private writeLogged(linked: LinkedEvent): ShareEvent {
    const { renumber, request } = this.writing;
    const { entry, thread, node } = linked;
    let event = this.masked.events.get(entry.id) as LogEvent;
    const shown = this.nodes.get(node);
    if (event.kind === 'topic' && shown)
      event = { ...event, label: shown.label, text: shown.mark?.text ?? event.text };
    const written = writeEvent(event, linked, shown, this.writing);
    written.parent = this.idOf(this.nearest(linked.before));
    written.node = node && renumber(node);
    if (linked.inferred) written.inferred = true;
    if (this.subagents.has(thread)) written.subagent = renumber(thread.id);
    if (written.kind === 'result' && request.level === 'tools')
      written.fullOutput = entry.fullOutput && renumber(entry.fullOutput);
    // Ready-made briefs tell of the whole session.
    const { briefs } = event.kind === 'topic' ? event : {};
    if (written.kind === 'topic' && briefs && this.isWhole && request.level !== 'outline')
      written.briefs = { continue: briefs.continue, fork: briefs.fork };
    return written;
  }

  private writeAdded(node: MarkedNode): ShareEvent[] {
    if (!node.mark?.added) return [];
    const written = writeEvent(topicOf(node), undefined, node, this.writing);
    const isTop = node.parent === null || node.parent === ROOT_ID;
    const parent = isTop ? undefined : this.lastOf(node.parent ?? '');
    return [{ ...written, node: written.id, parent }];
  }
}

export const makeShare = (masked: Masked, redrawn: Redrawn, request: ShareRequest): ShareFile =>
  new ShareMaker(masked, redrawn, request).make();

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
