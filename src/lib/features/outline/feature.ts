import type { Feature } from '$lib/state/feature';

export default {
  views: [
    { id: 'outline', title: 'Outline', order: 20, component: () => import('./Outline.svelte') },
  ],
} satisfies Feature;
