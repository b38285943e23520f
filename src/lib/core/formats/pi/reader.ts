import type { Place } from '../../model/events';
import { baseName } from '../../text/format';
import { note, type NewEvent } from '../chain';
import { textOf } from '../content';
import type { RecordReader, Sink, ThreadWriter } from '../format';
import { asNumber, asObject, asString, asText, asTime, type JsonObject } from '../json';
import { extensionText, messageEvents, usageOf } from './messages';

const SESSION_FILE = /^\d{4}-[\dT-]+Z_(.+)\.jsonl$/;

const BOOKKEEPING = new Set<unknown>(['thinking_level_change', 'custom', 'usage']);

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
  private previous: string | null = null;
  private threadId = '';

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject, line: number): void {
    const thread = (this.thread ??= this.open(record));
    if (record.type === 'session') {
      this.order.push('');
      return;
    }
    const ownId = asString(record.id);
    const id = eventId(ownId ?? this.nameByTime(record));
    this.order.push(id);
    if (this.eventCounts.has(id)) {
      this.sink.problem({ line, kind: 'repeated', detail: 'An entry is written twice' });
      return;
    }
    const events = this.eventsOf(record, id, thread) ?? this.unknown(record, line);
    if (!events.length) events.push({ kind: 'link' });
    this.eventCounts.set(id, events.length);

    const parentId = asString(record.parentId);
    let parent = parentId ? eventId(parentId) : record.parentId === null ? null : this.previous;
    // Only a move in /tree gives an entry a second child.
    const opensBranch = this.parents.has(parent) || undefined;
    this.parents.add(parent);
    const time = asTime(record.timestamp);
    const usage = usageOf(record.type === 'message' ? asObject(record.message) : record, id);
    events.forEach((event, index) => {
      const own = index === events.length - 1 ? id : `${id}#${index}`;
      const first = index === 0 && { opensBranch };
      thread.emit({ id: own, parent, time, usage, ...first, ...this.inContext(event) });
      parent = own;
    });
    this.previous = id;
  }

  private open(first: JsonObject): ThreadWriter {
    const isHeader = first.type === 'session';
    // Pi gives a version 1 file random entry ids when it upgrades it, so the two cannot merge.
    const prefix = isHeader && first.version === undefined ? 'pi-1' : 'pi';
    this.threadId = `${prefix}:${asText(first.id)}${isHeader ? '' : asText(first.timestamp)}`;
    const source = asString(first.parentSession) ?? asText(first.branchedFrom);
    const parentId = SESSION_FILE.exec(baseName(source))?.[1];
    const thread = this.sink.thread({
      id: this.threadId,
      parent: parentId ? { thread: `${prefix}:${parentId}`, relation: 'fork' } : undefined,
    });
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
        return messageEvents(asObject(record.message), id);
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
        thread.describe({ model: asString(record.modelId) });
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

  private unknown(record: JsonObject, line: number): NewEvent[] {
    const message = asObject(record.message);
    this.sink.problem({ line, kind: 'unknown', detail: asText(message.role ?? record.type) });
    const text = textOf(message.content ?? record.content);
    return text ? [note('unknown', text)] : [];
  }

  /** Adds what only earlier records tell. A write creates a file unless it was seen before. */
  private inContext(event: NewEvent): NewEvent {
    if (event.kind === 'prompt') return { ...event, place: this.place };
    if (event.kind !== 'call' || !['read', 'edit'].includes(event.meaning)) return event;
    const known = this.knownFiles.has(event.subject);
    this.knownFiles.add(event.subject);
    if (!known) return event;
    return { ...event, changes: event.changes?.map((change) => ({ ...change, action: 'update' })) };
  }
}
