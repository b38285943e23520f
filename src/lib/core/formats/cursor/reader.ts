import { digest } from '../../model/digest';
import { Chain, note, type NewEvent } from '../chain';
import { textOf } from '../content';
import type { RecordReader, Sink } from '../format';
import { asObject, asObjects, asString, asText, type JsonObject } from '../json';
import { inputOf, toCall } from '../tools';
import { readUnknown } from '../unknown';
import { idsIn, projectAbove } from './place';
import { TOOLS } from './tools';
import { timeIn, userEvent } from './user-text';

/** Cursor writes this in place of the model's reasoning. */
const HIDDEN = /^\[REDACTED\]$/gm;

/** A transcript has no ids, and records calls without their results. */
export class TranscriptReader implements RecordReader {
  private chain?: Chain;
  /**
   * A digest of the user's messages so far. Event ids start with it, so that a file that was written
   * again after an edited prompt branches from the stored one.
   */
  private turn = '';
  private count = 0;
  private folder?: string;

  constructor(
    private readonly sink: Sink,
    private readonly path: string,
  ) {}

  read(record: JsonObject): void {
    const { content } = asObject(record.message);
    const chain = (this.chain ??= this.begin(textOf(content)));
    if (record.role === 'user') {
      const text = textOf(content);
      this.turn = digest(this.turn + text);
      this.count = 0;
      this.add({ ...userEvent(text), time: timeIn(text) });
    } else if (record.role === 'assistant') this.answer(content);
    // Not counted, because Cursor can drop this line when the chat goes on.
    else if (record.type === 'turn_ended') chain.add(`${this.nextId}/end`, endOf(record));
    else this.add(...readUnknown(record));
  }

  private get nextId(): string {
    return `cursor:${this.turn}/${this.count}`;
  }

  private begin(opening: string): Chain {
    const { own, parent } = idsIn(this.path);
    this.turn = own ?? digest(opening);
    const thread = this.sink.thread({
      id: `cursor:${this.turn}`,
      parent: parent ? { thread: `cursor:${parent}`, relation: 'subagent' } : undefined,
    });
    thread.describe({ nativeId: own });
    return new Chain(thread);
  }

  private answer(content: unknown): void {
    const blocks = asObjects(content);
    const endsTurn = !blocks.some(({ type }) => type === 'tool_use') || undefined;
    for (const block of blocks) {
      if (block.type === 'tool_use') this.call(block);
      else if (block.type === 'text') {
        const text = asText(block.text).replace(HIDDEN, '').trim();
        if (text) this.add({ kind: 'reply', text, endsTurn });
      } else if (block.type === 'thinking')
        this.add({ kind: 'thinking', text: asText(block.thinking ?? block.text) });
      else this.add(...readUnknown(block));
    }
  }

  private call(block: JsonObject): void {
    const callId = this.nextId;
    const call = toCall(TOOLS, callId, asText(block.name), inputOf(block.input));
    this.folder ??= projectAbove(call.folder ?? call.subject, this.path);
    this.chain?.thread.describe({ folder: this.folder });
    this.add(call, { kind: 'result', callId, status: 'unknown', text: '' });
  }

  private add(...events: NewEvent[]): void {
    for (const event of events) {
      this.chain?.add(this.nextId, event);
      this.count++;
    }
  }
}

function endOf({ status, error }: JsonObject): NewEvent {
  const text = asString(error);
  if (status === 'aborted' || text?.startsWith('User aborted'))
    return note('interrupt', text ?? 'Interrupted');
  return status === 'error'
    ? { ...note('error', text ?? 'The turn ended with an error.'), endsTurn: true }
    : { kind: 'link', endsTurn: true };
}
