import { atHeaders } from '../boundaries';
import type { Format } from '../format';
import { asString } from '../json';
import { agent } from './agent';
import { StepReader } from './reader';

export const antigravity: Format = {
  id: 'antigravity',
  agent: agent.name,
  version: 1,
  recognises: (record) => 'step_index' in record && !!asString(record.type) && 'source' in record,
  open: (sink, path) => new StepReader(sink, path),
  boundaries: atHeaders((step) =>
    step.step_index === 0 && step.type === 'USER_INPUT' ? step.created_at : undefined,
  ),
};
