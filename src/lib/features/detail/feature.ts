import type { Feature } from '$lib/state/feature';

const CAN_CHANGE_FILES = new Set(['session', 'chapter', 'turn', 'work', 'subagent']);

export default {
  paneTabs: [
    {
      id: 'transcript',
      title: 'Transcript',
      order: 10,
      component: () => import('./Transcript.svelte'),
    },
    {
      id: 'changes',
      title: 'Changes',
      order: 20,
      when: (node, session) => CAN_CHANGE_FILES.has(node.kind) && session.summary.stats.toolCalls,
      component: () => import('./Changes.svelte'),
    },
  ],
} satisfies Feature;
