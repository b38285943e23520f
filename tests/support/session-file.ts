import type { Target } from '../../src/lib/core/session-files/agents';
import { EXITS } from '../../src/lib/core/exits/registry';
import type { BriefRequest } from '../../src/lib/core/resume/request';
import { outgoingOf, type Read } from './outgoing';

export const requestAt = (node: string, more: Partial<BriefRequest> = {}): BriefRequest => ({
  node,
  mode: 'continue',
  size: 'standard',
  language: 'auto',
  ...more,
});

export const fileAt = async (
  read: Read,
  node: string,
  target: Target,
  more: Partial<BriefRequest> = {},
  words: string[] = [],
) =>
  EXITS.sessionFile.make(await outgoingOf(read, 'agent', { words }), {
    ...requestAt(node, more),
    target,
  });
