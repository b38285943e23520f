import type { Image, NoteKind } from '../model/events';
import type { InputKind } from '../model/kinds';
import { formatBytes, formatCount } from '../text/format';
import type { SaidEvent } from './transcript';

const INPUTS: Record<InputKind, string> = {
  typed: 'Prompt',
  queued: 'Prompt, sent while the agent worked',
  command: 'Command',
  local: 'Command',
  shell: 'Shell command',
  plan: 'Approved plan',
};

export const NOTE_TITLES: Record<NoteKind, string> = {
  interrupt: 'Interrupted',
  error: 'Error',
  summary: 'Summary of earlier work',
  'branch-summary': 'Summary of the branch left',
  report: 'Report',
  'command-output': 'Output',
  observation: 'Observed',
  decision: 'Decision',
  approval: 'Approval required',
  connection: 'Connection needed',
  artifact: 'Artifact',
  'pull-request': 'Pull request',
  interjection: 'You, while the agent worked',
  info: 'Note',
  unknown: 'Unknown record',
};

/** What a message is. The agent's replies and a topic's text need no title. */
export function titleOf(event: SaidEvent): string | undefined {
  if (event.kind === 'prompt') return INPUTS[event.input];
  if (event.kind === 'note') return NOTE_TITLES[event.note];
  if (event.kind === 'thinking') return 'Thinking';
  if (event.kind === 'result') return 'Result of a call that is not in the log';
  if (event.kind !== 'compaction') return undefined;
  const from = event.tokensBefore ? ` from ${formatCount(event.tokensBefore)} tokens` : '';
  return `Context compacted${from}`;
}

/** Output keeps its columns and colours; all else is prose. */
export const isOutput = (event: SaidEvent): boolean =>
  event.kind === 'result' ||
  (event.kind === 'prompt' && event.input === 'shell') ||
  (event.kind === 'note' && ['command-output', 'unknown', 'error'].includes(event.note));

export const describeImage = ({ mediaType, bytes }: Image): string =>
  `Image not kept: ${mediaType}, ${formatBytes(bytes)}`;
