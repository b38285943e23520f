import type { Placed } from '../chunks/load-events';
import type { ChunkWriter } from '../chunks/writer';
import type { Entry } from '../model/entry';
import { versionKey } from '../model/events';
import type { Thread } from '../model/thread';

const momentOf = ({ kind, time }: Entry): string => `${kind} ${time}`;
/** A fork's copies of many messages can share one millisecond. */
const wordsOf = (entry: Entry): string => `${momentOf(entry)} ${entry.gist}`;

/** The entries of one copy of a thread, indexed for comparing it with another. */
export class Survey {
  /** In file order, with every revision. */
  readonly events: Placed[] = [];
  readonly byId = new Map<string, Placed>();
  readonly byVersion = new Map<string, Placed>();
  private readonly byMoment = new Map<string, Placed>();
  /** The id of the last event, which is the live end. */
  tip?: string;
  /** When it was first and last written to. */
  startTime = Infinity;
  time = 0;

  private constructor(readonly thread: Thread) {}

  static async of(thread: Thread, writer: ChunkWriter): Promise<Survey> {
    const survey = new Survey(thread);
    for (const chunk of thread.chunks)
      for (const entry of await writer.readEntries(chunk)) survey.add({ entry, chunk });
    return survey;
  }

  get firstPrompt(): Entry | undefined {
    return this.events.find(({ entry }) => entry.kind === 'prompt')?.entry;
  }

  /** It opens with a prompt that follows nothing, so it is not the rest of another log. */
  get beginsAnew(): boolean {
    const first = this.events.find(({ entry }) => entry.kind !== 'link');
    return first?.entry.kind === 'prompt' && this.events[0]?.entry.parent === null;
  }

  /** An event of the same kind and time, at best with the same words. Two readers' ids may differ. */
  twinOf(entry: Entry): Placed | undefined {
    if (!entry.time) return undefined;
    return this.byMoment.get(wordsOf(entry)) ?? this.byMoment.get(momentOf(entry));
  }

  /** This copy's reading of the record behind another copy's entry. */
  counterpartOf(entry: Entry): Placed | undefined {
    const same = this.byVersion.get(versionKey(entry));
    if (same?.entry.kind === entry.kind && same.entry.time === entry.time) return same;
    return this.twinOf(entry) ?? same;
  }

  private add(event: Placed): void {
    const { entry } = event;
    this.events.push(event);
    this.byVersion.set(versionKey(entry), event);
    // A revision stands in its first version's place.
    if (!this.byId.has(entry.id)) this.byId.set((this.tip = entry.id), event);
    for (const key of [momentOf(entry), wordsOf(entry)])
      if (!this.byMoment.has(key)) this.byMoment.set(key, event);
    this.startTime = Math.min(this.startTime, entry.time ?? Infinity);
    this.time = Math.max(this.time, entry.time ?? 0);
  }
}
