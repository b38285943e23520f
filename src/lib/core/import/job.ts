import { DERIVED_VERSION } from '../model/derived';
import type { ImportStore } from '../chunks/store';
import { ChunkWriter } from '../chunks/writer';
import { digest } from '../model/digest';
import type { LogEvent } from '../model/events';
import type { FileOutcome, ImportOptions, SourceFile } from '../model/import';
import { ownersOf } from '../model/ids';
import type { Problem, Thread } from '../model/thread';
import { derived, Redactor, RULES_VERSION, type Redacted } from '../redact/redactor';
import { baseName } from '../text/format';
import { oneLine } from '../text/shorten';
import { FileFeed, type Delivery, type ThreadNews } from './feed';
import { revise, type Copy, type Revised, type Revising } from './revise';
import { isLoose } from './source';

interface Received extends Omit<ThreadNews, 'events'> {
  /** Written, and not committed yet. */
  chunks: string[];
  /** The thread's last chunk after this job's last commit. */
  follows?: string;
  /** The id of the stored tool output that it holds. */
  output?: string;
  /** The names under which it was stored, where a different log had its own. */
  renamed?: Pick<Thread, 'id' | 'aliases' | 'anchors' | 'joins' | 'parent'>;
}

interface OpenFile {
  /** As it was last read. */
  source: SourceFile;
  feed: FileFeed;
  threads: Map<string, Received>;
  latest?: Omit<Delivery, 'threads' | 'unstored'>;
}

interface FileCopy extends Copy {
  thread: Redacted<Thread>;
  file: OpenFile;
  received: Received;
}

export interface Reading {
  /** Gets the bytes read so far, and may throw to stop the job. */
  onBlock?(position: number): Promise<void> | void;
  /** Reading the same path again goes on from where this stopped. */
  growing?: boolean;
  /** From a feed that reads the file on another worker. */
  deliveries?: AsyncIterable<Delivery>;
}

export interface JobRevision extends Revised {
  /** The threads that each file became. One that was left out as deleted is missing. */
  threadsOf: Map<SourceFile, Thread[]>;
}

/**
 * Imports files that belong together. They share one redactor, so a value that is found in any of
 * them is gone from all of them, and from their stored relatives, in the revision that it gives.
 */
export class ImportJob<Store extends ImportStore = ImportStore> {
  readonly redactor: Redactor;
  protected readonly writer: ChunkWriter;
  /** The thread whose result refers to each stored output. */
  private readonly outputOwners = new Map<string, string>();
  private readonly files = new Map<string | symbol, OpenFile>();
  private readonly cache: Revising['cache'] = {};
  private prepared?: { revision: JobRevision; learned: number };

  constructor(
    readonly store: Store,
    readonly options: ImportOptions,
  ) {
    this.redactor = new Redactor(options);
    this.writer = new ChunkWriter(store, this.redactor);
  }

  /** The keys by which what was read joins stored threads. */
  get joins(): string[] {
    return [...this.files.values()].flatMap((file) =>
      [...file.threads.values()].flatMap((received) => {
        const { id, joins } = this.placed(file, received);
        return [id, ...joins];
      }),
    );
  }

  async read(source: SourceFile, reading: Reading = {}): Promise<FileOutcome> {
    const { onBlock, growing = false } = reading;
    // Picked files may share a name.
    const key = growing ? source.path : Symbol();
    const file: OpenFile = this.files.get(key) ?? {
      source,
      feed: new FileFeed(),
      threads: new Map(),
    };
    this.files.set(key, Object.assign(file, { source }));
    const path = this.redactor.text(source.path);
    const deliveries = reading.deliveries ?? file.feed.read(source, this.options.strict, growing);
    for await (const { threads, unstored, ...latest } of deliveries) {
      if (latest.refusal) {
        this.files.delete(key);
        return { path, ...latest.refusal, problems: [], problemCount: 0 };
      }
      file.latest = latest;
      for (const text of unstored) this.redactor.text(text);
      for (const news of threads) await this.receive(file, news);
      await onBlock?.(latest.position);
    }
    return {
      path,
      status: 'imported',
      message: file.latest?.stoppedBy,
      problems: this.problemsOf(file),
      problemCount: file.latest?.problemCount ?? 0,
    };
  }

  /** Starts a growing file again from its first byte. */
  forget(path: string): void {
    this.files.delete(path);
  }

  /** The threads as far as they are written, for showing the tree before the import is done. */
  async preview(): Promise<Redacted<Thread>[]> {
    await this.writer.settled();
    return this.copies().map(({ thread }) => thread);
  }

  /**
   * Does what it can before the library's lock is taken, for which every other job waits. With
   * `looksNew`, that is the whole revision, in the hope that no relative turns out to be stored.
   */
  async prepare(looksNew: boolean): Promise<void> {
    await this.writer.settled();
    if (!looksNew) return;
    const revision = await this.revise([], new Set());
    const tookOtherId = [...revision.storedAs].some(([copy, { id }]) => id !== copy.thread.id);
    if (!tookOtherId) this.prepared = { revision, learned: this.redactor.learned };
  }

  /** Call it under the library's lock, with the relatives of `joins` and the ids to leave out. */
  async revise(stored: Thread[], deleted: Set<string>): Promise<JobRevision> {
    const { prepared, store, writer, cache } = this;
    this.prepared = undefined;
    const isAlone = !stored.length && !this.joins.some((key) => deleted.has(key));
    if (isAlone && prepared?.learned === this.redactor.learned) return prepared.revision;

    const copies = this.copies().filter(
      ({ thread }) => !ownersOf(thread).some((id) => deleted.has(id)),
    );
    const revised = await revise(copies, stored, { store, writer, cache });
    const threadsOf: JobRevision['threadsOf'] = new Map();
    for (const copy of copies) {
      const thread = revised.storedAs.get(copy) as Thread;
      const { source } = copy.file;
      if (!threadsOf.get(source)?.push(thread)) threadsOf.set(source, [thread]);
    }
    return { ...revised, threadsOf };
  }

  /** Tells it that a revision is stored, so that growing files go on from there. */
  committed({ storedAs }: Revised): void {
    this.writer.release();
    const stored = new Map(
      [...storedAs].map(([copy, thread]) => [(copy as FileCopy).received, thread]),
    );
    for (const [key, file] of this.files) {
      for (const received of file.threads.values()) {
        const thread = stored.get(received);
        // Its chunks were dropped, so it could only be stored by reading it from the start.
        if (!thread) this.files.delete(key);
        else {
          const { id, aliases, anchors, joins, parent, chunks } = thread;
          Object.assign(received, { chunks: [], follows: chunks.at(-1) });
          if (id !== received.header.id) received.renamed = { id, aliases, anchors, joins, parent };
        }
      }
    }
  }

  protected async writeEvents(batch: LogEvent[]): Promise<string> {
    const known = this.redactor.learned;
    const events = batch.map((event) => this.redactor.deep<LogEvent>(event));
    return this.writer.write(events, known);
  }

  private async receive(file: OpenFile, { events, ...news }: ThreadNews): Promise<void> {
    const received: Received = { chunks: [], ...file.threads.get(news.header.id), ...news };
    file.threads.set(news.header.id, received);
    for (const event of events) {
      if (event.kind === 'output') received.output = event.id;
      if (event.kind === 'result' && event.fullOutput)
        this.outputOwners.set(event.fullOutput, news.header.id);
    }
    if (events.length) received.chunks.push(await this.writeEvents(events));
  }

  private problemsOf({ latest }: OpenFile): Problem[] {
    return (latest?.problems ?? [])
      .map((problem) => ({ ...problem, detail: oneLine(this.redactor.text(problem.detail), 80) }))
      .sort((a, b) => a.line - b.line);
  }

  /** A loose file of tool output is named after the log that refers to it, so a fuller copy finds it. */
  private placed(
    file: OpenFile,
    { header, joins, output, renamed }: Received,
  ): Pick<Thread, 'id' | 'joins'> {
    if (renamed) return renamed;
    const owner = output && this.outputOwners.get(output);
    const id = owner && isLoose(file.source) ? digest(`${output} of ${owner}`) : header.id;
    return { id, joins: [...new Set(owner ? [...joins, id, owner] : joins)] };
  }

  private copies(): FileCopy[] {
    return [...this.files.values()].flatMap((file) =>
      [...file.threads.values()].map((received, index) => {
        const { header, format, reader, agent, details, parentName, hasContent, follows } =
          received;
        const fileName = baseName(file.source.path);
        const { folder } = file.source;
        const known = { ...(folder && { folder }), ...details };
        const text = this.redactor.deep({ details: known, fileName, parentName });
        const thread = derived(text, (redacted): Thread => ({
          ...header,
          ...redacted,
          ...this.placed(file, received),
          format,
          reader,
          agent,
          chunks: [...received.chunks],
          problems: index ? [] : this.problemsOf(file),
          rules: RULES_VERSION,
          derived: DERIVED_VERSION,
        }));
        return { thread, hasContent, follows, isLoose: isLoose(file.source), file, received };
      }),
    );
  }
}
