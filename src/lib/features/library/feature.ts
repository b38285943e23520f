import type { Feature } from '$lib/state/feature';
import { onChange } from '$lib/storage/changes';

const loadPage = (): Promise<typeof import('./LibraryPage.svelte')> =>
  import('./LibraryPage.svelte');

// The home page's code is fetched while the sessions are read, not after.
if (/^#?\/?(?:library)?$/.test(globalThis.location?.hash ?? '-')) loadPage().catch(() => undefined);

export default {
  pages: [{ id: 'library', title: 'Library', order: 0, nav: true, component: loadPage }],
  start() {
    // Not before there is something to keep: Firefox shows a prompt.
    const stop = onChange(({ kind }) => {
      if (kind !== 'sessions') return;
      stop();
      void navigator.storage.persist();
    });
  },
} satisfies Feature;
