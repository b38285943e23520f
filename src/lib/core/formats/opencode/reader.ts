import { digest } from '../../model/digest';
import { Chain } from '../chain';
import { textOf } from '../content';
import type { RecordReader, Sink } from '../format';
import { asObject, asObjects, asString, asText, asTime, type JsonObject } from '../json';
import { readUnknown } from '../unknown';
import {
  messageOf,
  modelOf,
  promptEvents,
  replyEvents,
  shellEvents,
  typedIn,
  usageOf,
  type Message,
  type Named,
} from './messages';

/** Until OpenCode has named a session, its title is this and a date. */
const UNNAMED = /^(?:New|Child) session - \d{4}-/;
/** Version 2's messages that hold nothing that a person wrote or read. */
const SILENT = /^(?:synthetic|system|skill|idle|\w+-switched)$/;

export const isExport = ({ info, messages }: JsonObject): boolean =>
  asText(asObject(info).id).startsWith('ses') && Array.isArray(messages);

/** Reads an export, and then any further messages of its session, one a record. */
export class OpenCodeReader implements RecordReader {
  private chain?: Chain;
  private info: JsonObject = {};
  /** The last message waits, since only the next one shows that an unfinished one was given up. */
  private held?: Message;
  private readonly keys = new Map<string, number>();
  private root = '';
  private beforeRevert?: string | null;
  /** The message before was OpenCode's own announcement of a command that the user ran. */
  private ranByUser = false;

  constructor(private readonly sink: Sink) {}

  read(record: JsonObject): void {
    if (!isExport(record)) return this.take(record);
    this.flush();
    this.open(asObject(record.info));
    for (const message of asObjects(record.messages)) this.take(message);
  }

  flush(): void {
    this.release(false);
    // An undo that waits for the next prompt leaves its turns stored, and off the live line.
    if (this.beforeRevert !== undefined)
      this.chain?.rewind(`undo ${this.chain.tip}`, this.beforeRevert);
    this.beforeRevert = undefined;
  }

  private open(info: JsonObject): void {
    const [caller, original] = [asString(info.parentID), asString(asObject(info.fork).sessionID)];
    const parent = caller ?? original;
    const thread = this.sink.thread({
      id: `opencode:${asText(info.id)}`,
      parent: parent
        ? { thread: `opencode:${parent}`, relation: caller ? 'subagent' : 'fork' }
        : undefined,
    });
    thread.describe({
      nativeId: asString(info.id),
      title: UNNAMED.test(asText(info.title)) ? undefined : asString(info.title),
      folder: asString(info.directory ?? asObject(info.location).directory),
      started: asTime(asObject(info.time).created),
    });
    Object.assign(this, { info, chain: new Chain(thread), root: caller ? asText(info.id) : '' });
    this.keys.clear();
  }

  private take(record: JsonObject): void {
    this.release(true);
    this.held = messageOf(record);
  }

  /**
   * A fork copies messages under new ids and keeps their times. So a message is known by its time,
   * under a name made from the session's first message, by which copies also find each other.
   */
  private keyOf({ role, parts }: Message, time: number | undefined): string {
    if (!this.root) {
      this.root = `opencode:${time ?? asText(this.info.id)}:${digest(role === 'user' ? typedIn(parts) : '')}`;
      this.chain?.thread.join({ anchors: [this.root] });
    }
    const key = `${this.root} ${role} ${time}`;
    this.keys.set(key, (this.keys.get(key) ?? 0) + 1);
    return `${key} ${this.keys.get(key)}`;
  }

  private release(isFollowed: boolean): void {
    const { chain, held: message } = this;
    this.held = undefined;
    if (!chain || !message) return;
    const { info } = message;
    const { created, completed } = asObject(info.time);
    if (info.id && info.id === asObject(this.info.revert).messageID) this.beforeRevert = chain.tip;
    const key = this.keyOf(message, asTime(created));
    const isFinished = isFollowed || !!(completed ?? info.finish ?? info.error);
    const events = this.eventsOf(message, isFinished);
    const usage = isFinished ? usageOf(info, key) : undefined;
    if (usage) chain.thread.describe({ model: modelOf(info) });
    for (const [index, [name, event]] of events.entries()) {
      const isLast = index === events.length - 1;
      const time = event.time ?? asTime((isLast && completed) || created);
      chain.add(`${key} ${name}`, { ...event, time, usage: isLast ? usage : undefined });
    }
  }

  private eventsOf(message: Message, isFinished: boolean): Named[] {
    const { role, info, parts } = message;
    const { ranByUser } = this;
    this.ranByUser =
      role === 'user' && textOf(parts).startsWith('The following tool was executed by the user');
    if (role === 'user') return this.ranByUser ? [] : promptEvents(message);
    if (role === 'shell')
      return shellEvents(
        info.command,
        asString(info.output) ?? asText(asObject(info.output).output),
      );
    if (role === 'compaction' || info.summary === true) {
      const text = asString(info.summary) ?? textOf(parts.filter(({ type }) => type === 'text'));
      return text && !info.error && (isFinished || role === 'compaction')
        ? [['summary', { kind: 'compaction', text }]]
        : [];
    }
    if (role !== 'assistant')
      return SILENT.test(role) ? [] : readUnknown(info).map((event) => ['unknown', event]);
    const run = ranByUser && asObject(parts.find(({ type }) => type === 'tool')?.state);
    if (!run) return replyEvents(message, isFinished);
    return isFinished ? shellEvents(asObject(run.input).command, asText(run.output)) : [];
  }
}
