import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Pi',
  folder: '.pi/agent/sessions',
  logs: ['*.jsonl'],
  movedBy: 'PI_CODING_AGENT_DIR',
  resume: 'pi --session {id}',
  fork: 'pi --fork {id}',
};
