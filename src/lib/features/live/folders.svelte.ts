import { describeError } from '$lib/platform/errors';
import type { FolderStatus } from '$lib/services/follow/follower';
import type { App } from '$lib/state/app.svelte';
import { coalesced } from '$lib/state/serial';
import { onChange } from '$lib/storage/changes';
import { announceFolders, FOLDERS, listFolders, type Folder } from '$lib/storage/folders';

export const canFollow = (): boolean => 'showDirectoryPicker' in window;

/** Whoever holds it reads the folder. */
export const folderLock = (id: string): string => `coppice-folder-${id}`;

/** A remembered folder. Every tab that may read it waits its turn, and one follows it. */
export class Connection {
  /** `paused` waits for the user's permission. */
  state: 'following' | 'paused' | 'failed' = $state('following');
  problem = $state('');
  /** Known only to the tab that reads the folder. */
  status: FolderStatus | undefined = $state.raw();
  #running: AbortController | undefined;

  constructor(readonly folder: Folder) {}

  async start(app: App): Promise<void> {
    if (this.#running) return;
    const running = (this.#running = new AbortController());
    const { signal } = running;
    const isAllowed = async (): Promise<boolean> =>
      (await this.folder.handle.queryPermission()) === 'granted';
    try {
      this.state = (await isAllowed()) ? 'following' : 'paused';
      if (this.state === 'following')
        await navigator.locks.request(folderLock(this.folder.id), { signal }, () =>
          this.#follow(app, signal),
        );
    } catch (error) {
      if (signal.aborted) return;
      this.problem =
        (error as Error).name === 'NotFoundError'
          ? 'The folder was moved or removed.'
          : describeError(error);
      this.state = (await isAllowed()) ? 'failed' : 'paused';
    } finally {
      if (this.#running === running) this.stop();
    }
  }

  stop(): void {
    this.#running?.abort();
    this.#running = this.status = undefined;
  }

  async #follow(app: App, signal: AbortSignal): Promise<void> {
    const [{ followFolder }, { alertsOf }] = await Promise.all([
      import('$lib/platform/follow'),
      import('./alerts'),
    ]);
    const alert = alertsOf(app, signal);
    await followFolder(
      this.folder,
      ({ status, grew }) => {
        this.status = status;
        if (grew) alert(grew);
      },
      signal,
    );
  }
}

class Folders {
  all: Connection[] = $state.raw([]);
  readonly stopped = $derived(this.all.filter(({ state }) => state !== 'following'));
  readonly isFollowing = $derived(this.stopped.length < this.all.length);

  start(app: App): Promise<void> {
    const load = coalesced(() => this.#load(app));
    onChange(({ kind, ids }) => {
      if (kind === 'erased') this.#keep([]);
      if (kind === 'erased' || (kind === 'settings' && ids?.includes(FOLDERS)))
        void app.attempt(load);
    });
    return load();
  }

  /** Needs a click. The browser's prompt may cover several folders at once. */
  async reconnect(): Promise<void> {
    try {
      for (const [index, { folder }] of this.stopped.entries()) {
        if (!index || navigator.userActivation.isActive) await folder.handle.requestPermission();
      }
    } finally {
      announceFolders();
    }
  }

  async #load(app: App): Promise<void> {
    const stored = await listFolders();
    this.#keep(
      stored.map(
        (folder) =>
          this.all.find((known) => known.folder.id === folder.id) ?? new Connection(folder),
      ),
    );
    for (const connection of this.all) void connection.start(app);
  }

  #keep(connections: Connection[]): void {
    for (const known of this.all) if (!connections.includes(known)) known.stop();
    this.all = connections;
  }
}

export const folders = new Folders();
