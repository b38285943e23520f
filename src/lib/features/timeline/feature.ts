import { inSession, type Feature } from '$lib/state/feature';

export default {
  slots: [
    {
      slot: 'viewToolbar',
      order: 90,
      when: ({ settings }) => settings.values.timeline,
      component: () => import('./Timeline.svelte'),
    },
  ],
  commands: [
    {
      id: 'timeline.toggle',
      title: 'Show or hide the timeline',
      ...inSession((_, { settings }) => settings.set('timeline', !settings.values.timeline)),
    },
  ],
} satisfies Feature;
