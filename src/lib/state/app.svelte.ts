import { createContext } from 'svelte';
import { plural } from '$lib/core/text/format';
import { copyText } from '$lib/platform/clipboard';
import { describeError } from '$lib/platform/errors';
import { onChange } from '$lib/storage/changes';
import { whenBlocked } from '$lib/storage/database';
import type { Toast } from '$lib/ui/toast';
import { Commands } from './commands.svelte';
import { Dialogs } from './dialogs.svelte';
import { mergeFeatures, type Feature, type Registry } from './feature';
import { Importer } from './importer.svelte';
import { Annotations } from './annotations.svelte';
import { Library } from './library.svelte';
import { Prices } from './prices.svelte';
import type { OpenSession } from './session.svelte';
import { Settings } from './settings.svelte';
import { Workspace } from './workspace.svelte';

const BLOCKED =
  'An older Coppice in another tab keeps the library from being upgraded. Close that tab, and this one goes on.';

export const [useApp, provideApp] = createContext<App>();

/** All shared state. Components reach it with `useApp()`; commands and hooks are handed it. */
export class App {
  readonly settings = new Settings();
  readonly library = new Library();
  readonly prices = new Prices(this.settings);
  readonly workspace = new Workspace(this.library, this.settings);
  readonly router = this.workspace.router;
  readonly annotations = new Annotations(this.library, this.workspace);
  readonly importer = new Importer(this.library, this.settings, this.workspace);
  readonly dialogs = new Dialogs();
  readonly commands: Commands;
  readonly features: Registry;

  /** The settings and the library have loaded, or failed to. */
  ready = $state(false);
  /** Why nothing can be stored in this browser. */
  storageProblem: string | undefined = $state();
  toasts: Toast[] = $state.raw([]);

  constructor(features: Feature[]) {
    this.features = mergeFeatures(features);
    this.commands = new Commands(this, this.features.commands);
    onChange((change) => void this.attempt(() => this.#follow(change)));
    whenBlocked(() => (this.storageProblem = BLOCKED));
    const loading = this.#load()
      .then(() => undefined, describeError)
      .then((problem) => (this.storageProblem = problem))
      .then(() => {
        this.ready = true;
        for (const { start } of features) void this.attempt(() => start?.(this));
      });
    this.workspace.start(loading);
    // A backup can only be restored once its feature has started.
    this.importer.holdUntil(loading);
  }

  /** The session on show. */
  get session(): OpenSession | undefined {
    return this.workspace.current;
  }

  /** The id of the view on show. */
  get view(): string | undefined {
    const { session, features } = this;
    return (
      session && (features.views.find(({ id }) => id === session.view) ?? features.views[0])?.id
    );
  }

  toast(message: string, more: Omit<Toast, 'message'> = {}): void {
    const others = this.toasts.filter((toast) => toast.message !== message);
    this.toasts = [...others.slice(-2), { message, ...more }];
  }

  dismiss(toast: Toast): void {
    this.toasts = this.toasts.filter((other) => other !== toast);
  }

  /** Runs something that the user asked for, and tells them if it fails. */
  async attempt<Result>(action: () => Result): Promise<Awaited<Result> | undefined> {
    try {
      return await action();
    } catch (error) {
      this.toast(describeError(error), { error: true });
      return undefined;
    }
  }

  /** Copies, says "Copied <what>" or why not, and returns whether it worked. */
  async copy(text: string | Promise<string>, what: string): Promise<boolean> {
    const copied = await this.attempt(() => copyText(text).then(() => true));
    if (copied) this.toast(`Copied ${what}`);
    return !!copied;
  }

  /** Asks first, and returns whether they were deleted. */
  async deleteSessions(ids: string[]): Promise<boolean> {
    const only = ids.length === 1 && this.library.find(ids[0] ?? '');
    const confirmed = await this.dialogs.confirm({
      title: `Delete ${only ? `“${only.title}”` : plural(ids.length, 'session')}?`,
      message:
        'Your stars and notes go too. Log files on disk are not touched, but agents remove old logs, so this may be the only copy. The browser may keep deleted text in its own files for a while: only “Erase everything” is sure to wipe those.',
      action: 'Delete',
      danger: true,
    });
    if (confirmed) await this.library.delete(ids);
    return confirmed;
  }

  async #load(): Promise<void> {
    const { library, settings, workspace } = this;
    await Promise.all([
      settings.load(),
      library.loadSessions(),
      library.loadMarks(),
      workspace.tabs.load(),
    ]);
  }

  async #follow({ kind, ids }: Parameters<Parameters<typeof onChange>[0]>[0]): Promise<void> {
    if (kind === 'settings') return this.settings.load();
    if (kind === 'marks') return this.library.loadMarks();
    if (kind === 'erased') {
      this.annotations.forget();
      await this.#load();
    } else {
      await this.library.loadSessions(ids, { atLeisure: this.importer.isBusy });
    }
    await this.workspace.changed(ids);
  }
}
