import { digest } from '../../model/digest';
import { groupBy } from '../../model/groups';
import { Chain, type NewEvent } from '../chain';
import type { RecordReader, Sink, ThreadWriter } from '../format';
import { asArray, asNumber, asObject, asObjects, asString, asText, asTime, toText } from '../json';
import type { JsonObject } from '../json';
import { applyChange } from './change-log';
import { shownEvents } from './display';
import { endOf, folderOf, hasEnded, modelOf, promptOf, responseOf, responseSoFar } from './request';

/** Above the revision of any event of a response that is still being written. */
const ENDED = 1e9;

export const isChat = (record: JsonObject): boolean =>
  Array.isArray(record.requests) &&
  ('responderUsername' in record ||
    ('sessionId' in record && 'creationDate' in record) ||
    asObjects(record.requests).some(
      (request) => 'message' in request && Array.isArray(request.response),
    ));

function keyOf(request: JsonObject): string {
  const id = asString(request.requestId) ?? digest(toText(request.message));
  return `vscode:${id}@${asTime(request.timestamp)}`;
}

/**
 * Reads a chat that is one document, or a log of changes to one. Any part of a response can still
 * change, so events are named by their place in it, and one that grows is a revision.
 */
export class ChatReader implements RecordReader {
  private chat: JsonObject = {};
  private thread?: ThreadWriter;
  private key = '';
  /** The first request that changed since events were last written. */
  private changedFrom = 0;

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject): void {
    const [field, index] = asArray(record.k);
    if (record.kind === 0 || isChat(record)) {
      this.flush();
      this.chat = { ...asObject(record.kind === 0 ? record.v : record) };
      this.thread = undefined;
      this.changedFrom = 0;
    } else if (field === 'customTitle') applyChange(this.chat, record);
    else if (field === 'requests' && index === undefined) this.changeList(record);
    else if (field === 'requests') {
      applyChange(this.chat, record);
      this.changedFrom = Math.max(0, Math.min(this.changedFrom, Math.floor(asNumber(index) ?? 0)));
    }
    this.open();
  }

  flush(): void {
    const { thread, requests } = this;
    if (!thread) return;
    thread.describe({ title: asString(this.chat.customTitle) });
    for (let at = this.changedFrom; at < requests.length; at++) this.write(thread, at);
    this.changedFrom = Math.max(0, requests.length - 1);
  }

  private get requests(): unknown[] {
    return asArray(this.chat.requests);
  }

  /** An export has no session id, so a chat is named after its first request. */
  private open(): void {
    if (this.thread || !this.requests.length) return;
    const nativeId = asString(this.chat.sessionId);
    this.key = keyOf(asObject(this.requests[0]));
    // The anchor holds the chat together when its first request is edited.
    const anchors = nativeId ? [`vscode:${nativeId}@${asTime(this.chat.creationDate)}`] : undefined;
    this.thread = this.sink.thread({ id: this.key, anchors });
    this.thread.describe({ nativeId });
  }

  /** Requests that are taken off the list stay as an abandoned branch. */
  private changeList(change: JsonObject): void {
    const kept = Math.max(0, Math.floor(asNumber(change.i) ?? (change.kind === 2 ? Infinity : 0)));
    const isCut = kept < this.requests.length;
    const id = `${keyOf(asObject(this.requests[kept]))}/undone`;
    if (isCut) this.flush();
    applyChange(this.chat, change);
    this.changedFrom = Math.min(this.changedFrom, kept);
    if (isCut && this.requests.length === kept) {
      this.thread?.emit({ kind: 'link', id, parent: this.endBefore(kept), endsTurn: true });
    }
  }

  private endBefore(index: number): string | null {
    return index ? `${keyOf(asObject(this.requests[index - 1]))}/end` : null;
  }

  private write(thread: ThreadWriter, index: number): void {
    const request = asObject(this.requests[index]);
    const key = keyOf(request);
    const isOver = hasEnded(request) || index < this.requests.length - 1;
    thread.describe({ model: modelOf(request), folder: folderOf(request) });
    thread.emit({ ...promptOf(request), id: key, parent: this.endBefore(index) });

    const soFar = responseSoFar(request, key);
    const events = isOver ? responseOf(request, key) : soFar;
    // Every place that the display took needs an event that replaces it.
    while (events.length < soFar.length) events.push({ kind: 'link' });
    let parent = key;
    const emit = (event: NewEvent, id: string, extra = 0): void => {
      const revision = (isOver ? ENDED : 0) + toText(event).length + extra;
      thread.emit({ ...event, id, parent, revision });
      parent = id;
    };
    events.forEach((event, place) => emit(event, `${key}/${place}`));
    if (!isOver) return;
    emit(endOf(request, key), `${key}/end`, events.length);
    this.writeSubagents(request, key, events);
  }

  /** A subagent's calls lie in its parent's response, marked with the call that started it. */
  private writeSubagents(request: JsonObject, key: string, events: NewEvent[]): void {
    const parts = asObjects(request.response).filter((part) => part.subAgentInvocationId);
    const tasks = new Map(
      events.flatMap((event) => (event.kind === 'call' ? [[event.callId, event.text]] : [])),
    );
    for (const [caller, own] of groupBy(parts, (part) => asText(part.subAgentInvocationId))) {
      const call = `${key}/${caller}`;
      const parent = { thread: this.key, relation: 'subagent', call } as const;
      const chain = new Chain(this.sink.thread({ id: `${call}/subagent`, parent }));
      chain.add(`${call}/task`, { kind: 'prompt', input: 'typed', text: tasks.get(call) ?? '' });
      shownEvents(own, call).forEach((event, place) => chain.add(`${call}/#${place}`, event));
      chain.add(`${call}/end`, { kind: 'link', endsTurn: true });
    }
  }
}
