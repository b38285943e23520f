import type { LogEvent, Place } from '../../model/events';
import type { ThreadDetails } from '../../model/thread';
import { baseName } from '../../text/format';
import { note, type NewEvent } from '../chain';
import { textOf } from '../content';
import type { RecordReader, Sink, ThreadWriter } from '../format';
import { asNumber, asObject, asString, asText, asTime, type JsonObject } from '../json';
import { readUnknown } from '../unknown';
import { extensionText, messageEvents, usageOf, type OpenCalls } from './messages';

const SESSION_FILE = /^\d{4}-[\dT-]+Z_(.+)\.jsonl$/;

const BOOKKEEPING = new Set<unknown>(['thinking_level_change', 'custom', 'usage']);

/** What `pi --mode json` prints around `message_end`, which holds each message whole. */
const STREAM_EVENT =
  /^(?:agent|turn|message|tool_execution|auto_\w+|compaction|queue)_(?:start|update|end)$/;

/** Enough to tell a copy of an entry from another entry under its id. */
const outline = (events: NewEvent[]): string =>
  events
    .map((event) => ('text' in event ? `${event.text?.length}${event.text?.at(-2)}` : event.kind))
    .join();

const eventId = (entryId: string): string => `pi:${entryId}`;

/** An entry can give several events. The last takes the entry's id, so links need no lookup. */
export class PiReader implements RecordReader {
  private thread?: ThreadWriter;
  private place?: Place;
  /** Event ids by record number, the header being 0. */
  private readonly order: string[] = [];
  private readonly eventCounts = new Map<string, number>();
  private readonly parents = new Set<string | null>();
  private readonly stamps = new Map<string, number>();
  private readonly knownFiles = new Set<string>();
  private readonly outlines = new Map<string, string>();
  private readonly openCalls: OpenCalls = new Map();
  /** A header waits for the next record, which tells a session file from a printed run. */
  private header?: JsonObject;
  private title: ThreadDetails = {};
  private model?: string;
  private previous: string | null = null;
  private threadId = '';

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject, line: number): void {
    const type = asText(record.type);
    if (type === 'title') return this.readTitle(record);
    if (type === 'session') {
      this.header ??= record;
      this.order.push('');
      return;
    }
    const isPrinted = type !== 'message' && STREAM_EVENT.test(type);
    const thread = (this.thread ??= this.open(this.header ?? record, isPrinted));
    if (!isPrinted) this.entry(record, line, thread);
    else if (type === 'message_end') {
      const { message } = record;
      const entry = { type: 'message', message, timestamp: asObject(message).timestamp };
      this.entry(entry, line, thread);
    }
  }

  /** Some forks of Pi keep the title in a line of its own, above the header. */
  private readTitle({ title, source }: JsonObject): void {
    this.title = source === 'user' ? { name: asString(title) } : { title: asString(title) };
    this.thread?.describe(this.title);
  }

  private entry(record: JsonObject, line: number, thread: ThreadWriter): void {
    const given = eventId(asString(record.id) ?? this.nameByTime(record));
    // A publisher can scrub all ids to one value. Then only the order of the lines is left.
    const isScrubbed = record.id === record.parentId && this.eventCounts.has(given);
    const id = isScrubbed ? `${given}:${this.order.length}` : given;
    this.order.push(id);
    const events = this.eventsOf(record, id, thread) ?? readUnknown(record);
    if (this.eventCounts.has(id)) {
      if (this.outlines.get(id) !== outline(events))
        this.sink.problem({ line, kind: 'repeated', detail: 'Two entries have one id' });
      return;
    }
    this.outlines.set(id, outline(events));
    if (!events.length) events.push({ kind: 'link' });
    this.eventCounts.set(id, events.length);

    const parentId = isScrubbed ? undefined : asString(record.parentId);
    let parent = parentId ? eventId(parentId) : record.parentId === null ? null : this.previous;
    // Only a move in /tree gives an entry a second child.
    const opensBranch = this.parents.has(parent) || undefined;
    this.parents.add(parent);
    const time = asTime(record.timestamp);
    const holder = record.type === 'message' ? asObject(record.message) : record;
    this.model = (holder.role === 'assistant' && asString(holder.model)) || this.model;
    // Entry ids are short, so the time keeps the calls of unrelated sessions apart.
    const usage = usageOf(holder, `${id}@${time}`, this.model);
    events.forEach((event, index) => {
      const own = index === events.length - 1 ? id : `${id}#${index}`;
      this.addContext(event);
      const placed = Object.assign(event, { id: own, parent, time }) as LogEvent;
      if (index === 0) Object.assign(placed, { usage, opensBranch });
      thread.emit(placed);
      parent = own;
    });
    this.previous = id;
  }

  private open(first: JsonObject, isPrinted: boolean): ThreadWriter {
    const isHeader = first.type === 'session';
    // Pi gives a version 1 file random entry ids when it upgrades it, so the two cannot merge.
    const prefix = isHeader && first.version === undefined ? 'pi-1' : 'pi';
    this.threadId = `${prefix}:${asText(first.id)}${isHeader ? '' : asText(first.timestamp)}`;
    if (isPrinted) this.threadId += ':printed';
    const source = asString(first.parentSession) ?? asText(first.branchedFrom);
    const parentId = SESSION_FILE.exec(baseName(source))?.[1];
    const thread = this.sink.thread({
      id: this.threadId,
      parent: parentId ? { thread: `${prefix}:${parentId}`, relation: 'fork' } : undefined,
    });
    thread.describe(this.title);
    if (!isHeader) return thread;
    this.place = asString(first.cwd) ? { folder: asText(first.cwd) } : undefined;
    thread.describe({
      nativeId: asString(first.id),
      started: asTime(first.timestamp),
      model: asString(first.modelId),
      title: asString(first.title),
      ...this.place,
    });
    return thread;
  }

  /** Version 1 has no ids, but a branched file's copies keep their times. */
  private nameByTime(record: JsonObject): string {
    const stamp = asString(record.timestamp) ?? this.threadId;
    const count = this.stamps.get(stamp) ?? 0;
    this.stamps.set(stamp, count + 1);
    return `${stamp}/${count}`;
  }

  private eventsOf(record: JsonObject, id: string, thread: ThreadWriter): NewEvent[] | undefined {
    switch (record.type) {
      case 'message':
        return messageEvents(asObject(record.message), id, this.openCalls);
      case 'custom_message':
        return extensionText(record);
      case 'compaction':
        return [this.compaction(record)];
      case 'branch_summary':
        return asString(record.summary) ? [note('branch-summary', asText(record.summary))] : [];
      case 'label': {
        const bookmark = { event: eventId(asText(record.targetId)), text: asText(record.label) };
        return [{ kind: 'link', bookmark }];
      }
      case 'context_edit': {
        const event = eventId(asText(record.targetId));
        const text = record.replacement ? textOf(asObject(record.replacement).content) : undefined;
        return [
          { kind: 'link', rewrite: { event, count: this.eventCounts.get(event) ?? 1, text } },
        ];
      }
      case 'session_info':
        thread.describe({ name: asText(record.name) });
        return [];
      case 'model_change':
        this.model = asString(record.modelId);
        thread.describe({ model: this.model });
        return [];
      default:
        return BOOKKEEPING.has(record.type) ? [] : undefined;
    }
  }

  private compaction(record: JsonObject): NewEvent {
    const keptId = asString(record.firstKeptEntryId);
    const kept = keptId ? eventId(keptId) : this.order[asNumber(record.firstKeptEntryIndex) ?? -1];
    const count = this.eventCounts.get(kept ?? '');
    return {
      kind: 'compaction',
      text: asText(record.summary),
      tokensBefore: asNumber(record.tokensBefore),
      keptFrom: count === 1 ? kept : count ? `${kept}#0` : undefined,
    };
  }

  /** Adds what only earlier records tell. A write creates a file unless it was seen before. */
  private addContext(event: NewEvent): void {
    if (event.kind === 'prompt') event.place = this.place;
    if (event.kind !== 'call') return;
    this.openCalls.set(event.callId, event);
    if (event.meaning !== 'read' && event.meaning !== 'edit') return;
    if (this.knownFiles.has(event.subject))
      for (const change of event.changes ?? []) change.action = 'update';
    this.knownFiles.add(event.subject);
  }
}
