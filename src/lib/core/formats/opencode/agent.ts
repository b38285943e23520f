import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'OpenCode',
  folder: '.local/share/opencode',
  logs: {
    export: 'opencode session export SESSION',
    note: 'Its database holds sign-in secrets, so this takes one session, whose id goes in place of SESSION. With OpenCode 1, leave out the word “session”. If the command is not found, write .opencode/bin/opencode.',
  },
  movedBy: 'XDG_DATA_HOME',
  resume: 'opencode --session {id}',
};
