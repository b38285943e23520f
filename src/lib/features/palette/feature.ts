import { eager, type Feature } from '$lib/state/feature';
import Palette from './Palette.svelte';
import { SOURCES } from './sources';

export default {
  commands: [
    {
      id: 'palette.open',
      title: 'Search, go to a node or run a command',
      group: 'Getting around',
      keys: ['Mod+K'],
      everywhere: true,
      run: (app) => app.dialogs.open('palette'),
    },
  ],
  // In the first load, so that keys typed right after Ctrl+K find its field.
  dialogs: [{ id: 'palette', component: eager(Palette) }],
  palette: SOURCES,
} satisfies Feature;
