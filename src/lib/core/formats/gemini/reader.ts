import type { CompactionEvent } from '../../model/events';
import type { ThreadDetails, ThreadHeader } from '../../model/thread';
import { Chain, type NewEvent } from '../chain';
import type { RecordReader, Sink } from '../format';
import {
  asArray,
  asObject,
  asObjects,
  asString,
  asText,
  asTime,
  isObject,
  type JsonObject,
} from '../json';
import { KnownFiles } from '../known-files';
import { readUnknown } from '../unknown';
import { Copies } from './copies';
import { FolderFinder, folderIn } from './folder';
import { isPlaceholder, isToolOutput, modelParts, noticeParts } from './messages';
import { snapshotIn, userParts, wordsOf, type Parts } from './messages';
import { threadKey } from './tools';

/** Only the folder of a subagent's file names its parent. */
const PARENT_FOLDER = /(?:(?:^|\/)chats\/([^/]+)|([0-9a-f]{8}-[0-9a-f-]{27}))\/[^/]+$/;
const NOTICE_TYPES = new Set<unknown>(['info', 'warning', 'error']);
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
  private readonly copies = new Copies();
  private readonly files = new KnownFiles();
  private folders?: FolderFinder;
  /** Set from a snapshot to the end of the copies that follow it. */
  private compression?: { id: string; event: NewEvent<CompactionEvent> };
  private count = 0;
  /** By message id, the type that it was first written with. */
  private readonly types = new Map<string, unknown>();
  private readonly scrubbedIds = new Set<string>();
  private previous?: { id: string; type: unknown; text: string };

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
    else if (record.$patch !== undefined) this.patch(asObject(record.$patch));
    else if (record.$rewindTo !== undefined) {
      this.files.forget();
      this.copies.settle();
      const target = this.before.get(this.idOf(record.$rewindTo)) ?? null;
      this.chain?.rewind(this.idOf(undefined), target);
    } else this.message(record, line, false);
  }

  private begin(record: JsonObject): void {
    const [, inChats, byName] = (record.kind === 'subagent' && PARENT_FOLDER.exec(this.path)) || [];
    const parent = inChats ?? byName;
    const own = threadKey(asText(record.sessionId));
    // Before subagents had folders, they wrote files of their own under their parent's id.
    const sharesId = record.kind === 'subagent' && /(?:^|\/)session-[^/]+$/.test(this.path);
    const parentKey = sharesId ? own : parent && threadKey(parent);
    this.header = {
      id: sharesId ? `${own}@${asText(record.startTime)}` : own,
      parent: parentKey ? { thread: parentKey, relation: 'subagent' } : undefined,
    };
    this.folders = new FolderFinder(asText(record.projectHash));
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
    const isRewrite = this.copies.sawPrompts;
    for (const message of asObjects(fields.messages)) this.message(message, line, isRewrite);
    this.endCopies();
  }

  /** A patch that removes a prompt just after its text came again shows the second to be a copy. */
  private patch({ removeIds }: JsonObject): void {
    const removed = new Set(asArray(removeIds).map((id) => this.idOf(asString(id) ?? '?')));
    if (!this.compression)
      this.retract((id, original) => removed.has(original) && !removed.has(id));
    this.endCopies();
  }

  private endCopies(): void {
    this.compression = undefined;
    this.copies.isCopying = false;
  }

  /** Turns prompts that were taken for real into hidden links. */
  private retract(isCopy: (id: string, original: string) => boolean): void {
    for (const [id, original] of this.copies.convict(isCopy)) {
      this.before.set(id, this.before.get(original) ?? null);
      for (const name of [id, `${id}/output`])
        if (this.chain?.has(name)) this.chain.add(name, { kind: 'link', revision: 1 });
    }
  }

  private idOf(ownId: unknown): string {
    return `${this.header?.id}/${asString(ownId) ?? `#${this.count++}`}`;
  }

  /** A publisher can scrub all ids to one value. It shows when one id names a prompt and a reply. */
  private idOfMessage({ id: ownId, type }: JsonObject, text: string): string {
    let id = this.idOf(ownId);
    if (!this.types.has(id)) this.types.set(id, type);
    else if (this.types.get(id) !== type) this.scrubbedIds.add(id);
    if (this.scrubbedIds.has(id)) {
      // A reply is written again each time one of its calls ends.
      const { previous } = this;
      id =
        previous && previous.type === type && previous.text === text
          ? previous.id
          : this.idOf(undefined);
    }
    this.previous = { id, type, text };
    return id;
  }

  private message(message: JsonObject, line: number, inRewrite: boolean): void {
    const text = wordsOf(message.content);
    const id = this.idOfMessage(message, text);
    const isNew = !this.before.has(id);
    if (this.copies.has(id) || (inRewrite && !isNew)) return;
    if (isNew) this.before.set(id, this.chain?.tip ?? null);

    const summary = message.type === 'user' ? snapshotIn(message, text) : undefined;
    if (summary !== undefined) {
      this.copies.settle();
      const event = { kind: 'compaction', text: summary } as const;
      this.compression = { id, event };
      return this.add(message, id, [['', event]]);
    }
    if (isNew && (this.isCopy(message, id, text) || inRewrite)) return this.copies.add(id);
    if (message.type === 'gemini') this.modelMessage(message, id, text);
    else if (message.type === 'user') this.userMessage(message, id, text);
    else if (NOTICE_TYPES.has(message.type)) this.notice(message, id, text);
    else {
      const kept = readUnknown(message);
      this.add(
        message,
        id,
        kept.map((event) => ['', event]),
      );
    }
  }

  /** Copies end at the first message that cannot be one: a new prompt, or a counted reply. */
  private isCopy(message: JsonObject, id: string, text: string): boolean {
    const { compression, copies } = this;
    if (message.type === 'gemini') {
      if (isPlaceholder(text)) return true;
      if (!message.tokens && compression) return copies.sawPrompts || text.startsWith(CANNED_REPLY);
      // A reply as it comes from the model is a string. One written from the history is a list.
      if (!message.tokens && Array.isArray(message.content) && this.repeats(message, text)) {
        this.retract(() => true);
        return (copies.isCopying = true);
      }
      this.endCopies();
      return false;
    }
    if (!compression && !copies.isCopying) return false;
    if (message.type === 'user' && isToolOutput(message)) return true;
    const original = message.type === 'user' && copies.originalOf(text);
    if (!original) {
      if (message.type !== 'user' || userParts(message, text).length) this.endCopies();
      return false;
    }
    this.before.set(id, this.before.get(original) ?? null);
    if (compression)
      this.chain?.add(compression.id, { ...compression.event, keptFrom: original, revision: 1 });
    return true;
  }

  private repeats(message: JsonObject, text: string): boolean {
    if (!this.copies.sawPrompts || message.toolCalls) return false;
    return this.copies.isCopying || !text.trim() || this.copies.wasReplied(text);
  }

  private modelMessage(message: JsonObject, id: string, text: string): void {
    this.copies.replied(text);
    const model = asString(message.model);
    if (model && model !== this.facts.model) this.describe({ model });
    const folder = !this.facts.folder && this.folders?.find(message);
    if (folder) this.describe({ folder });
    this.add(message, id, modelParts(message, text, id, this.files, this.chain));
  }

  private userMessage(message: JsonObject, id: string, text: string): void {
    const folder = text.startsWith('<session_context>') && folderIn(text);
    if (folder) this.describe({ folder });
    const parts = userParts(message, text);
    const first = parts[0]?.[1];
    if (!first) return;
    if (this.facts.folder) first.place = { folder: this.facts.folder };
    this.copies.prompted(id, text);
    this.add(message, id, parts);
  }

  /** What the client says of itself before the conversation, such as a login, opens no turn. */
  private notice(message: JsonObject, id: string, text: string): void {
    const folder = !this.facts.folder && folderIn(text);
    if (folder) this.describe({ folder });
    if (this.chain || message.type !== 'info')
      this.add(message, id, noticeParts(message.type, text));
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
