import { eager, inSession, type Feature } from '$lib/state/feature';
import Printer from './Printer.svelte';
import { printNow } from './press';

export default {
  slots: [
    // In the first load, so that no session is ever printed straight from the screen, unmasked.
    { slot: 'overlay', component: eager(Printer) },
  ],
  commands: [
    {
      id: 'session.print',
      title: 'Print',
      group: 'View',
      keys: ['Mod+P'],
      everywhere: true,
      ...inSession(printNow),
    },
  ],
} satisfies Feature;
