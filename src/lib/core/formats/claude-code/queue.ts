import { messageOf } from '../../model/event-text';
import type { NewEvent } from '../chain';
import { asText, type JsonObject } from '../json';
import { spokenEvents } from './blocks';

/** The versions that give the model a waiting message without writing it into the conversation. */
const LOGS_ONLY_THE_QUEUE = /^2\.(?:0\.|1\.(?:[1-8]?\d|9[0-7])$)/;
/** The client queues its own notices too, as JSON or in tags. */
const NOTICE = /^\s*(?:\{"task_id"|<(?:[a-z]+-)?notification>)/;
const COMMAND = /^\/[\w:-]+(?:\s|$)/;

interface Waiting {
  /** Empty where the log leaves it out, as it does for a message with an image. */
  text: string;
  timestamp: unknown;
}

/**
 * Follows the messages that were typed while the agent worked. `remove` hands one to the model with
 * the next tool result, `dequeue` sends it as the next prompt, and `popAll` takes all back for editing.
 */
export class MessageQueue {
  private waiting: Waiting[] = [];
  private handedOver: Waiting[] = [];
  private followsResult = false;

  read({ operation, content, timestamp }: JsonObject): void {
    if (operation === 'enqueue' && !NOTICE.test(asText(content))) {
      const said = spokenEvents(content, {}).at(-1);
      if (said?.kind !== 'note')
        this.waiting.push({ text: said?.kind === 'prompt' ? messageOf(said) : '', timestamp });
    } else if (operation === 'remove') {
      // A command always waits for the turn to end.
      const next = this.waiting.findIndex(({ text }) => !COMMAND.test(text));
      if (next >= 0) this.handedOver.push(...this.waiting.splice(next, 1));
    } else if (operation === 'dequeue') this.waiting.shift();
    else if (operation === 'popAll') {
      this.waiting = [];
      this.forget(asText(content));
    }
  }

  /** Takes each record of the main thread. Gives the messages that the model read just before it. */
  readBefore(record: JsonObject, events: NewEvent[]): Waiting[] {
    const isDue = record.type === 'assistant' && this.followsResult && this.handedOver.length > 0;
    for (const event of events) {
      if (event.kind !== 'note' && event.kind !== 'link')
        this.followsResult = event.kind === 'result';
      if (event.kind === 'prompt' || (event.kind === 'note' && event.note === 'interjection'))
        this.forget(event.text);
    }
    if (!isDue) return [];
    const due = this.handedOver.splice(0);
    return LOGS_ONLY_THE_QUEUE.test(asText(record.version)) ? due.filter(({ text }) => text) : [];
  }

  /** Drops the messages that a text is made of. Several can be sent as one, each on its own lines. */
  private forget(said: string): void {
    const isOther = ({ text }: Waiting): boolean => !text || !`\n${said}\n`.includes(`\n${text}\n`);
    this.waiting = this.waiting.filter(isOther);
    this.handedOver = this.handedOver.filter(isOther);
  }
}
