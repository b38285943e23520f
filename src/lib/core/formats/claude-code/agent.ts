import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Claude Code',
  folder: '.claude/projects',
  logs: ['*.jsonl', '*.meta.json', '*/custom-title.json', '*/tool-results/*.txt'],
  movedBy: 'CLAUDE_CONFIG_DIR',
  resume: 'claude --resume {id}',
  fork: 'claude --resume {id} --fork-session',
};
