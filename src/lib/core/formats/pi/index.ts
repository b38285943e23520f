import { atHeaders } from '../boundaries';
import { agent } from './agent';
import type { Format } from '../format';
import { asObject, asString } from '../json';
import { PiReader } from './reader';

export const pi: Format = {
  id: 'pi',
  agent: agent.name,
  version: 4,
  recognises: (record) =>
    record.type === 'session'
      ? [record.id, record.timestamp, record.cwd].every((field) => typeof field === 'string')
      : record.type === 'message' &&
        'parentId' in record &&
        !!asString(asObject(record.message).role),
  open: (sink) => new PiReader(sink),
  boundaries: atHeaders(({ type, id }) => (type === 'session' ? id : undefined)),
};
