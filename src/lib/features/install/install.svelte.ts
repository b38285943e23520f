interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** What the browser and the service worker have on offer. */
class Offers {
  install: InstallPrompt | undefined = $state.raw();
  /** Switches this tab to the newer build. */
  update: (() => void) | undefined = $state.raw();
  /** False where the browser refuses the service worker. */
  offline = $state(true);
}

export const offers = new Offers();

export async function install(): Promise<void> {
  const { install: offer } = offers;
  // An offer can be used once. The browser makes another if the user declines.
  offers.install = undefined;
  await offer?.prompt();
}

// The offer may come before the library has loaded, so this cannot wait for the feature's start.
addEventListener('beforeinstallprompt', (event) => {
  event.preventDefault();
  offers.install = event as InstallPrompt;
});
addEventListener('appinstalled', () => (offers.install = undefined));
