import { messageOf } from '../../model/event-text';
import { note, type NewEvent } from '../chain';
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

/** What the model read although the conversation has no record of it. */
export interface HandedOver extends Waiting {
  events: NewEvent[];
}

const isReport = (event: NewEvent): event is NewEvent & { kind: 'note' } =>
  event.kind === 'note' && event.note === 'report';

/**
 * Follows the messages that were typed while the agent worked, and the reports of background tasks.
 * `remove` hands one to the model with the next tool result, `dequeue` sends it as the next prompt,
 * and `popAll` takes all messages back for editing.
 */
export class MessageQueue {
  private waiting: Waiting[] = [];
  private handedOver: Waiting[] = [];
  /** A report lets all else go first, so only a `remove` that empties the queue surely takes it. */
  private reports: HandedOver[] = [];
  private reportsHandedOver: HandedOver[] = [];
  /** Infinity once more has left the queue than was logged to enter it, as in versions near 2.1.42. */
  private length = 0;
  private followsResult = false;

  read({ operation, content, timestamp }: JsonObject): void {
    this.length += operation === 'enqueue' ? 1 : -1;
    if (this.length < 0) this.length = Infinity;
    if (operation === 'enqueue' && NOTICE.test(asText(content))) {
      const events = spokenEvents(content, {}).filter(isReport);
      if (events.length) this.reports.push({ text: asText(content), timestamp, events });
    } else if (operation === 'enqueue') {
      const said = spokenEvents(content, {}).at(-1);
      if (said?.kind !== 'note')
        this.waiting.push({ text: said?.kind === 'prompt' ? messageOf(said) : '', timestamp });
    } else if (operation === 'remove') {
      // A command always waits for the turn to end.
      const next = this.waiting.findIndex(({ text }) => !COMMAND.test(text));
      if (next >= 0) this.handedOver.push(...this.waiting.splice(next, 1));
      if (!this.length) this.reportsHandedOver.push(...this.reports.splice(0));
    } else if (operation === 'dequeue') {
      this.waiting.shift();
      this.reports = [];
    } else if (operation === 'popAll') {
      this.waiting = [];
      this.forget(asText(content));
    }
  }

  /** Takes each record of the main thread. Gives what the model read just before it. */
  readBefore(record: JsonObject, events: NewEvent[]): HandedOver[] {
    const isDue = record.type === 'assistant' && this.followsResult;
    for (const event of events) {
      if (event.kind !== 'note' && event.kind !== 'link')
        this.followsResult = event.kind === 'result';
      if (event.kind === 'prompt' || (event.kind === 'note' && event.note === 'interjection'))
        this.forget(event.text);
      if (isReport(event)) this.forgetReport(event.text);
    }
    if (!isDue || !(this.handedOver.length || this.reportsHandedOver.length)) return [];
    const due = [
      ...this.reportsHandedOver.splice(0),
      ...this.handedOver
        .splice(0)
        .filter(({ text }) => text)
        .map((message) => ({ ...message, events: [note('interjection', message.text)] })),
    ];
    return LOGS_ONLY_THE_QUEUE.test(asText(record.version)) ? due : [];
  }

  private forgetReport(said: string): void {
    const isOther = ({ events }: HandedOver): boolean =>
      !events.some((event) => isReport(event) && event.text === said);
    this.reports = this.reports.filter(isOther);
    this.reportsHandedOver = this.reportsHandedOver.filter(isOther);
  }

  /** Drops the messages that a text is made of. Several can be sent as one, each on its own lines. */
  private forget(said: string): void {
    const isOther = ({ text }: Waiting): boolean => !text || !`\n${said}\n`.includes(`\n${text}\n`);
    this.waiting = this.waiting.filter(isOther);
    this.handedOver = this.handedOver.filter(isOther);
  }
}
