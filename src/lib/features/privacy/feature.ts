import { inSession, type Feature } from '$lib/state/feature';
import { onChange } from '$lib/storage/changes';
import { allRules, offerSweep, selectedText, SWEPT } from './actions';

export default {
  commands: [
    {
      id: 'privacy.removed',
      title: 'Show what was removed',
      ...inSession((session, app) => app.dialogs.open('removed', { session })),
    },
    {
      id: 'privacy.redact',
      title: 'Redact text everywhere…',
      group: 'Privacy',
      keys: ['Shift+R'],
      when: ({ library }) => library.sessions.length,
      run: ({ dialogs }) => dialogs.open('redact-text', { selection: selectedText() }),
    },
    {
      id: 'privacy.rules',
      title: 'Redact the library again…',
      when: ({ library }) => library.sessions.length,
      run: (app) => offerSweep(app, 'Redact the library again', allRules(app)),
    },
  ],
  dialogs: [
    { id: 'removed', component: () => import('./Removed.svelte') },
    { id: 'redact-text', component: () => import('./RedactText.svelte') },
    { id: 'sweep', component: () => import('./SweepDialog.svelte') },
  ],
  slots: [
    { slot: 'sessionFacts', order: 5, component: () => import('./RemovedButton.svelte') },
    {
      slot: 'overlay',
      when: ({ library }) => library.sessions.length,
      component: () => import('./SelectionButton.svelte'),
    },
    {
      slot: 'banner',
      when: ({ library }) => library.sessions.length,
      component: () => import('./NewRules.svelte'),
    },
  ],
  settings: [{ title: 'Privacy', order: 30, component: () => import('./PrivacySettings.svelte') }],
  start({ annotations }) {
    // An undo step holds a note's earlier text, and would write it back.
    onChange(({ ids }) => ids?.includes(SWEPT) && annotations.forget());
  },
} satisfies Feature;
