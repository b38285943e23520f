import { antigravity } from './antigravity';
import { claudeCode } from './claude-code';
import { claudeStream } from './claude-stream';
import { codex } from './codex';
import { codexExec } from './codex-exec';
import { copilotCli } from './copilot-cli';
import { copilotVscode } from './copilot-vscode';
import { cursor } from './cursor';
import { entree } from './entree';
import type { Format } from './format';
import { gemini } from './gemini';
import { mindmap } from './mindmap';
import { opencode } from './opencode';
import { pi } from './pi';
import { share } from './share';
import { shipit } from './shipit';

export const FORMATS: Format[] = [
  share,
  claudeCode,
  claudeStream,
  codex,
  codexExec,
  pi,
  gemini,
  opencode,
  copilotVscode,
  copilotCli,
  cursor,
  antigravity,
  entree,
  shipit,
  mindmap,
];
