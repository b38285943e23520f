import type { App } from '$lib/state/app.svelte';
import { inSession, type Feature } from '$lib/state/feature';
import type { OpenSession } from '$lib/state/session.svelte';

async function compare(session: OpenSession, { dialogs }: App): Promise<void> {
  const pick = (other?: string): Promise<string | undefined> =>
    dialogs.open<string>('compare-pick', { session, other });
  const a = session.selected ? session.loggedNode(session.selected).id : await pick();
  const b = a && (await pick(a));
  if (b) await dialogs.open('compare', { session, first: [a, b] });
}

export default {
  commands: [
    {
      id: 'node.compare',
      title: 'Compare with another node…',
      group: 'Going back',
      keys: ['Shift+C'],
      ...inSession(compare),
    },
  ],
  dialogs: [
    { id: 'compare-pick', component: () => import('./PickNode.svelte') },
    { id: 'compare', component: () => import('./Compare.svelte') },
  ],
} satisfies Feature;
