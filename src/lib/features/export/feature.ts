import { ROOT_ID } from '$lib/core/model/tree';
import type { App } from '$lib/state/app.svelte';
import type { Command, Feature } from '$lib/state/feature';
import { sessionClient } from '$lib/state/workspace.svelte';

const opens = (
  id: string,
  title: string,
  when: (app: App) => unknown,
  props: (app: App) => object,
): Command => ({
  id: `export.${id}`,
  title,
  when: (app) => app.session && !app.session.preview && when(app),
  run: (app) => app.dialogs.open('export', { session: app.session, ...props(app) }),
});

const always = (): boolean => true;

export default {
  commands: [
    opens('outline', 'Copy Outline as a text tree…', always, () => ({ kind: 'outline' })),
    opens('run', 'Copy Run as a text tree…', always, () => ({ kind: 'run' })),
    opens(
      'node',
      'Export this node as Markdown…',
      ({ session }) => session?.selected && !session.selected.members,
      ({ session }) => ({ kind: 'markdown', node: session?.selected?.id }),
    ),
    opens('session', 'Export the session as Markdown…', always, () => ({
      kind: 'markdown',
      node: ROOT_ID,
    })),
    {
      id: 'export.recap',
      title: 'Copy the summary as Markdown',
      when: ({ session }) => session && !session.preview,
      async run(app) {
        const id = app.session?.id ?? '';
        await app.copy(
          sessionClient().then((client) => client.sessionWorker().exits.recap(id, {})),
          'the summary',
        );
      },
    },
    opens(
      'entree',
      'Export as an Entree tree…',
      ({ session }) => ['entree', 'own-tree'].includes(session?.summary.format ?? ''),
      () => ({ kind: 'entree' }),
    ),
  ],
  dialogs: [{ id: 'export', component: () => import('./ExportDialog.svelte') }],
} satisfies Feature;
