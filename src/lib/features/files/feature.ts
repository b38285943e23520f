import type { Feature } from '$lib/state/feature';

export default {
  paneTabs: [
    {
      id: 'changes',
      title: 'Files',
      order: 20,
      when: (_, session) => session.summary.stats.toolCalls,
      component: () => import('./FilesTab.svelte'),
    },
  ],
  slots: [{ slot: 'briefActions', component: () => import('./FilesMenu.svelte') }],
  dialogs: [{ id: 'get-code', component: () => import('./GetCode.svelte') }],
} satisfies Feature;
