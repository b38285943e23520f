import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Copilot CLI',
  folder: '.copilot/session-state',
  logs: ['*.jsonl', '*/workspace.yaml'],
  movedBy: 'COPILOT_HOME',
  resume: 'copilot --resume {id}',
};
