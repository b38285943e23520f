import { asNumber, asObject, asObjects, asText, parseJson, toText } from '../json';
import { finished, readOutput, type Outcome } from './output';
import type { ScriptCall } from './script';

const HEADER = /^Script (?:completed|failed|running|terminated)[^]{0,200}?\nOutput:\n?/;

/** What a script printed, one piece for each `text(…)`. */
export function printedBy(output: unknown): string[] {
  const blocks =
    typeof output === 'string' ? [output] : asObjects(output).map(({ text }) => asText(text));
  const [first = '', ...rest] = blocks;
  const opening = first.replace(HEADER, '');
  return opening ? [opening, ...rest] : rest;
}

/** The value that a command returns, where the script printed all of it. */
function receiptIn(text: string): Outcome | undefined {
  if (/^(?:Chunk ID|Exit code): /.test(text)) return readOutput(text);
  const { output, exit_code, session_id, wall_time_seconds } = asObject(
    text.startsWith('{') ? parseJson(text) : undefined,
  );
  const code = asNumber(exit_code);
  const process = code === undefined && session_id ? toText(session_id) : undefined;
  if (typeof output !== 'string' || (code === undefined && !process)) return undefined;
  return { ...finished(output, code, asNumber(wall_time_seconds)), process };
}

/**
 * Gives each of a script's calls what the script printed for it. The log does not say which piece
 * belongs to which call, so they pair only where there are as many of one as of the other.
 */
export function outcomesOf(calls: (ScriptCall | undefined)[], printed: string[]): Outcome[] {
  const receipts = printed.flatMap((text) => receiptIn(text) ?? []);
  const canPair = calls.every(Boolean);
  if (canPair && receipts.length === calls.length) return receipts;
  const pieces = calls.length === 1 ? [printed.join('\n')] : printed;
  return calls.map((_, index) => {
    const text = canPair && pieces.length === calls.length ? (pieces[index] ?? '') : '';
    return receiptIn(text) ?? { status: 'ok', text, exitUnknown: true };
  });
}
