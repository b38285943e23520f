import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Cursor',
  folder: '.cursor/projects',
  logs: ['*/agent-transcripts/*.jsonl'],
  note: 'Cursor’s transcripts hold no results or tokens, so Coppice shows those as unknown.',
  resume: 'cursor-agent --resume {id}',
  resumeNote: 'Only for chats that were begun in Cursor’s CLI.',
};
