import { dev } from '$app/environment';
import { filesOfHandles } from '$lib/platform/files';
import type { App } from '$lib/state/app.svelte';
import type { Feature } from '$lib/state/feature';
import { routeOf } from '$lib/state/url';
import { holdUpdatesDuringImports, offers } from './offers.svelte';

/**
 * Takes files and links that the system opens with the installed app. The window is not reloaded,
 * since that would end a running import.
 */
function takeLaunches({ importer, router }: App): void {
  window.launchQueue?.setConsumer(({ files, targetURL }) => {
    const hash = targetURL && new URL(targetURL).hash;
    if (files.length) void importer.add(filesOfHandles(files));
    else if (hash && hash !== location.hash) router.go(routeOf(hash));
  });
}

export default {
  commands: [
    {
      id: 'app.install',
      title: 'Install Coppice as an app',
      when: () => offers.install,
      run: () => offers.acceptInstall(),
    },
    {
      id: 'app.update',
      title: 'Update Coppice',
      when: () => offers.update && (offers.consent === 'unasked' || offers.consent === 'later'),
      run: () => offers.acceptUpdate(),
    },
  ],
  slots: [
    {
      slot: 'topBar',
      order: 10,
      when: () => offers.install,
      component: () => import('./InstallButton.svelte'),
    },
    {
      slot: 'banner',
      when: () => offers.update && offers.consent !== 'later',
      component: () => import('./UpdateBanner.svelte'),
    },
  ],
  settings: [{ title: 'App', order: 90, component: () => import('./AppSettings.svelte') }],
  async start(app) {
    takeLaunches(app);
    // A development server has no service worker, and a page without https may have none.
    offers.offline = !dev && 'serviceWorker' in navigator;
    if (!offers.offline) return;
    holdUpdatesDuringImports(app);
    const { workOffline } = await import('$lib/platform/updates');
    // The app works without it, so a refusal is told in the settings and not in an alert.
    await workOffline((apply) => (offers.update = apply)).catch(() => (offers.offline = false));
  },
} satisfies Feature;
