import { digest } from '../../model/digest';
import type { LogEvent, Place } from '../../model/events';
import type { Draft } from '../chain';
import type { ThreadWriter } from '../format';
import { asObject, asString, asTime, type JsonObject } from '../json';
import { usageOf } from './blocks';
import { Links } from './links';

/** Writes the records of one thread: the main one, or a subagent's. */
export class Lane {
  readonly links = new Links();
  /** Opened at the first message, because records before it may belong to another session. */
  writer?: ThreadWriter;
  private place: Place = {};
  private counted?: { key: string; output: number };
  private anchored = false;

  constructor(
    private readonly open: (record: JsonObject, first: Draft) => ThreadWriter | undefined,
  ) {}

  add(uuid: string, parentUuid: string | undefined, record: JsonObject, drafts: Draft[]): void {
    const message = asObject(record.message);
    const usage = record.type === 'assistant' ? this.newUsage(message) : undefined;
    if (!drafts.length && (usage || this.links.isAwaited(uuid))) drafts.push({ kind: 'link' });
    const first = drafts[0];
    if (!first) return this.links.hide(uuid, parentUuid, record.type);

    const prompt = drafts.find((draft) => draft.kind === 'prompt');
    const input = prompt?.input;
    const placement = this.links.place(uuid, parentUuid, input, asString(message.id));
    const writer = (this.writer ??= this.open(record, first));
    if (!writer) return;
    if (usage?.model) writer.describe({ model: usage.model });
    this.anchor(writer, uuid, prompt ?? first);

    const time = asTime(record.timestamp);
    let parent = placement.parent;
    drafts.forEach((draft, index) => {
      // Children name the record, so its last block takes its id.
      const id = index === drafts.length - 1 ? uuid : `${uuid}:${index}`;
      const event = Object.assign(draft, { id, parent, time }) as LogEvent;
      if (index === 0) {
        event.inferred = placement.inferred;
        event.usage = usage;
        event.place = this.newPlace(writer, record, input !== undefined);
      }
      writer.emit(event);
      parent = id;
    });
  }

  /** A fork names no parent, but keeps the ids of the first prompt or of a compaction. */
  private anchor(writer: ThreadWriter, uuid: string, draft: Draft): void {
    const opens = !this.anchored && draft.kind === 'prompt' && draft.input !== 'local';
    if (!opens && draft.kind !== 'compaction') return;
    this.anchored ||= opens;
    const FULL_UUID = 36;
    if (uuid.length >= FULL_UUID)
      writer.join({ anchors: [`claude:${uuid}:${digest(draft.text)}`] });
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
