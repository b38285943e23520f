import { shorten } from '$lib/core/text/shorten';
import type { App } from '$lib/state/app.svelte';
import { eager, inSession, type Feature } from '$lib/state/feature';
import { searchFor } from '$lib/state/found.svelte';
import FindBar from './FindBar.svelte';
import { finder } from './finder.svelte';

const group = 'Search';
const hasSessions = ({ library }: App): number => library.sessions.length;
const isFinding = ({ session }: App): unknown => session && finder.opened;

export default {
  pages: [
    {
      id: 'search',
      title: 'Search',
      order: 5,
      nav: hasSessions,
      component: () => import('./SearchPage.svelte'),
    },
  ],
  // In the first load, so that keys typed right after Ctrl+F find its field.
  slots: [{ slot: 'banner', order: 99, component: eager(FindBar) }],
  commands: [
    {
      id: 'search.all',
      title: 'Search all sessions',
      group,
      keys: ['Mod+Shift+F'],
      everywhere: true,
      when: hasSessions,
      run: ({ dialogs, router }) => {
        dialogs.close();
        router.go({ page: 'search' });
      },
    },
    {
      id: 'search.find',
      title: 'Find in this session',
      group,
      keys: ['Mod+F'],
      everywhere: true,
      ...inSession((_, app) => finder.open(app)),
    },
    {
      id: 'search.next',
      title: 'Next hit',
      group,
      keys: ['Mod+G', 'F3'],
      everywhere: true,
      when: isFinding,
      run: (app) => finder.step(app, 1),
    },
    {
      id: 'search.previous',
      title: 'Previous hit',
      group,
      keys: ['Mod+Shift+G', 'Shift+F3'],
      everywhere: true,
      when: isFinding,
      run: (app) => finder.step(app, -1),
    },
  ],
  palette: [
    {
      title: 'Search',
      order: 90,
      items: (query, app) =>
        query && hasSessions(app)
          ? [
              {
                title: `Search all sessions for “${shorten(query, 60)}”`,
                score: /(?:^|\s)(?:file|tool|agent|project|after|before|is):/.test(query) ? 1.5 : 0,
                run: () => searchFor(app, query),
              },
            ]
          : [],
    },
  ],
} satisfies Feature;
