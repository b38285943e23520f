import type { Feature } from '$lib/state/feature';

export default {
  paneTabs: [
    {
      id: 'transcript',
      title: 'Read',
      order: 10,
      component: () => import('./Transcript.svelte'),
    },
    {
      id: 'changes',
      title: 'Files',
      order: 20,
      when: (_, session) => session.summary.stats.toolCalls,
      component: () => import('./Changes.svelte'),
    },
  ],
} satisfies Feature;
