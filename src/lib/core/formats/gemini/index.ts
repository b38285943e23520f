import { atHeaders } from '../boundaries';
import { agent } from './agent';
import type { Format } from '../format';
import { GeminiReader, isHeader } from './reader';

export const gemini: Format = {
  id: 'gemini',
  agent: agent.name,
  version: 2,
  // `logs.json` only lists what was typed, so it is known but gives no thread.
  recognises: (record) =>
    isHeader(record) || ('messageId' in record && 'sessionId' in record && record.type === 'user'),
  open: (sink, path) => new GeminiReader(sink, path),
  folderFile: { name: '.project_root', logsIn: 'chats', read: (text) => text.trim() },
  boundaries: atHeaders((record) => (isHeader(record) ? record.sessionId : undefined)),
};
