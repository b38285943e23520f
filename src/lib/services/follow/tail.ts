import { ImportJob } from '$lib/core/import/job';
import { inReadingOrder } from '$lib/core/import/source';
import type { Revision } from '$lib/core/chunks/store';
import type { FileOutcome, ImportOptions } from '$lib/core/model/import';
import type { SessionSummary } from '$lib/core/model/summary';
import { hasFolder, listDeleted } from '$lib/storage/folders';
import { LibraryWriter } from '$lib/storage/import-store';
import { readThreads } from '$lib/storage/sessions';
import type { PlannedFile } from '../plan';
import { isSameVersion } from './disk';

/** Enough of each end of a file to tell that it was written anew. */
const EDGE_BYTES = 1024;
/** Neither compressed nor one indented document. */
const LINES_START = /^\s*\{[ \t]*"/;

/** The session was deleted, erased or changed by something else while its files were read. */
export class Overtaken extends Error {}

/** Makes sure, while nobody else may change the library, that what was read still fits it. */
class CheckedWriter extends LibraryWriter {
  /** The last chunk of each thread as this writer left it. */
  private readonly ends = new Map<string, string | undefined>();
  owners: string[] = [];

  constructor(private readonly folder: string) {
    super();
  }

  override commit<Made extends Revision>(revise: () => Promise<Made>): Promise<Made> {
    return super.commit(async () => {
      const [isFollowed, deleted, threads] = await Promise.all([
        hasFolder(this.folder),
        listDeleted(),
        readThreads([...this.ends.keys()]),
      ]);
      const intact = threads.filter(({ id, chunks }) => this.ends.get(id) === chunks.at(-1));
      if (
        !isFollowed ||
        intact.length < this.ends.size ||
        this.owners.some((id) => deleted.has(id))
      )
        throw new Overtaken();
      const revision = await revise();
      for (const { id, chunks } of revision.threads) this.ends.set(id, chunks.at(-1));
      return revision;
    });
  }
}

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
  outcomes: [PlannedFile, FileOutcome][];
  sessions: SessionSummary[];
}

/**
 * Reads on in the files of one session. It is one import that never ends, so a secret that any of
 * them named is known when more text comes.
 */
export class SessionTail {
  private readonly writer: CheckedWriter;
  private readonly job: ImportJob;
  private readonly read = new Map<string, { file: File; edges?: string }>();
  lastModified = 0;

  constructor(
    folder: string,
    readonly options: ImportOptions,
  ) {
    this.writer = new CheckedWriter(folder);
    this.job = new ImportJob(this.writer, options);
  }

  has(path: string): boolean {
    return this.read.has(path);
  }

  /** Stores what is new in the session's files. After a failure this tail is of no more use. */
  async advance(files: PlannedFile[]): Promise<Advance> {
    const outcomes: Advance['outcomes'] = [];
    try {
      for (const source of inReadingOrder(files)) {
        if (!isSameVersion(this.read.get(source.path)?.file, source.file))
          outcomes.push([source, await this.readOn(source)]);
      }
      if (!outcomes.length) return { outcomes, sessions: [] };
      this.writer.owners = files.flatMap(({ stamp }) => stamp.owners);
      return { outcomes, sessions: (await this.job.commit()).sessions };
    } catch (error) {
      await this.writer.abandon();
      throw error;
    }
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
    return this.job.read(source, undefined, true);
  }
}
