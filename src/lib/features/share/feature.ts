import { inSession, type Feature } from '$lib/state/feature';

export default {
  slots: [{ slot: 'sessionActions', order: 45, component: () => import('./ShareButton.svelte') }],
  dialogs: [{ id: 'share', component: () => import('./ShareDialog.svelte') }],
  commands: [
    {
      id: 'session.share',
      title: 'Share',
      group: 'View',
      ...inSession((session, app) => void app.dialogs.open('share', { session })),
    },
  ],
} satisfies Feature;
