import type { LogEvent } from '../model/events';
import { groupByKeys } from '../model/groups';
import type { FileOutcome, ImportOptions, SourceFile } from '../model/import';
import type { SessionSummary } from '../model/summary';
import type { Thread } from '../model/thread';
import { derived, Redactor, RULES_VERSION, type Redacted } from '../redact/redactor';
import { baseName } from '../text/format';
import { oneLine } from '../text/shorten';
import { loadThreads } from '../tree/join';
import { skeletonOf, type Skeleton } from '../tree/skeleton';
import { summarize } from '../tree/summary';

import { FileCollector, type ThreadDraft } from './collector';
import { mergeThread } from './merge';
import { asRefusal, SourceReader } from './source';
import type { ImportStore, Revision } from './store';
import { Workbench } from './workbench';

/** Characters of text. One chunk loads and parses in about 10 ms. */
const CHUNK_WEIGHT = 600_000;

interface OpenFile {
  path: string;
  collector: FileCollector;
  reader: SourceReader;
}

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
  private readonly bench: Workbench;
  private readonly files = new Map<string, OpenFile>();
  /** The last chunk that each draft's thread had after this job's last commit. */
  private readonly committedUpTo = new WeakMap<ThreadDraft, string | undefined>();

  /** The session as it was last committed, which a growing file lengthens. */
  private skeleton?: Skeleton;

  constructor(
    private readonly store: ImportStore,
    private readonly options: ImportOptions,
  ) {
    this.redactor = new Redactor(options);
    this.bench = new Workbench(store, this.redactor);
  }

  /**
   * Reads a file. With `growing`, reading the same path again goes on from where it stopped.
   * `onBlock` gets the bytes read so far, and may throw to stop the job.
   */
  async read(
    source: SourceFile,
    onBlock: (position: number) => Promise<void> | void = () => {},
    growing = false,
  ): Promise<FileOutcome> {
    const name = growing ? source.path : `${source.path}\n${this.files.size}`;
    const file = this.files.get(name) ?? this.open(source.path);
    this.files.set(name, file);
    const { collector } = file;
    const path = this.redactor.text(source.path);
    try {
      const afterBlock = async (position: number): Promise<boolean> => {
        await this.drain(collector, CHUNK_WEIGHT);
        await onBlock(position);
        return false;
      };
      await file.reader.read(source, { strict: this.options.strict, growing, afterBlock });
      if (!growing) collector.expectThreads();
    } catch (error) {
      this.files.delete(name);
      const { status, message } = asRefusal(error);
      return { path, status, message, problems: [], problemCount: 0 };
    }
    await this.drain(collector, 1);
    for (const draft of collector.drafts.values()) {
      for (const problem of draft.oddLinks()) collector.problem(problem);
    }
    return {
      path,
      status: 'imported',
      problems: this.problemsOf(collector),
      problemCount: collector.problemCount,
    };
  }

  /** Starts a growing file again from its first byte. */
  forget(path: string): void {
    this.files.delete(path);
  }

  /** The threads as far as they are written, for showing the tree before the import is done. */
  async preview(): Promise<Redacted<Thread>[]> {
    await this.bench.settled();
    return this.drafts().map(([file, draft]) => this.threadOf(file, draft));
  }

  async commit(): Promise<Committed> {
    let committed: Committed = { sessions: [], changed: [], sessionOf: new Map() };
    await this.store.commit(async () => {
      const [revision, outcome] = await this.revise();
      committed = outcome;
      await this.bench.settled();
      return revision;
    });
    for (const [, draft] of this.drafts()) draft.chunks = [];
    this.bench.release();
    return committed;
  }

  private open(path: string): OpenFile {
    const collector = new FileCollector();
    return { path, collector, reader: new SourceReader(collector) };
  }

  private drafts(): [OpenFile, ThreadDraft][] {
    return [...this.files.values()].flatMap((file) =>
      [...file.collector.drafts.values()].map((draft): [OpenFile, ThreadDraft] => [file, draft]),
    );
  }

  private async drain(collector: FileCollector, minimumWeight: number): Promise<void> {
    for (const draft of collector.drafts.values()) {
      if (draft.weight < minimumWeight) continue;
      for (const batch of draft.take(2 * CHUNK_WEIGHT)) {
        const known = this.redactor.learned;
        const events = batch.map((event) => this.redactor.deep<LogEvent>(event));
        draft.chunks.push(await this.bench.write(events, known));
      }
    }
  }

  private problemsOf({ problems }: FileCollector): FileOutcome['problems'] {
    return problems
      .map((problem) => ({ ...problem, detail: oneLine(this.redactor.text(problem.detail), 80) }))
      .sort((a, b) => a.line - b.line);
  }

  private threadOf({ path, collector }: OpenFile, draft: ThreadDraft): Redacted<Thread> {
    const text = this.redactor.deep({
      facts: { ...draft.facts },
      fileName: baseName(path),
      parentName: draft.parentName,
    });
    return derived(text, (redacted): Thread => ({
      ...draft.header,
      ...redacted,
      format: collector.format?.id ?? '',
      agent: collector.format?.agent ?? '',
      joins: [...new Set(draft.joins)],
      chunks: [...draft.chunks],
      problems: draft === collector.drafts.values().next().value ? this.problemsOf(collector) : [],
      rules: RULES_VERSION,
    }));
  }

  private async revise(): Promise<[Revision, Committed]> {
    const drafts = this.drafts();
    const stored = await this.store.relatives(drafts.flatMap(([, draft]) => draft.joins));
    const merged = new Map<string, Thread>(stored.map((thread) => [thread.id, thread]));
    for (const [file, draft] of drafts) {
      const copy = this.threadOf(file, draft);
      const known = merged.get(copy.id);
      const isSequel =
        this.committedUpTo.has(draft) && this.committedUpTo.get(draft) === known?.chunks.at(-1);
      merged.set(copy.id, known ? await mergeThread(known, copy, this.bench, isSequel) : copy);
    }

    const before = new Map(stored.map((thread) => [thread.id, essence(thread)]));
    const revision: Revision = { threads: [], summaries: [], retired: [] };
    const sessionOfThread = new Map<string, SessionSummary>();
    const changed: string[] = [];
    const idsOf = (wanted: typeof drafts): Set<string> =>
      new Set(wanted.map(([, draft]) => draft.header.id));
    const withContent = drafts.filter(([, draft]) => draft.hasContent);
    const read = idsOf(withContent);
    const loose = idsOf(withContent.filter(([{ path }]) => !path.includes('/')));
    for (const family of groupByKeys([...merged.values()], (thread) => thread.joins)) {
      // An index names every session, and most of its titles are known already.
      const isNews = (thread: Thread): boolean =>
        read.has(thread.id) || before.get(thread.id) !== essence(thread);
      if (!family.some(isNews)) continue;
      const threads = await this.scrubbed(family);
      const summary = await this.summarize(threads);
      // A loose file that only has a companion's name may be anything, so it needs its session.
      if (!summary && threads.some(({ id }) => loose.has(id))) continue;
      if (summary) revision.summaries.push(this.redactor.scrub(summary));
      for (const thread of threads) {
        revision.threads.push(thread);
        merged.set(thread.id, thread);
        if (summary) sessionOfThread.set(thread.id, summary);
        if (before.get(thread.id) !== essence(thread)) changed.push(thread.id);
      }
    }
    const kept = new Set([...merged.values()].flatMap((thread) => thread.chunks));
    revision.retired = stored.flatMap((thread) => thread.chunks).filter((key) => !kept.has(key));

    const sessionOf = new Map<string, string | undefined>();
    for (const [{ path }, draft] of drafts) {
      this.committedUpTo.set(draft, merged.get(draft.header.id)?.chunks.at(-1));
      sessionOf.set(path, sessionOf.get(path) ?? sessionOfThread.get(draft.header.id)?.id);
    }
    return [revision, { sessions: revision.summaries, changed, sessionOf }];
  }

  private async summarize(threads: Thread[]): Promise<SessionSummary | undefined> {
    const earlier = this.skeleton;
    this.skeleton = skeletonOf(await loadThreads(threads, this.bench, earlier?.loaded), earlier);
    return this.skeleton && summarize(this.skeleton.joined, this.skeleton.turns);
  }

  private async scrubbed(threads: Thread[]): Promise<Redacted<Thread>[]> {
    const clean: Redacted<Thread>[] = [];
    for (const { facts, fileName, ...thread } of threads) {
      const chunks: string[] = [];
      for (const key of thread.chunks) chunks.push(await this.bench.scrubbed(key));
      const text = this.redactor.scrub({ facts, fileName });
      clean.push(derived(text, (redacted): Thread => ({ ...thread, ...redacted, chunks })));
    }
    return clean;
  }
}

const essence = ({ chunks, facts, joins }: Thread): string =>
  JSON.stringify([chunks, facts, joins]);
