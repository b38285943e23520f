import type { Agent } from '../agent';

export const agent: Agent = {
  name: 'Copilot Chat',
  folder: '.config/Code/User/workspaceStorage',
  folderOn: {
    mac: 'Library/Application Support/Code/User/workspaceStorage',
    windows: 'AppData/Roaming/Code/User/workspaceStorage',
  },
  logs: ['*/chatSessions/*', '*/workspace.json'],
  note: 'For one chat, run “Chat: Export Chat…” in VS Code and drop the file. Chats of remote windows are kept on this computer too.',
};
