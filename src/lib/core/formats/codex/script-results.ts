import { asNumber, asObject, asObjects, asText, parseJson, toText } from '../json';
import { finished, readOutput, type Outcome } from './output';
import type { Script } from './script';

const HEADER = /^Script (?:completed|failed|running|terminated)[^]{0,200}?\nOutput:\n?/;
const RETURNS_RECEIPT = /^(?:exec_command|write_stdin|shell(?:_command)?)$/;
const DEEPEST = 3;

/** What a script printed, one piece for each `text(…)`. */
export function printedBy(output: unknown): string[] {
  const blocks =
    typeof output === 'string' ? [output] : asObjects(output).map(({ text }) => asText(text));
  const [first = '', ...rest] = blocks;
  const opening = first.replace(HEADER, '');
  return opening ? [opening, ...rest] : rest;
}

/** The values that commands return, alone or inside a list or object that the script printed. */
function receiptsAmong(value: unknown, depth = 0): Outcome[] {
  const { output, exit_code, session_id, wall_time_seconds } = asObject(value);
  const code = asNumber(exit_code);
  const process = code === undefined && session_id ? toText(session_id) : undefined;
  if (typeof output === 'string' && (code !== undefined || process))
    return [{ ...finished(output, code, asNumber(wall_time_seconds)), process }];
  // The fields of an object may stand in any order, so it can hold only one.
  const inner = depth < DEEPEST && typeof value === 'object' ? Object.values(value ?? {}) : [];
  const found = inner.map((one) => receiptsAmong(one, depth + 1)).filter(({ length }) => length);
  return Array.isArray(value) || found.length === 1 ? found.flat() : [];
}

const receiptsIn = (text: string): Outcome[] =>
  /^(?:Chunk ID|Exit code): /.test(text)
    ? [readOutput(text)]
    : receiptsAmong(/^[[{]/.test(text) ? parseJson(text) : undefined);

/**
 * Gives each of a script's calls what the script printed for it. The log does not say which piece
 * belongs to which call, so they pair only where there are as many of one as of the other.
 */
export function outcomesOf({ calls, printsInOrder }: Script, printed: string[]): Outcome[] {
  const unknown = (text = ''): Outcome => ({ status: 'ok', text, exitUnknown: true });
  if (!calls.every(Boolean) || (!printsInOrder && calls.length > 1))
    return calls.map(() => unknown());
  const receipts = printed.flatMap(receiptsIn);
  // Only commands return such a value, so a patch or a plan between them takes none.
  const isCommand = calls.map((call) => RETURNS_RECEIPT.test(call?.tool ?? ''));
  if (receipts.length && receipts.length === isCommand.filter(Boolean).length)
    return isCommand.map((takes) => (takes && receipts.shift()) || unknown());
  const pieces = calls.length === 1 ? [printed.join('\n')] : printed;
  return calls.map((_, index) => {
    const text = pieces.length === calls.length ? pieces[index] : '';
    const [only, other] = receiptsIn(text ?? '');
    return only && !other ? only : unknown(text);
  });
}
