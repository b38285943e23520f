import type { LogEvent } from '../model/events';
import type { FileOutcome, ImportOptions, SourceFile } from '../model/import';
import type { SessionSummary } from '../model/summary';
import type { Problem, Thread } from '../model/thread';
import { derived, Redactor, RULES_VERSION, type Redacted } from '../redact/redactor';
import { baseName } from '../text/format';
import { oneLine } from '../text/shorten';
import { FileFeed, type Delivery, type ThreadNews } from './feed';
import { Reviser, type Copy } from './revise';
import { isLoose } from './source';
import type { ImportStore } from '../chunks/store';
import { ChunkWriter } from '../chunks/writer';

interface Received extends Omit<ThreadNews, 'batches'> {
  /** Written, and not committed yet. */
  chunks: string[];
  /** The thread's last chunk after this job's last commit. */
  follows?: string;
  /** The id of the stored tool output that it holds. */
  output?: string;
}

interface OpenFile {
  path: string;
  feed: FileFeed;
  threads: Map<string, Received>;
  latest?: Omit<Delivery, 'threads' | 'unstored'>;
}

/** Gets the bytes read so far, and may throw to stop the job. */
type OnBlock = (position: number) => Promise<void> | void;

export interface Committed {
  sessions: SessionSummary[];
  /** Ids of the threads that are new or differ from what was stored. */
  changed: string[];
  /** The session of each file's threads, by path. Companions whose log is unknown have none. */
  sessionOf: Map<string, string | undefined>;
}

/**
 * Imports files that belong together. They share one redactor, so a value that is found in any of
 * them is gone from all of them, and from their stored relatives, once `commit` returns.
 */
export class ImportJob {
  private readonly redactor: Redactor;
  private readonly writer: ChunkWriter;
  private readonly reviser: Reviser;
  /** The thread whose result refers to each stored output. */
  private readonly outputOwners = new Map<string, string>();
  private readonly files = new Map<string | symbol, OpenFile>();

  constructor(
    private readonly store: ImportStore,
    private readonly options: ImportOptions,
  ) {
    this.redactor = new Redactor(options);
    this.writer = new ChunkWriter(store, this.redactor);
    this.reviser = new Reviser(this.writer, this.redactor);
  }

  /**
   * With `growing`, reading the same path again goes on from where it stopped. `deliveries` come
   * from a feed that reads the file elsewhere.
   */
  async read(
    source: SourceFile,
    onBlock?: OnBlock,
    growing = false,
    deliveries?: AsyncIterable<Delivery>,
  ): Promise<FileOutcome> {
    // Picked files may share a name.
    const key = growing ? source.path : Symbol();
    const file: OpenFile = this.files.get(key) ?? {
      path: source.path,
      feed: new FileFeed(),
      threads: new Map(),
    };
    this.files.set(key, file);
    const path = this.redactor.text(source.path);
    deliveries ??= file.feed.read(source, this.options.strict, growing);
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

  async commit(): Promise<Committed> {
    const copies = this.copies();
    // Before the commit's lock is taken, for which every other job waits.
    await this.writer.settled();
    const { threads, summaries, changed } = await this.store.commit(async () => {
      const stored = await this.store.relatives(copies.flatMap(({ thread }) => thread.joins));
      const revised = await this.reviser.revise(copies, stored);
      await this.writer.settled();
      return revised;
    });
    this.writer.release();
    const lastChunks = new Map(threads.map(({ id, chunks }) => [id, chunks.at(-1)]));
    const sessions = new Map(
      summaries.flatMap((session) => session.threads.map((id) => [id, session.id])),
    );
    const sessionOf = new Map<string, string | undefined>();
    for (const file of this.files.values()) {
      for (const [id, received] of file.threads) {
        Object.assign(received, { chunks: [], follows: lastChunks.get(id) });
        sessionOf.set(file.path, sessionOf.get(file.path) ?? sessions.get(id));
      }
    }
    return { sessions: summaries, changed, sessionOf };
  }

  private async receive(file: OpenFile, { batches, ...news }: ThreadNews): Promise<void> {
    const received: Received = { chunks: [], ...file.threads.get(news.header.id), ...news };
    file.threads.set(news.header.id, received);
    for (const batch of batches) {
      for (const event of batch) {
        if (event.kind === 'output') received.output = event.id;
        if (event.kind === 'result' && event.fullOutput)
          this.outputOwners.set(event.fullOutput, news.header.id);
      }
      const known = this.redactor.learned;
      const events = batch.map((event) => this.redactor.deep<LogEvent>(event));
      received.chunks.push(await this.writer.write(events, known));
    }
  }

  private problemsOf({ latest }: OpenFile): Problem[] {
    return (latest?.problems ?? [])
      .map((problem) => ({ ...problem, detail: oneLine(this.redactor.text(problem.detail), 80) }))
      .sort((a, b) => a.line - b.line);
  }

  private copies(): (Copy & { thread: Redacted<Thread> })[] {
    return [...this.files.values()].flatMap((file) =>
      [...file.threads.values()].map(
        ({ header, details, parentName, joins, chunks, hasContent, follows, output }, index) => {
          const text = this.redactor.deep({
            details: { ...details },
            fileName: baseName(file.path),
            parentName,
          });
          const owner = output && this.outputOwners.get(output);
          const thread = derived(text, (redacted): Thread => ({
            ...header,
            ...redacted,
            format: file.latest?.format ?? '',
            agent: file.latest?.agent ?? '',
            joins: [...new Set(owner ? [...joins, owner] : joins)],
            chunks: [...chunks],
            problems: index ? [] : this.problemsOf(file),
            rules: RULES_VERSION,
          }));
          return { thread, hasContent, follows, isLoose: isLoose(file) };
        },
      ),
    );
  }
}
