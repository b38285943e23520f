import { DERIVED_VERSION } from '$lib/core/model/derived';
import type { ImportProgress, ImportReport, SourceFile } from '$lib/core/model/import';
import { describeError } from '$lib/platform/errors';
import type { StoredSummary } from '$lib/storage/database';
import type { Library, LibraryEntry } from './library.svelte';
import { describeReport, describeStop } from './report';
import { queue } from './serial';
import type { Settings } from './settings.svelte';
import { runUpkeep } from './upkeep.svelte';
import type { Workspace } from './workspace.svelte';

interface Importing {
  /** Bring back deleted sessions. The default is yes for loose files, no for folders and archives. */
  restoreDeleted?: boolean;
  /** Stay on the present screen. */
  stay?: boolean;
}

interface Incoming {
  /** The screen that the user was on when it began. */
  from: string;
  report: Promise<ImportReport | undefined>;
}

const isLoose = ({ path }: SourceFile): boolean =>
  !/\/|\.(zip|tar|tgz|tzst|tar\.(gz|zst))$/i.test(path);

/** Takes files from anywhere, one batch after another, and tells how it goes. */
export class Importer {
  status: 'idle' | 'working' | 'done' | 'failed' = $state('idle');
  message = $state('');
  progress: ImportProgress | undefined = $state.raw();
  report: ImportReport | undefined = $state.raw();
  /** From 0 to 1, while sessions that an older version stored are derived again. */
  upgraded: number | undefined = $state();

  readonly #library: Library;
  readonly #settings: Settings;
  readonly #workspace: Workspace;
  readonly #inTurn = queue();
  #started: Promise<unknown> = Promise.resolve();
  #restore?: (backup: File) => Promise<void>;
  #cancel = new AbortController();
  #batches = 0;
  #shown = (): Promise<unknown> => Promise.resolve();
  #lastFiles: SourceFile[] = [];
  /** The library as the user was last told of it. An import that stops says what it kept beyond this. */
  #reported: LibraryEntry[] = [];
  #incoming: Incoming | undefined = $state.raw();

  constructor(library: Library, settings: Settings, workspace: Workspace) {
    this.#library = library;
    this.#settings = settings;
    this.#workspace = workspace;
  }

  /** An import or an upgrade is changing the library, a few sessions at a time. */
  get isBusy(): boolean {
    return this.status === 'working' || this.upgraded !== undefined;
  }

  /** The running import, while it has the screen: it shows its preview, or the user has not moved. */
  get incoming(): Promise<ImportReport | undefined> | undefined {
    const hasScreen = this.#workspace.current?.preview || this.#incoming?.from === this.#screen;
    return hasScreen ? this.#incoming?.report : undefined;
  }

  /** Never rejects: a failure is in `status` and `message`, and gives no report. */
  add(
    files: SourceFile[] | Promise<SourceFile[]>,
    how: Importing = {},
  ): Promise<ImportReport | undefined> {
    const { signal } = this.#cancel;
    if (!this.#batches++) this.message = 'Reading…';
    this.status = 'working';
    const report: Incoming['report'] = this.#inTurn(async () => {
      const from = this.#screen;
      let status: Importer['status'] = 'failed';
      this.#reported = this.#library.sessions;
      this.report = undefined;
      try {
        this.report = await this.#run(await files, how, signal, from);
        const outcome = this.report && describeReport(this.report, this.#library);
        this.message = outcome?.message ?? '';
        status = outcome?.failed ? 'failed' : 'done';
      } catch (error) {
        await this.#workspace.endPreview(undefined);
        await this.#library.loadSessions().catch(() => {});
        const cause = signal.aborted ? 'Import cancelled.' : describeError(error);
        this.message = describeStop(cause, this.#reported, this.#library.sessions, signal.aborted);
        if (signal.aborted) status = 'idle';
      }
      await this.#shown();
      this.progress = undefined;
      if (this.#incoming?.report === report) this.#incoming = undefined;
      if (!--this.#batches) this.status = status;
      return this.report;
    });
    if (!how.stay) this.#incoming = { from: this.#screen, report };
    return report;
  }

  /** Brings what is derived from stored events up to date, in the background. */
  async upgrade(): Promise<void> {
    const isStale = (row: object): boolean => (row as StoredSummary).derived !== DERIVED_VERSION;
    if (!this.#library.sessions.some(isStale)) return;
    this.upgraded = 0;
    try {
      await runUpkeep(
        new AbortController().signal,
        (share) => (this.upgraded = share),
        ({ refresh }, onShare) => refresh.library(onShare),
      );
    } finally {
      await this.#library.loadSessions();
      this.upgraded = undefined;
    }
  }

  /** Files that are dropped while the app starts wait for this. */
  holdUntil(started: Promise<unknown>): void {
    this.#started = started;
  }

  /** Says what to do with a backup that turns up among the files. */
  restoreWith(restore: (backup: File) => Promise<void>): void {
    this.#restore = restore;
  }

  /**
   * The status becomes `done` only once the session is drawn. The shell passes a way to wait for
   * that.
   */
  waitFor(shown: () => Promise<unknown>): void {
    this.#shown = shown;
  }

  cancel(): void {
    this.#cancel.abort();
    this.#cancel = new AbortController();
  }

  /** Reads the last batch again, with the sessions that the user had deleted. */
  restoreDeleted(): Promise<unknown> {
    return this.add(this.#lastFiles, { restoreDeleted: true });
  }

  get #screen(): string {
    const { route } = this.#workspace.router;
    return 'page' in route ? route.page : route.session;
  }

  async #run(
    files: SourceFile[],
    { stay, restoreDeleted }: Importing,
    signal: AbortSignal,
    from: string,
  ): Promise<ImportReport | undefined> {
    await this.#started;
    this.#lastFiles = files;

    const { runImport } = await import('$lib/platform/importer');
    // The settings say what to redact, so they must be loaded before any file is read.
    await this.#settings.load();
    signal.throwIfAborted();
    const { strict, maskPersonal, words } = $state.snapshot(this.#settings.values);
    restoreDeleted ??= files.every(isLoose);
    let previewed = false;
    let hasRestored = false;
    const report = await runImport(
      files,
      { strict, maskPersonal, words: [...words], restoreDeleted },
      {
        onProgress: async (progress) => {
          this.progress = progress;
          if (!progress.preview || previewed || stay) return;
          previewed = true;
          await this.#workspace.openPreview(progress.preview);
          await this.#shown();
        },
        restore: async (backup) => {
          hasRestored = true;
          await this.#restore?.(backup).finally(() => (this.#reported = this.#library.sessions));
        },
      },
      signal,
    );
    // A restore reports by itself.
    if (hasRestored && !report.files.length) return undefined;

    await this.#library.loadSessions();
    const only = report.sessions.length === 1 ? report.sessions[0] : undefined;
    // In the other order, the session that replaces a preview would be read twice.
    await this.#workspace.changed(report.sessions);
    await this.#workspace.endPreview(only);
    if (stay || previewed) return report;
    if (only) await this.#workspace.open(only);
    // The library fills as it goes, so the user may be reading one of them already.
    else if (report.sessions.length && from === this.#screen)
      this.#workspace.router.go({ page: '' });
    return report;
  }
}
