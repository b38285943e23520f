import type { LoadEvents, Session } from '../../src/lib/core/model/session';
import type { Target } from '../../src/lib/core/session-files/agents';
import { makeSessionFile } from '../../src/lib/core/session-files/session-file';
import { Redactor } from '../../src/lib/core/redact/redactor';
import type { BriefRequest } from '../../src/lib/core/resume/request';

export const requestAt = (node: string, more: Partial<BriefRequest> = {}): BriefRequest => ({
  node,
  mode: 'continue',
  size: 'standard',
  language: 'auto',
  ...more,
});

export const fileAt = (
  { session, load }: { session: Session; load: LoadEvents },
  node: string,
  target: Target,
  more: Partial<BriefRequest> = {},
  words: string[] = [],
) => makeSessionFile(session, load, requestAt(node, more), target, new Redactor({ words }));
