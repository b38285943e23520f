import { digest } from '../../model/digest';
import type { CompactionEvent } from '../../model/events';
import type { ThreadDetails, ThreadHeader } from '../../model/thread';
import { Chain, type NewEvent } from '../chain';
import type { RecordReader, Sink } from '../format';
import { asObjects, asString, asText, asTime, isObject, type JsonObject } from '../json';
import { folderIn, isToolOutput, modelParts, noticeParts } from './messages';
import { snapshotIn, userParts, wordsOf, type Parts } from './messages';
import { threadKey } from './tools';

/** Only the folder of a subagent's file names its parent. */
const PARENT_FOLDER = /(?:(?:^|\/)chats\/([^/]+)|([0-9a-f]{8}-[0-9a-f-]{27}))\/[^/]+$/;
const MESSAGE_TYPES = new Set<unknown>(['user', 'gemini', 'info', 'warning', 'error']);
const CANNED_REPLY = 'Got it. Thanks';

export const isHeader = (record: JsonObject): boolean =>
  !!asString(record.sessionId) && typeof record.projectHash === 'string';

/** The file is a change log of what the CLI would resume. This keeps every message ever written. */
export class GeminiReader implements RecordReader {
  private header?: ThreadHeader;
  private facts: ThreadDetails = {};
  private chain?: Chain;
  /** By message id: the event that a rewind to it goes back to. */
  private readonly before = new Map<string, string | null>();
  /** Messages that only repeat earlier ones after a compression. */
  private readonly copies = new Set<string>();
  /** Prompts by a digest of what was sent, to know their copies. */
  private readonly prompts = new Map<string, string>();
  /** Set from a snapshot to the end of the copies that follow it. */
  private compression?: { id: string; event: NewEvent<CompactionEvent> };
  private count = 0;

  constructor(
    private readonly sink: Sink,
    private readonly path: string,
  ) {}

  read(record: JsonObject, line: number): void {
    if (isHeader(record)) {
      if (!this.header) this.begin(record);
      this.update(record, line);
    } else if (!this.header) return;
    else if (isObject(record.$set)) this.update(record.$set, line);
    else if (record.$patch !== undefined) this.compression = undefined;
    else if (record.$rewindTo !== undefined) {
      const target = this.before.get(this.idOf(record.$rewindTo)) ?? null;
      this.chain?.rewind(this.idOf(undefined), target);
    } else this.message(record, line, false);
  }

  private begin(record: JsonObject): void {
    const [, inChats, byName] = (record.kind === 'subagent' && PARENT_FOLDER.exec(this.path)) || [];
    const parent = inChats ?? byName;
    this.header = {
      id: threadKey(asText(record.sessionId)),
      parent: parent ? { thread: threadKey(parent), relation: 'subagent' } : undefined,
    };
    this.describe({ nativeId: asText(record.sessionId), started: asTime(record.startTime) });
  }

  private describe(facts: ThreadDetails): void {
    this.facts = { ...this.facts, ...facts };
    this.chain?.thread.describe(facts);
  }

  private update(fields: JsonObject, line: number): void {
    if (asString(fields.summary)) this.describe({ title: asText(fields.summary) });
    if (!Array.isArray(fields.messages)) return;
    // A later list is the context written out again, partly under new ids.
    const isRewrite = this.prompts.size > 0;
    for (const message of asObjects(fields.messages)) this.message(message, line, isRewrite);
    this.compression = undefined;
  }

  private idOf(ownId: unknown): string {
    return `${this.header?.id}/${asString(ownId) ?? `#${this.count++}`}`;
  }

  private message(message: JsonObject, line: number, inRewrite: boolean): void {
    const id = this.idOf(message.id);
    const isNew = !this.before.has(id);
    if (this.copies.has(id) || (inRewrite && !isNew)) return;
    if (isNew) this.before.set(id, this.chain?.tip ?? null);
    if (message.type === 'user' && isToolOutput(message)) return;

    const text = wordsOf(message.content);
    const summary = message.type === 'user' ? snapshotIn(message, text) : undefined;
    if (summary !== undefined) {
      const event = { kind: 'compaction', text: summary } as const;
      this.compression = { id, event };
      return this.add(message, id, [['', event]]);
    }
    if (isNew && (this.isCopy(message, id, text) || inRewrite)) {
      this.copies.add(id);
      return;
    }
    if (message.type === 'gemini') {
      const model = asString(message.model);
      if (model && model !== this.facts.model) this.describe({ model });
      this.add(message, id, modelParts(message, text, id));
    } else if (message.type === 'user') this.userMessage(message, id, text);
    else {
      if (!MESSAGE_TYPES.has(message.type)) {
        this.sink.problem({ line, kind: 'unknown', detail: asText(message.type) });
      }
      this.add(message, id, noticeParts(message.type, text));
    }
  }

  /** Copies end at the first message that cannot be one: a new prompt, or a counted reply. */
  private isCopy(message: JsonObject, id: string, text: string): boolean {
    const { compression } = this;
    if (!compression) return false;
    if (message.type === 'gemini' && !message.tokens) {
      return this.prompts.size > 0 || text.startsWith(CANNED_REPLY);
    }
    const original = message.type === 'user' && this.prompts.get(digest(text));
    if (!original) {
      if (message.type !== 'user' || userParts(message, text).length) this.compression = undefined;
      return false;
    }
    this.before.set(id, this.before.get(original) ?? null);
    this.chain?.add(compression.id, { ...compression.event, keptFrom: original, revision: 1 });
    return true;
  }

  private userMessage(message: JsonObject, id: string, text: string): void {
    const folder = folderIn(text);
    if (folder) this.describe({ folder });
    const parts = userParts(message, text);
    const prompt = parts[0]?.[1];
    if (!prompt) return;
    if (this.facts.folder) prompt.place = { folder: this.facts.folder };
    this.prompts.set(digest(text), id);
    this.add(message, id, parts);
  }

  /** Resuming leaves an empty file with the same id, which must not touch the real one. */
  private add(message: JsonObject, id: string, parts: Parts): void {
    if (!parts.length || !this.header) return;
    if (!this.chain) {
      this.chain = new Chain(this.sink.thread(this.header));
      this.chain.thread.describe(this.facts);
    }
    this.chain.stamp = { time: asTime(message.timestamp) };
    for (const [name, event] of parts) this.chain.add(id + name, event);
  }
}
