import { inReadingOrder } from '$lib/core/import/source';
import type { FileOutcome, ImportOptions } from '$lib/core/model/import';
import type { SessionSummary } from '$lib/core/model/summary';
import { hasFolder } from '$lib/storage/folders';
import { readThreads } from '$lib/storage/sessions';
import { conclude } from '../batch';
import { commitJobs, newJob, type Job } from '../commit';
import { unfuse } from '../unfuse';
import type { PlannedFile } from '../plan';
import { isSameVersion } from './disk';

/** Enough of each end of a file to tell that it was written anew. */
const EDGE_BYTES = 1024;
/** Neither compressed nor one indented document. */
const LINES_START = /^\s*\{[ \t]*"/;

/** The session was deleted, erased or changed by something else while its files were read. */
export class Overtaken extends Error {}

/** Both ends of a file's first `size` bytes, or nothing if they cannot be read. */
async function edgesOf(file: File, size: number): Promise<string | undefined> {
  const text = async (start: number): Promise<string> =>
    new TextDecoder().decode(
      await file.slice(start, Math.min(start + EDGE_BYTES, size)).arrayBuffer(),
    );
  return Promise.all([text(0), text(Math.max(0, size - EDGE_BYTES))]).then(
    (edges) => edges.join(''),
    () => undefined,
  );
}

export interface Advance {
  outcomes: FileOutcome[];
  sessions: SessionSummary[];
}

/**
 * Reads what is appended to one session's files. It is one long import that commits at every
 * change.
 */
export class SessionTail {
  private readonly job: Job;
  private readonly read = new Map<string, { file: File; edges?: string }>();
  /** The last chunk of each thread as this tail left it. */
  private readonly ends = new Map<string, string | undefined>();
  lastModified = 0;

  constructor(
    private readonly folder: string,
    readonly options: ImportOptions,
  ) {
    this.job = newJob(options);
  }

  has(path: string): boolean {
    return this.read.has(path);
  }

  /** Stores what is new in the session's files. After a failure this tail is of no more use. */
  async advance(files: PlannedFile[]): Promise<Advance> {
    const { job } = this;
    const outcomes = new Map<PlannedFile, FileOutcome>();
    const isFirst = !this.read.size;
    try {
      if (isFirst)
        job.redactor.recall(await job.store.relatives(files.flatMap(({ stamp }) => stamp.joins)));
      for (const source of inReadingOrder(files)) {
        if (!isSameVersion(this.read.get(source.path)?.file, source.file))
          outcomes.set(source, await this.readOn(source));
      }
      if (!outcomes.size) return { outcomes: [], sessions: [] };
      await job.prepare(false);
      const done = await commitJobs([job], {
        check: () => this.check(),
        stamps: (_, revision) =>
          [...outcomes].flatMap(([file, outcome]) => conclude(file, outcome, revision) ?? []),
      });
      const { threads = [], summaries = [], uncorrected = [] } = done.get(job) ?? {};
      for (const { id, chunks } of threads) this.ends.set(id, chunks.at(-1));
      if (isFirst) await unfuse(uncorrected);
      return { outcomes: [...outcomes.values()], sessions: summaries };
    } catch (error) {
      await job.store.abandon();
      throw error;
    }
  }

  /** Makes sure, while nobody else may change the library, that what was read still fits it. */
  private async check(): Promise<void> {
    const { folder, ends } = this;
    const [isFollowed, threads] = await Promise.all([
      hasFolder(folder),
      readThreads([...ends.keys()]),
    ]);
    const intact = threads.filter(({ id, chunks }) => ends.get(id) === chunks.at(-1));
    if (!isFollowed || intact.length < ends.size) throw new Overtaken();
  }

  private async readOn(source: PlannedFile): Promise<FileOutcome> {
    const { path, file } = source;
    const last = this.read.get(path);
    // Taken first, so that a file that is replaced during the reading does not pass as grown.
    const [edges, oldEdges] = await Promise.all([
      edgesOf(file, file.size),
      last && last.file.size < file.size ? edgesOf(file, last.file.size) : undefined,
    ]);
    const hasGrown = oldEdges && oldEdges === last?.edges && LINES_START.test(oldEdges);
    if (!hasGrown || source.isCompanion) this.job.forget(path);
    this.read.set(path, { file, edges });
    this.lastModified = Math.max(this.lastModified, file.lastModified);
    const outcome = await this.job.read(source, { growing: true });
    // A reading that stopped at a fault cannot go on from there.
    if (outcome.message) this.read.set(path, { file });
    // A session of a store may be unchanged and still be readable from the store's next version.
    if (outcome.message && source.content) this.read.delete(path);
    return outcome;
  }
}
