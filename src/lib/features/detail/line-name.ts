import type { TreeNode } from '$lib/core/model/tree';

const BRANCHES = {
  abandoned: 'Abandoned branch',
  fork: 'Forked session',
  explored: 'Explored',
  'not-taken': 'Not taken',
};

export const nameOfLine = ({ kind, aside = 'abandoned' }: TreeNode): string =>
  kind === 'subagent' ? 'Subagent' : BRANCHES[aside];
