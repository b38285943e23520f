/** The agents that can open a session file. */
export const TARGETS = {
  'claude-code': 'Claude Code',
  pi: 'Pi',
  codex: 'Codex',
  opencode: 'OpenCode',
} as const;

export type Target = keyof typeof TARGETS;

/** What an agent says on opening a session file, where that could be taken for a fault. */
export const TARGET_NOTES: Partial<Record<Target, string>> = {
  pi: 'Pi will say that it cannot restore the model “coppice/history”, and go on with your default one.',
  opencode:
    'OpenCode 1 will say that the model “coppice/history” is not valid, and go on with your default one. It does not send your goal by itself, so type it there.',
};
