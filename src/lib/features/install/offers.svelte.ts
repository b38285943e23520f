import type { App } from '$lib/state/app.svelte';

/** The name of a Web Lock that every tab holds while it imports. */
const IMPORTING = 'coppice-importing';

async function isAnyTabImporting(): Promise<boolean> {
  const { held = [], pending = [] } = await navigator.locks.query();
  return [...held, ...pending].some(({ name }) => name === IMPORTING);
}

/** Whether the app can be installed or updated now, and the actions that do so. */
class Offers {
  install: InstallPromptEvent | undefined = $state.raw();
  /** Switches this tab to the newer build. */
  update: (() => void) | undefined = $state.raw();
  /**
   * The user's answer to the update. `waiting` means that they agreed, and an import must end
   * first.
   */
  consent: 'unasked' | 'later' | 'waiting' | 'given' = $state('unasked');
  /** False where the browser refuses the service worker. */
  offline = $state(true);

  async acceptInstall(): Promise<void> {
    const offer = this.install;
    // An offer can be used once. The browser makes another if the user declines.
    this.install = undefined;
    await offer?.prompt();
  }

  /** A newer build may upgrade the database, which would cut off an import in another tab too. */
  async acceptUpdate(): Promise<void> {
    this.consent = 'given';
    while (await isAnyTabImporting()) {
      this.consent = 'waiting';
      await navigator.locks.request(IMPORTING, () => {});
    }
    this.update?.();
  }
}

export const offers = new Offers();

export function holdUpdatesDuringImports({ importer }: App): void {
  $effect.root(() => {
    $effect(() => {
      if (importer.status !== 'working') return;
      let free = (): void => {};
      const ended = new Promise<void>((resolve) => (free = resolve));
      void navigator.locks.request(IMPORTING, { mode: 'shared' }, () => ended);
      return free;
    });
  });
}

// The offer may come before the library has loaded, so this cannot wait for the feature's start.
addEventListener('beforeinstallprompt', (event) => {
  event.preventDefault();
  offers.install = event;
});
addEventListener('appinstalled', () => (offers.install = undefined));
