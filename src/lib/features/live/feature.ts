import type { App } from '$lib/state/app.svelte';
import type { Feature } from '$lib/state/feature';
import { folders } from './folders.svelte';

const isGrowable = ({ session }: App): boolean => !!session && folders.isFollowing;

export default {
  commands: [
    { id: 'live.connect', title: 'Follow a folder', run: ({ dialogs }) => dialogs.open('folders') },
    {
      id: 'live.reconnect',
      title: 'Reconnect the folders',
      when: () => folders.stopped.length,
      run: () => folders.reconnect(),
    },
    {
      id: 'live.follow',
      title: 'Keep the newest turn in view',
      group: 'Getting around',
      keys: ['L'],
      when: isGrowable,
      run: ({ settings }) => settings.set('follow', !settings.values.follow),
    },
  ],
  dialogs: [{ id: 'folders', component: () => import('./FoldersDialog.svelte') }],
  settings: [{ title: 'Live', order: 30, component: () => import('./LiveSettings.svelte') }],
  slots: [
    {
      slot: 'topBar',
      order: 20,
      when: () => folders.all.length,
      component: () => import('./LiveButton.svelte'),
    },
    {
      slot: 'viewToolbar',
      order: 10,
      when: isGrowable,
      component: () => import('./Follow.svelte'),
    },
  ],
  start: (app) => (app.storageProblem ? undefined : folders.start(app)),
} satisfies Feature;
