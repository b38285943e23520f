import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Antigravity',
  folder: '.gemini',
  logs: ['antigravity*/brain/*/.system_generated/logs/transcript*.jsonl'],
  pick: '.gemini/antigravity-cli/brain',
  note: 'The editor uses antigravity or antigravity-ide in place of antigravity-cli.',
  resume: 'agy --conversation {id}',
  resumeNote: 'Only for conversations that were begun in Antigravity’s CLI.',
};
