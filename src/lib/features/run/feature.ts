import type { Feature } from '$lib/state/feature';

export default {
  views: [{ id: 'run', title: 'Run', order: 30, component: () => import('./Run.svelte') }],
  commands: [
    {
      id: 'run.detail',
      title: 'Show or hide arguments and output in Run',
      group: 'Run',
      keys: ['V'],
      when: (app) => app.view === 'run',
      run: ({ settings }) => settings.set('runDetail', !settings.values.runDetail),
    },
  ],
  slots: [
    {
      slot: 'viewToolbar',
      order: 20,
      when: (app) => app.view === 'run',
      component: () => import('./DetailSwitch.svelte'),
    },
  ],
} satisfies Feature;
