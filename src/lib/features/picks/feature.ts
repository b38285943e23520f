import type { Feature } from '$lib/state/feature';

export default {
  pages: [
    {
      id: 'picks',
      title: 'Picks',
      order: 20,
      nav: ({ library }) => library.marks.some(({ star, picks }) => star || picks),
      component: () => import('./Picks.svelte'),
    },
  ],
} satisfies Feature;
