import type { Format } from '../format';
import { asObject } from '../json';
import { agent } from './agent';
import { TranscriptReader } from './reader';

export const cursor: Format = {
  id: 'cursor',
  agent: agent.name,
  version: 1,
  recognises: (record) =>
    (record.role === 'user' || record.role === 'assistant') &&
    !('type' in record) &&
    Array.isArray(asObject(record.message).content),
  open: (sink, path) => new TranscriptReader(sink, path),
};
