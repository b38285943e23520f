import { atHeaders } from './boundaries';
import { boundaries as claudeBoundaries } from './claude-code/boundaries';
import { boundaries as codexBoundaries } from './codex/boundaries';
import { claudeCode } from './claude-code';
import { claudeStream } from './claude-stream';
import { codex } from './codex';
import { codexExec } from './codex-exec';
import { entree } from './entree';
import type { Format } from './format';
import { gemini } from './gemini';
import { mindmap } from './mindmap';
import { pi } from './pi';
import { share } from './share';
import { shipit } from './shipit';

export const FORMATS: Format[] = [
  share,
  { ...claudeCode, boundaries: claudeBoundaries },
  claudeStream,
  { ...codex, boundaries: codexBoundaries },
  {
    ...codexExec,
    boundaries: atHeaders(({ type, thread_id }) =>
      type === 'thread.started' ? thread_id : undefined,
    ),
  },
  { ...pi, boundaries: atHeaders(({ type, id }) => (type === 'session' ? id : undefined)) },
  {
    ...gemini,
    boundaries: atHeaders(({ projectHash, sessionId }) =>
      projectHash === undefined ? undefined : sessionId,
    ),
  },
  entree,
  shipit,
  mindmap,
];
