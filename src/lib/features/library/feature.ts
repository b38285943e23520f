import type { Feature } from '$lib/state/feature';
import { onChange } from '$lib/storage/changes';
import { hasSessions } from '$lib/storage/sessions';
import { forgetPlace, storePlace } from './place';
import { isUnderSevenDayRule } from './safari';

const loadPage = (): Promise<typeof import('./LibraryPage.svelte')> =>
  import('./LibraryPage.svelte');

// The home page's code and prices are fetched while the sessions are read, not after.
if (/^#?\/?(?:library)?$/.test(globalThis.location?.hash ?? '-'))
  hasSessions()
    .then((has) => Promise.all(has ? [loadPage(), import('$lib/core/cost/table')] : []))
    .catch(() => undefined);

export default {
  pages: [
    { id: 'library', title: 'Library', order: 0, nav: true, component: loadPage },
    {
      id: 'picks',
      title: 'Picks',
      order: 20,
      nav: ({ library }) => library.marks.some(({ star, picks }) => star || picks),
      component: loadPage,
    },
  ],
  commands: [
    {
      id: 'library.unfinished',
      title: 'Show unfinished sessions',
      when: ({ library }) => library.sessions.length,
      run: ({ router }) => router.go({ page: 'library', params: { show: 'unfinished' } }),
    },
  ],
  slots: [
    {
      slot: 'banner',
      when: ({ library, settings }) =>
        library.sessions.length && !settings.values.knowsSafariRule && isUnderSevenDayRule(),
      component: () => import('./SafariNotice.svelte'),
    },
  ],
  start({ library }) {
    if (!library.sessions.length) forgetPlace();
    addEventListener('pagehide', storePlace);
    // Asks for persistent storage only once a session is stored, because Firefox shows a prompt for it.
    const stop = onChange(({ kind }) => {
      if (kind !== 'sessions') return;
      stop();
      // Some browsers have no `navigator.storage`.
      navigator.storage?.persist?.().catch(() => {});
    });
  },
} satisfies Feature;
