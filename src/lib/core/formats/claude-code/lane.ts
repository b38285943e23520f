import { digest } from '../../model/digest';
import type { LogEvent, Place } from '../../model/events';
import type { InputKind } from '../../model/kinds';
import type { NewEvent } from '../chain';
import type { ThreadWriter } from '../format';
import { asObject, asString, asTime, type JsonObject } from '../json';
import { KnownFiles } from '../known-files';
import { BackgroundTasks } from './background';
import { Links } from './links';
import { innerUsageOf, usageOf } from './usage';

/** Writes the records of one thread: the main one, or a subagent's. */
export class Lane {
  readonly links = new Links();
  /** Opened at the first message, because records before it may belong to another session. */
  writer?: ThreadWriter;
  readonly files = new KnownFiles();
  /** The newest input, for as long as the model has not answered it. */
  unanswered?: { input: InputKind; text: string; hasFailed?: true };
  private readonly tasks = new BackgroundTasks();
  private place: Place = {};
  private counted?: { key: string; output: number };
  private anchored = false;

  constructor(private readonly open: (record: JsonObject) => ThreadWriter) {}

  add(uuid: string, parentUuid: string | undefined, record: JsonObject, events: NewEvent[]): void {
    const message = asObject(record.message);
    const usage = record.type === 'assistant' ? this.newUsage(message) : undefined;
    if (!events.length && (usage || this.links.isAwaited(uuid))) events.push({ kind: 'link' });
    const first = events[0];
    if (!first) return this.links.hide(uuid, parentUuid, record.type);

    const prompt = events.find((event) => event.kind === 'prompt');
    const input = prompt?.input;
    if (prompt && record.permissionMode === 'plan') prompt.inPlanMode = true;
    if (input && !this.links.leadsToLast(parentUuid)) this.files.forget();
    const placement = this.links.place(uuid, parentUuid, input, asString(message.id));
    const writer = (this.writer ??= this.open(record));
    if (usage?.model) writer.describe({ model: usage.model });
    const ended = this.tasks.follow(record, events);
    if (ended) writer.emit(ended);

    const time = asTime(record.timestamp);
    let parent = placement.parent;
    for (const inner of usage ? innerUsageOf(message) : []) {
      const id = `${uuid}:${inner.key}`;
      writer.emit({ kind: 'link', id, parent, time, usage: inner });
      parent = id;
    }
    events.forEach((event, index) => {
      // Children name the record, so its last block takes its id.
      const id = index === events.length - 1 ? uuid : `${uuid}:${index}`;
      const linked = Object.assign(event, { id, parent, time }) as LogEvent;
      if (index === 0) {
        linked.inferred = placement.inferred;
        linked.usage = usage;
        linked.place = this.newPlace(writer, record, input !== undefined);
      }
      writer.emit(linked);
      this.tasks.note(record, linked);
      this.noteAnswer(linked);
      parent = id;
    });
    this.anchor(writer, uuid, prompt ?? first);
  }

  private noteAnswer(event: LogEvent): void {
    if (event.kind === 'prompt') this.unanswered = { input: event.input, text: event.text };
    else if (event.kind === 'reply' || event.kind === 'call') this.unanswered = undefined;
    else if (event.kind === 'note' && event.note === 'error' && this.unanswered)
      this.unanswered.hasFailed = true;
  }

  /** After a failed request, the client can write the prompt again beside the first. */
  isResent([event, other]: NewEvent[], parentUuid: string | undefined): boolean {
    const { hasFailed, text } = this.unanswered ?? {};
    if (!hasFailed || other || event?.kind !== 'prompt' || event.text !== text) return false;
    return !this.links.leadsToLast(parentUuid);
  }

  /** A fork names no parent, but keeps the ids of the first prompt or of a compaction. */
  private anchor(writer: ThreadWriter, uuid: string, event: NewEvent): void {
    const opens = !this.anchored && event.kind === 'prompt' && event.input !== 'local';
    if (!opens && event.kind !== 'compaction') return;
    this.anchored ||= opens;
    const FULL_UUID = 36;
    if (uuid.length >= FULL_UUID)
      writer.join({ anchors: [`claude:${uuid}:${digest(event.text)}`] });
  }

  /** Every line of a reply repeats its usage. */
  private newUsage(message: JsonObject): LogEvent['usage'] {
    const usage = usageOf(message);
    if (!usage || (usage.key === this.counted?.key && usage.output <= this.counted.output)) return;
    this.counted = { key: usage.key, output: usage.output };
    return usage;
  }

  private newPlace(writer: ThreadWriter, record: JsonObject, always: boolean): Place | undefined {
    const folder = asString(record.cwd);
    const branch = asString(record.gitBranch);
    if (!folder && !branch) return undefined;
    if (!always && folder === this.place.folder && branch === this.place.branch) return undefined;
    // A session is resumed from the folder that it began in.
    writer.describe({ branch, folder: this.place.folder ? undefined : folder });
    this.place = { folder, branch };
    return { folder, branch };
  }
}
