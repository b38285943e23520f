import type { Feature } from '$lib/state/feature';

export default {
  commands: [
    {
      id: 'prices.edit',
      title: 'Set the prices of models…',
      when: ({ library }) => library.sessions.length,
      run: ({ dialogs }) => dialogs.open('prices', {}),
    },
  ],
  dialogs: [{ id: 'prices', component: () => import('./PricesDialog.svelte') }],
  slots: [{ slot: 'paneActions', order: 0, component: () => import('./NodeCost.svelte') }],
  settings: [{ title: 'Cost', order: 60, component: () => import('./CostSettings.svelte') }],
} satisfies Feature;
