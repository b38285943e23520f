import { proxy } from 'comlink';
import { version } from '$app/environment';
import { HISTORY_FOLDER } from '$lib/core/history/names';
import { download } from '$lib/platform/download';
import { describeError } from '$lib/platform/errors';
import { pickFolder } from '$lib/platform/files';
import { newSessionWorker } from '$lib/platform/session-client';
import type { Synced } from '$lib/services/history';
import type { App } from '$lib/state/app.svelte';
import { onChange } from '$lib/storage/changes';
import { readSetting, writeSetting } from '$lib/storage/settings';
import { HISTORY_SETTING } from './setting';

interface Kept {
  handle: FileSystemDirectoryHandle;
  /** A digest, so that no setting holds text from a log. */
  project?: string;
}

const WRITING = { mode: 'readwrite' } as const;
/** An import or a followed session changes the library many times a second. */
const SETTLES_MS = 1000;

/** Keeps the user's history folder in step with the library, for as long as this page is open. */
class Keeper {
  kept: Kept | undefined = $state.raw();
  synced: Synced | undefined = $state.raw();
  /** Sessions still to write. */
  left = $state(0);
  needsAccess = $state(false);
  problem: string | undefined = $state();

  /** Its own worker, so that writing a library never holds up the session on screen. */
  readonly #worker = newSessionWorker();
  readonly #onProgress = (): ((left: number) => void) =>
    proxy((left: number) => void (this.left = left));
  #isStale = false;
  #isRunning = false;
  #isListening = false;

  start(): void {
    if (!this.#isListening)
      onChange(({ kind }) => void (kind === 'erased' ? this.#empty() : this.#keepUp()));
    this.#isListening = true;
    void this.#keepUp();
  }

  /** A browser may ask again after a restart, and only a click can answer. */
  async warnIfBehind(app: App): Promise<void> {
    const kept = await readSetting<Kept>(HISTORY_SETTING);
    if (!kept || (await kept.handle.queryPermission(WRITING)) === 'granted') return;
    const action = { label: 'Allow', run: () => app.attempt(() => this.allow()) };
    app.toast('Your agents’ history folder needs permission to stay current.', {
      error: true,
      action,
    });
  }

  async choose(project?: string): Promise<void> {
    const handle = await pickFolder({ id: 'agent-history', ...WRITING });
    if (handle) await this.save({ handle, project });
  }

  /** Without a folder it stops, and leaves the files as they are. */
  async save(kept: Kept | undefined): Promise<void> {
    this.synced = undefined;
    await writeSetting(HISTORY_SETTING, (this.kept = kept));
    this.start();
  }

  async allow(): Promise<void> {
    await this.kept?.handle.requestPermission(WRITING);
    this.start();
  }

  async downloadZip(project?: string): Promise<void> {
    try {
      const zip = await this.#worker.services.history.zip(
        { project, build: version },
        this.#onProgress(),
      );
      download(`${HISTORY_FOLDER}.zip`, zip);
    } finally {
      this.left = 0;
    }
  }

  /** Erasing forgets the folder too, so this is the last chance to take the sessions out of it. */
  async #empty(): Promise<void> {
    if (this.kept) await this.#write(this.kept);
    await this.#keepUp();
  }

  async #keepUp(): Promise<void> {
    this.#isStale = true;
    if (this.#isRunning) return;
    this.#isRunning = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        this.kept = await readSetting<Kept>(HISTORY_SETTING);
        this.needsAccess = false;
        if (this.kept) await this.#write(this.kept);
        await new Promise((resolve) => setTimeout(resolve, SETTLES_MS));
      }
    } finally {
      this.#isRunning = false;
    }
  }

  async #write({ handle, project }: Kept): Promise<void> {
    try {
      this.needsAccess = (await handle.queryPermission(WRITING)) !== 'granted';
      if (this.needsAccess) return;
      const scope = { project, build: version };
      this.synced = await this.#worker.services.history.sync(handle, scope, this.#onProgress());
      this.problem = undefined;
    } catch (error) {
      const isGone = error instanceof Error && error.name === 'NotFoundError';
      this.problem = isGone ? 'The folder was moved or deleted.' : describeError(error);
    } finally {
      this.left = 0;
    }
  }
}

export const keeper = new Keeper();
