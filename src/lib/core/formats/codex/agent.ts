import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Codex',
  folder: '.codex',
  logs: ['sessions/*', 'archived_sessions/*', 'session_index.jsonl'],
  movedBy: 'CODEX_HOME',
  resume: 'codex resume {id}',
  fork: 'codex fork {id}',
};
