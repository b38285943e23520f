import type { ImportStore } from '../chunks/store';
import { ImportJob, type JobRevision } from '../import/job';
import { revise } from '../import/revise';
import { DERIVED_VERSION } from '../model/derived';
import { versionKey, type LogEvent } from '../model/events';
import { joinsOf } from '../model/ids';
import type { Mark } from '../model/mark';
import type { Thread } from '../model/thread';
import { Redactor, RULES_VERSION } from '../redact/redactor';
import { mergeMarks, nameOfMark } from './marks';
import type { BackupRecord, BackupThread } from './schema';

export interface Restored {
  /** Sessions that are new or got more events, and those that were here whole. */
  sessions: number;
  unchanged: number;
  marks: number;
  /** Names of the nodes that now hold both their own text and the backup's. */
  keptBoth: string[];
}

/** Characters of JSON in one chunk. */
const CHUNK_SIZE = 700_000;

/** A backup may be older than the library, so what is here wins. A cost only ever grows. */
function beneath(copy: Thread, local: Thread): Thread {
  const known = Object.entries(local.details).filter(([, value]) => value !== undefined);
  const details = { ...local.details, ...copy.details, ...Object.fromEntries(known) };
  if ((copy.details.costUsd ?? 0) > (details.costUsd ?? 0))
    Object.assign(details, { costUsd: copy.details.costUsd, costTime: copy.details.costTime });
  return { ...copy, details, problems: local.problems };
}

/** The import of one session of a backup. Its threads come ready-made, and it brings marks. */
export class Block<Store extends ImportStore> extends ImportJob<Store> {
  /** What it adds to the library, once it is revised. */
  restored?: Restored;
  private readonly threads = new Map<string, Thread>();
  private readonly marks: Mark[] = [];
  private open?: { thread: Thread; seen: Set<string> };
  private readonly waiting: LogEvent[] = [];
  private weight = 0;

  override get joins(): string[] {
    return [...this.threads.values()].flatMap((thread) => thread.joins);
  }

  /** False if the record has no place here. */
  async add(record: BackupRecord, size: number): Promise<boolean> {
    if (record.type === 'thread') return this.begin(record.thread);
    if (record.type === 'mark') {
      this.marks.push(this.redactor.deep(record.mark));
      return this.threads.has(record.mark.thread);
    }
    const key = versionKey(record.event);
    if (!this.open || this.open.seen.has(key)) return false;
    this.open.seen.add(key);
    this.waiting.push(record.event);
    this.weight += size;
    if (this.weight >= CHUNK_SIZE) await this.flush();
    return true;
  }

  override async prepare(): Promise<void> {
    await this.flush();
    await this.writer.settled();
  }

  override async revise(stored: Thread[]): Promise<JobRevision> {
    const { store, writer, redactor } = this;
    const local = new Map(stored.map((thread) => [thread.id, thread]));
    const copies = [...this.threads.values()].map((thread) => ({
      thread,
      hasContent: true,
      isLoose: false,
      beneath,
    }));
    const marks = this.marks;
    let both: Mark[] = [];
    let added = 0;
    const revised = await revise(copies, stored, {
      store,
      writer,
      addMarks(own, threadOf) {
        const restored = marks.map((mark) => ({ ...mark, thread: threadOf(mark.thread) }));
        const merged = mergeMarks(own, restored, !local.size);
        [both, added] = [merged.keptBoth, merged.marks.length];
        return merged.marks;
      },
    });
    const { summaries, changed } = revised;
    const isNews = new Set(changed);
    const sessions = summaries.filter(({ threads }) => threads.some((id) => isNews.has(id))).length;
    const keptBoth = both.map((mark) =>
      nameOfMark(redactor.scrub(mark), summaries[0]?.title ?? ''),
    );
    this.restored = { sessions, unchanged: summaries.length - sessions, marks: added, keptBoth };
    return { ...revised, threadsOf: new Map() };
  }

  private async begin({ agent, memory, ...record }: BackupThread): Promise<boolean> {
    if (this.threads.has(record.id)) return false;
    await this.flush();
    this.redactor.recall([{ memory }]);
    const thread: Thread = {
      ...this.redactor.deep(record),
      // The name of a program is not the log's text, so the user's words do not apply.
      agent: new Redactor().text(agent),
      joins: [...new Set([...record.joins, ...joinsOf(record)])],
      chunks: [],
      rules: RULES_VERSION,
      derived: DERIVED_VERSION,
    };
    this.threads.set(thread.id, thread);
    this.open = { thread, seen: new Set() };
    return true;
  }

  private async flush(): Promise<void> {
    if (!this.waiting.length) return;
    this.weight = 0;
    this.open?.thread.chunks.push(await this.writeEvents(this.waiting.splice(0)));
  }
}
