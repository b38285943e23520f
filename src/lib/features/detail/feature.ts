import { inSession, type Feature } from '$lib/state/feature';

export default {
  commands: [
    {
      id: 'reader.repliesOnly',
      title: 'Read the replies only, or everything',
      group: 'View',
      keys: ['Shift+V'],
      ...inSession((_, { settings }) => settings.set('repliesOnly', !settings.values.repliesOnly)),
    },
  ],
  paneTabs: [
    {
      id: 'transcript',
      title: 'Read',
      order: 10,
      tools: () => import('./RepliesOnly.svelte'),
      component: () => import('./ReadTab.svelte'),
    },
  ],
} satisfies Feature;
