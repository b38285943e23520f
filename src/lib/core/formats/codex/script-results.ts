import { asNumber, asObject, asObjects, asText, parseJson, toText } from '../json';
import { finished, readOutput, type Outcome } from './output';
import type { Script, ScriptCall } from './script';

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
  const { output, exit_code, exitCode, exit, session_id, wall_time_seconds } = asObject(value);
  const code = asNumber(exit_code ?? exitCode ?? exit);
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

/** The line in which a script prints a command's `exit_code` or `session_id` in words of its own. */
const statusLine = (words: string): RegExp =>
  new RegExp(`^[^\\n]{0,60}?(?:${words})\\W{1,3}?(-?\\d+|undefined|null)\\W{0,4}$`, 'gim');
const EXIT_LINE = statusLine('exit(?:[ _]?code)?');
const SESSION_LINE = statusLine('session(?:[ _]?id)?');

/** The one such line among some pieces. It opens or closes its piece, unlike most that a command prints. */
function statusIn(pieces: string[], pattern: RegExp): string | undefined {
  const found = pieces.flatMap((piece) => {
    const lines = piece.trim().split('\n');
    const edges = lines.length > 3 ? [lines[0], lines[1], lines.at(-1)] : lines;
    return [...edges.join('\n').matchAll(pattern)].map((match) => match[1]);
  });
  return found.length === 1 ? found[0] : undefined;
}

/** Codex waits this long for a command, by default and at most, before it answers without its end. */
const [USUAL_WAIT, LONGEST_WAIT] = [10_000, 30_000];
/** Wall times are rounded. */
const MARGIN = 200;

/** What the pieces that a script printed for one command tell, where none is the command's whole value. */
function outcomeIn(
  pieces: string[],
  { tool, input }: ScriptCall,
  { fields }: Script,
  took = Infinity,
): Outcome {
  const text = pieces.join('\n');
  const code = fields.has('exit_code') ? statusIn(pieces, EXIT_LINE) : undefined;
  const exitCode = asNumber(Number(code));
  if (exitCode !== undefined) return finished(text, exitCode, undefined);
  const session = fields.has('session_id') ? statusIn(pieces, SESSION_LINE) : undefined;
  if (Number(session)) return { status: 'ok', text, process: session };
  const waits = Math.min(
    asNumber(input.yield_time_ms) ?? (tool === 'write_stdin' ? 0 : USUAL_WAIT),
    LONGEST_WAIT,
  );
  const exited = fields.has('output') && !code && took + MARGIN < waits;
  return { status: 'ok', text, exitUnknown: true, exited: exited || undefined };
}

/**
 * Gives each of a script's calls what the script printed for it. The log does not say which piece
 * belongs to which call, so they pair only where each call has the same number of pieces.
 * `took` is the whole script's time in milliseconds, if the log gives it.
 */
export function outcomesOf(script: Script, printed: string[], took?: number): Outcome[] {
  const { calls, printsInOrder, pollsToEnd } = script;
  const unknown = (): Outcome => ({ status: 'ok', text: '', exitUnknown: true });
  if (!calls.every(Boolean) || (!printsInOrder && calls.length > 1)) return calls.map(unknown);
  const receipts = printed.flatMap(receiptsIn);
  const last = receipts.at(-1);
  if (pollsToEnd && last) {
    const text = receipts.map((one) => one.text.replace(/^Exit code -?\d+\n/, '')).join('');
    return [{ ...finished(text, last.exitCode, undefined), process: last.process }];
  }
  // Only commands return such a value, so a patch or a plan between them takes none.
  const isCommand = calls.map((call) => RETURNS_RECEIPT.test(call?.tool ?? ''));
  if (receipts.length && receipts.length === isCommand.filter(Boolean).length)
    return isCommand.map((takes) => (takes && receipts.shift()) || unknown());
  // A patch or a plan often prints nothing.
  const speaks = printed.length === calls.length ? calls.map(() => true) : isCommand;
  const each = printed.length / speaks.filter(Boolean).length;
  if (
    !Number.isInteger(each) ||
    (calls.length > 1 && (!each || (each > 1 && isCommand.includes(false))))
  )
    return calls.map(unknown);
  let taken = 0;
  return calls.map((call, index) => {
    if (!call || !speaks[index]) return unknown();
    const pieces = printed.slice(taken, (taken += each));
    const [only, other] = pieces.flatMap(receiptsIn);
    return only && !other ? only : outcomeIn(pieces, call, script, took);
  });
}
