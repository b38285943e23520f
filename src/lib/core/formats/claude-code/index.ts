import { boundaries } from './boundaries';
import { agent } from './agent';
import type { Format } from '../format';
import { COMPANIONS } from './companions';
import { SessionReader, TREE_RECORDS } from './reader';

export const claudeCode: Format = {
  id: 'claude-code',
  agent: agent.name,
  version: 4,
  recognises: (record) =>
    (TREE_RECORDS.has(record.type) &&
      !('messageId' in record) &&
      ('parentUuid' in record || 'sessionId' in record)) ||
    (record.type === 'summary' && 'leafUuid' in record) ||
    record.type === 'file-history-snapshot',
  open: (sink) => new SessionReader(sink),
  companions: COMPANIONS,
  boundaries,
};
