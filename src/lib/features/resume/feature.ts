import type { ResumeMode } from '$lib/core/annotations/editor';
import { drafts } from '$lib/state/drafts';
import { inSession, type Command, type Feature } from '$lib/state/feature';

const showBrief = (mode: ResumeMode): Pick<Command, 'group' | 'when' | 'run'> => ({
  group: 'Going back',
  when: ({ session }) => session?.selected && !session.selected.members,
  run: ({ session }) => session?.select(session.selected?.id, { tab: 'resume', mode }),
});

export default {
  start: (app) =>
    drafts.recover(['resume'], async (place, textFor) =>
      (await import('./drafts')).saveDraft(app, place, textFor),
    ),
  commands: [
    {
      id: 'resume.continue',
      title: 'Continue from this node',
      keys: ['C'],
      ...showBrief('continue'),
    },
    { id: 'resume.fork', title: 'Fork at this node', keys: ['Shift+F'], ...showBrief('fork') },
    {
      id: 'decisions.list',
      title: 'List the decisions',
      group: 'Going back',
      keys: ['Shift+Q'],
      ...inSession((session, app) => app.dialogs.open('decisions', { session })),
    },
  ],
  dialogs: [{ id: 'decisions', component: () => import('./DecisionList.svelte') }],
  paneTabs: [
    {
      id: 'decision',
      title: 'Options',
      order: 45,
      leads: true,
      when: ({ kind }) => kind === 'decision' || kind === 'option',
      component: () => import('./Decision.svelte'),
    },
    { id: 'resume', title: 'Resume', order: 30, component: () => import('./Resume.svelte') },
  ],
} satisfies Feature;
