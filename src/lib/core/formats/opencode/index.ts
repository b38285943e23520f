import type { Format } from '../format';
import { agent } from './agent';
import { holdsSessions, sessionsIn } from './database';
import { isRecordFile, sessionsAmong } from './folder';
import { isExport, OpenCodeReader } from './reader';

export const opencode: Format = {
  id: 'opencode',
  agent: agent.name,
  version: 1,
  recognises: isExport,
  open: (sink) => new OpenCodeReader(sink),
  database: { recognises: holdsSessions, sessions: sessionsIn },
  recordFiles: { matches: isRecordFile, sessions: sessionsAmong },
};
