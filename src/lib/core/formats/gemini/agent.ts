import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Gemini CLI',
  folder: '.gemini/tmp',
  logs: ['*/chats/*', '*/.project_root'],
  movedBy: 'GEMINI_CLI_HOME',
  resume: 'gemini --resume {id}',
};
