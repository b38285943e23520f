import type { ResumeMode } from '$lib/core/layer/draft';
import type { Command, Feature } from '$lib/state/feature';

const showBrief = (mode: ResumeMode): Pick<Command, 'group' | 'when' | 'run'> => ({
  group: 'Going back',
  when: ({ session }) => session?.selected && !session.selected.members,
  run: ({ session }) => session?.select(session.selected?.id, { tab: 'resume', mode }),
});

export default {
  commands: [
    {
      id: 'resume.continue',
      title: 'Continue from this node',
      keys: ['C'],
      ...showBrief('continue'),
    },
    { id: 'resume.fork', title: 'Fork at this node', keys: ['Shift+F'], ...showBrief('fork') },
  ],
  paneTabs: [
    { id: 'resume', title: 'Resume', order: 30, component: () => import('./Resume.svelte') },
  ],
} satisfies Feature;
