import { inSession, type Feature } from '$lib/state/feature';

export default {
  views: [{ id: 'map', title: 'Map', order: 10, component: () => import('./MapView.svelte') }],
  commands: [
    {
      id: 'map.minimap',
      title: 'Show or hide the minimap',
      ...inSession((_, { settings }) => settings.set('minimap', !settings.values.minimap)),
    },
  ],
} satisfies Feature;
