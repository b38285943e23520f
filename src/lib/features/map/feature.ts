import { inSession, type Feature } from '$lib/state/feature';

export default {
  views: [{ id: 'map', title: 'Map', order: 10, component: () => import('./MapView.svelte') }],
  commands: [
    ...(['Svg', 'Png'] as const).map((type) => ({
      id: `map.export${type}`,
      title: `Export the Map as ${type.toUpperCase()}`,
      ...inSession(async (session, app) =>
        (await import('./export')).exportMap(session, app, type === 'Svg' ? 'svg' : 'png'),
      ),
    })),
    {
      id: 'map.minimap',
      title: 'Show or hide the minimap',
      ...inSession((_, { settings }) => settings.set('minimap', !settings.values.minimap)),
    },
  ],
  warmUp: async () => (await import('./elk-client')).warmUp(),
} satisfies Feature;
