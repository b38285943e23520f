import { inSession, type Feature } from '$lib/state/feature';
import type { App } from '$lib/state/app.svelte';

/** The selected decision, if it has options. */
function decisionOf({ session }: App): string | undefined {
  const node = session?.selected;
  if (node?.kind === 'option') return node.parent ?? undefined;
  return node && session.children.get(node.id)?.some(({ kind }) => kind === 'option')
    ? node.id
    : undefined;
}

export default {
  commands: [
    {
      id: 'model.labels',
      title: 'Improve labels',
      ...inSession((session, app) => app.dialogs.open('model-help', { session })),
      when: ({ session }) => session && !session.preview,
    },
    {
      id: 'model.removeLabels',
      title: 'Remove the model’s labels',
      ...inSession(async ({ id }, app) => {
        await app.annotations.edit(id, 'Remove the model’s labels', (editor) =>
          editor.removeModelLabels(),
        );
        const undo = app.annotations.undoerOfLast(id);
        app.toast('Removed the model’s labels', {
          action: { label: 'Undo', run: () => app.attempt(undo) },
        });
      }),
      when: ({ session }) => session?.marks.some(({ byModel }) => byModel && !byModel.consequences),
    },
    {
      id: 'model.options',
      title: 'Explain the options',
      when: (app) => !app.session?.preview && decisionOf(app),
      run: (app) =>
        app.dialogs.open('model-help', { session: app.session, decision: decisionOf(app) }),
    },
  ],
  dialogs: [{ id: 'model-help', component: () => import('./ModelHelp.svelte') }],
  slots: [
    {
      slot: 'paneActions',
      order: 5,
      when: decisionOf,
      component: () => import('./OptionsButton.svelte'),
    },
  ],
} satisfies Feature;
