import {
  mayBeInStore,
  openStores,
  type Databases,
  type Opened,
  type Seen,
} from '$lib/core/import/stores';
import { digest } from '$lib/core/model/digest';
import type { FileOutcome, ImportOptions } from '$lib/core/model/import';
import type { SessionSummary } from '$lib/core/model/summary';
import { hasFolder, listDeleted, type Folder } from '$lib/storage/folders';
import { findSession } from '$lib/storage/sessions';
import { readSetting } from '$lib/storage/settings';
import { readImportHistory } from '$lib/storage/sources';
import { groupFiles, planImport, type PlannedFile } from '../plan';
import { steady, type DiskFile } from './disk';
import { Overtaken, SessionTail, type Advance } from './tail';
import { FolderWatch, pause } from './watch';

/**
 * How many sessions keep their read position. Any other is read from its start when it next
 * changes.
 */
const MOST_TAILS = 16;
/** The follower pauses for as long as it has just worked, within these bounds. */
const REST_MS = { least: 150, most: 2000 };
/** A companion's writer gets this long to finish, which spares storing it twice. */
const COMPANION_SETTLES_MS = 700;

export interface FolderStatus {
  logs: number;
  /** Changed files that are not stored yet, until the folder has been caught up with. */
  behind: number;
  /** A thread of the log that changed last. */
  newest?: string;
  refused: Pick<FileOutcome, 'path' | 'message'>[];
}

export interface FolderNews {
  status: FolderStatus;
  /** A session that has just been written to. */
  grew?: { before?: SessionSummary; now: SessionSummary };
}

async function importOptions(): Promise<ImportOptions> {
  const [strict = false, maskPersonal = false, words = []] = await Promise.all([
    readSetting<boolean>('strict'),
    readSetting<boolean>('maskPersonal'),
    readSetting<string[]>('words'),
  ]);
  return { strict, maskPersonal, words, restoreDeleted: false };
}

/** Keeps the library in step with one folder. */
export class Follower {
  private readonly watch: FolderWatch;
  private readonly logs = new Map<string, PlannedFile>();
  private readonly unread = new Set<string>();
  private readonly refused = new Map<string, FileOutcome>();
  private tails: SessionTail[] = [];
  /** The logs that were made from a database or the like, which are no files of the folder. */
  private readonly fromStores: Seen = new Map();
  private isCaughtUp = false;

  constructor(
    private readonly folder: Folder,
    private readonly tell: (news: FolderNews) => unknown,
    private readonly databases: Databases,
  ) {
    this.watch = new FolderWatch(folder.handle);
  }

  /** Goes on until the folder is disconnected, or fails. */
  async run(): Promise<void> {
    await this.watch.start();
    await Promise.race([this.watch.poll(), this.keepUp()]);
  }

  private async keepUp(): Promise<void> {
    for (;;) {
      const began = performance.now();
      const [isFollowed, options] = await Promise.all([hasFolder(this.folder.id), importOptions()]);
      if (!isFollowed) return;
      await this.examine(this.watch.take(), options);
      // One session at a time and the newest first, so that a backlog does not hold up a live one.
      const next = newestOf([...this.unread].flatMap((path) => this.logs.get(path) ?? []));
      const grew = next && (await this.update(next, options));
      this.isCaughtUp ||= !this.unread.size;
      void this.tell({ status: this.status(), grew });
      if (next && this.unread.size) continue;
      await pause(Math.min(Math.max(performance.now() - began, REST_MS.least), REST_MS.most));
      await this.watch.change();
    }
  }

  private status(): FolderStatus {
    return {
      logs: this.logs.size,
      behind: this.isCaughtUp ? 0 : this.unread.size,
      newest: newestOf(this.logs.values())?.stamp.thread,
      refused: [...this.refused.values()].map(({ path, message }) => ({ path, message })),
    };
  }

  /** Finds out which of the changed files are logs, and whose. */
  private async examine(changed: DiskFile[], options: ImportOptions): Promise<void> {
    for (const path of this.logs.keys())
      if (!this.watch.files.has(path) && !this.fromStores.has(path)) this.drop(path);
    const { logs, remarks } = await this.changedInStores(changed);
    const own = changed.filter(({ path }) => !mayBeInStore(path));
    for (const { path } of [...own, ...logs]) this.drop(path);
    const sources = [...own.filter(({ file }) => file.size).map(steady), ...logs];
    if (!sources.length && !remarks.length) return;

    const { jobs, passed } = await planImport({ logs: sources, remarks }, options);
    passed.forEach(this.record);
    const planned = new Map(jobs.flat().map((log) => [log.path, log]));
    const stamps = planned.size < sources.length ? (await readImportHistory()).stamps : undefined;
    for (const source of sources) {
      const { path, file } = source;
      const log = planned.get(path);
      const stamp = stamps?.get(digest(path));
      if (log?.isCompanion && Math.abs(Date.now() - file.lastModified) < COMPANION_SETTLES_MS) {
        setTimeout(() => this.watch.repeat(path), COMPANION_SETTLES_MS);
      } else if (log) {
        // Logs are listed for as long as the folder is followed, which is too long to hold their bytes.
        this.logs.set(path, { ...log, start: undefined });
        if (!log.isKnown) this.unread.add(path);
      } else if (stamp) this.logs.set(path, { ...source, stamp, isKnown: true });
    }
  }

  /** A store is read through all of its files, so a change to one has them all looked at afresh. */
  private async changedInStores(changed: DiskFile[]): Promise<Opened> {
    if (!changed.some(({ path }) => mayBeInStore(path))) return { logs: [], remarks: [] };
    const files = [...this.watch.files.values()].filter(({ path }) => mayBeInStore(path));
    for (const { path } of files) this.refused.delete(path);
    const opened = await openStores(files, this.databases, this.fromStores);
    const logs = opened.logs.filter(({ path }) => !this.watch.files.has(path));
    for (const { path, file } of logs) this.fromStores.set(path, file.lastModified);
    return { logs, remarks: opened.remarks };
  }

  /** The files of a log's session, but for those of threads that the user deleted. */
  private async filesOf(log: PlannedFile): Promise<PlannedFile[]> {
    const kin = groupFiles([...this.logs.values()]).find((group) => group.includes(log));
    for (const { path } of kin ?? []) this.unread.delete(path);
    const deleted = await listDeleted();
    return (kin ?? []).filter(
      ({ stamp, isCompanion }) =>
        !(isCompanion ? stamp.joins : stamp.owners).some((id) => deleted.has(id)),
    );
  }

  private async update(log: PlannedFile, options: ImportOptions): Promise<FolderNews['grew']> {
    const before = await findSession(log.stamp.thread);
    const files = await this.filesOf(log);
    const advance = files.length ? await this.advance(files, options) : undefined;
    if (!advance) return undefined;

    advance.outcomes.forEach(this.record);
    const now = advance.sessions.find(({ threads }) => threads.includes(log.stamp.thread));
    return now && this.isCaughtUp ? { before, now } : undefined;
  }

  private async advance(
    files: PlannedFile[],
    options: ImportOptions,
  ): Promise<Advance | undefined> {
    const holds = (tail: SessionTail): boolean => files.some(({ path }) => tail.has(path));
    const kept = this.tails.find(holds);
    const isUsable = kept && JSON.stringify(kept.options) === JSON.stringify(options);
    const tail = isUsable ? kept : new SessionTail(this.folder.id, options);
    this.tails = this.tails.filter((other) => !holds(other));
    try {
      const advance = await tail.advance(files);
      this.tails = [tail, ...this.tails]
        .sort((a, b) => b.lastModified - a.lastModified)
        .slice(0, MOST_TAILS);
      return advance;
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      for (const { path } of files) this.unread.add(path);
      return undefined;
    }
  }

  private drop(path: string): void {
    this.logs.delete(path);
    this.unread.delete(path);
  }

  private readonly record = (outcome: FileOutcome): void => {
    if (outcome.message && outcome.status !== 'foreign') this.refused.set(outcome.path, outcome);
    else this.refused.delete(outcome.path);
  };
}

function newestOf(files: Iterable<PlannedFile>): PlannedFile | undefined {
  let newest: PlannedFile | undefined;
  for (const log of files)
    if (!newest || log.file.lastModified > newest.file.lastModified) newest = log;
  return newest;
}
