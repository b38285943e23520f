import { versionKey } from '../model/events';
import { joinsOf } from '../model/ids';
import { Reviser } from '../import/revise';
import type { ImportStore } from '../chunks/store';
import { ChunkWriter } from '../chunks/writer';
import type { LogEvent } from '../model/events';
import type { Mark } from '../model/mark';
import type { Thread } from '../model/thread';
import { Redactor, RULES_VERSION, type Redacted, type RedactorOptions } from '../redact/redactor';
import { mergeMarks, nameOfMark } from './marks';
import type { BackupRecord } from './schema';
import type { ThreadRecord } from '../model/thread';

export interface RestoreStore extends ImportStore {
  marksOf(threads: string[]): Promise<Mark[]>;
  /** Drops what was written since the last commit. */
  abandon(): Promise<void>;
}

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
function beneath(copy: Thread, local: Thread | undefined): Thread {
  if (!local) return copy;
  const known = Object.entries(local.details).filter(([, value]) => value !== undefined);
  const details = { ...local.details, ...copy.details, ...Object.fromEntries(known) };
  if ((copy.details.costUsd ?? 0) > (details.costUsd ?? 0)) details.costUsd = copy.details.costUsd;
  return { ...copy, details, problems: local.problems };
}

/** Takes one session's records and stores them as an import would: whole or not at all. */
export class Block {
  private readonly redactor: Redactor;
  private readonly writer: ChunkWriter;
  private readonly threads = new Map<string, Thread>();
  private readonly marks: Mark[] = [];
  private open?: { thread: Thread; seen: Set<string> };
  private waiting: LogEvent[] = [];
  private weight = 0;

  constructor(
    private readonly store: RestoreStore,
    options: RedactorOptions,
  ) {
    this.redactor = new Redactor(options);
    this.writer = new ChunkWriter(store, this.redactor);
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

  async commit(): Promise<Restored> {
    const { store, writer, redactor } = this;
    await this.flush();
    const read = [...this.threads.values()];
    const { summaries, changed, marks, both } = await store.commit(async () => {
      const stored = await store.relatives(read.flatMap((thread) => thread.joins));
      const local = new Map(stored.map((thread) => [thread.id, thread]));
      const copies = read.map((thread) => ({
        thread: beneath(thread, local.get(thread.id)),
        hasContent: true,
        isLoose: false,
      }));
      const revised = await new Reviser(writer, redactor).revise(copies, stored);
      await writer.settled();
      const merged = mergeMarks(await store.marksOf([...local.keys()]), this.marks, !local.size);
      const marks: Redacted<Mark>[] = merged.marks.map((mark) => redactor.scrub(mark));
      return { ...revised, marks, both: merged.keptBoth };
    });
    const isNews = new Set(changed);
    const sessions = summaries.filter(({ threads }) => threads.some((id) => isNews.has(id))).length;
    const keptBoth = both.map((mark) => nameOfMark(mark, summaries[0]?.title ?? ''));
    return { sessions, unchanged: summaries.length - sessions, marks: marks.length, keptBoth };
  }

  async abandon(): Promise<void> {
    await this.writer.settled().catch(() => {});
    await this.store.abandon();
  }

  private async begin({ agent, ...record }: ThreadRecord): Promise<boolean> {
    if (this.threads.has(record.id)) return false;
    await this.flush();
    const thread: Thread = {
      ...this.redactor.deep(record),
      // The name of a program is not the log's text, so the user's words do not apply.
      agent: new Redactor().text(agent),
      joins: [...new Set([...record.joins, ...joinsOf(record)])],
      chunks: [],
      rules: RULES_VERSION,
    };
    this.threads.set(thread.id, thread);
    this.open = { thread, seen: new Set() };
    return true;
  }

  private async flush(): Promise<void> {
    if (!this.waiting.length) return;
    const known = this.redactor.learned;
    const events = this.waiting.map((event) => this.redactor.deep<LogEvent>(event));
    this.waiting = [];
    this.weight = 0;
    this.open?.thread.chunks.push(await this.writer.write(events, known));
  }
}
