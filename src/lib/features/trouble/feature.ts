import { beforeTrouble, nextTrouble } from '$lib/core/view/trouble';
import type { Command, Feature } from '$lib/state/feature';

const goToTrouble = (by: 1 | -1): Pick<Command, 'group' | 'when' | 'run'> => ({
  group: 'Going back',
  when: ({ session }) => session?.loggedNodes[0]?.trouble,
  run: ({ session }) => {
    const node = session && nextTrouble(session.loggedNodes, session.selected?.id, by);
    if (node) session.goTo(node.id);
  },
});

export default {
  commands: [
    { id: 'trouble.next', title: 'Go to the next trouble', keys: ['T'], ...goToTrouble(1) },
    {
      id: 'trouble.previous',
      title: 'Go to the previous trouble',
      keys: ['Shift+T'],
      ...goToTrouble(-1),
    },
    {
      id: 'trouble.fork',
      title: 'Fork before this trouble',
      group: 'Going back',
      keys: ['B'],
      when: ({ session }) => session?.selected?.trouble,
      run: ({ session }) => {
        const node = session && beforeTrouble(session.loggedNodes, session.selected?.id);
        if (node) session.goTo(node.id, { tab: 'resume', mode: 'fork' });
      },
    },
  ],
} satisfies Feature;
