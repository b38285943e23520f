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

/** Codex joins the pieces of a long output under this notice, and cuts out its middle. */
const TRUNCATED = /^Warning: truncated output .*\nTotal output lines: \d+\n+/;
const CUT_VALUE = /^\{\s*("chunk_id"[^]{0,300}?),\s*"output": ?"([^]*)"\s*\}\s*$/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** A cut through an escape leaves no JSON, so the output is unescaped by itself. */
function cutReceipts(value: string): Outcome[] {
  const [, head, escaped = ''] = CUT_VALUE.exec(value) ?? [];
  const output = escaped.replace(
    /\\(?:u([\da-f]{4})|(.))/g,
    (_, code?: string, char: string = '') =>
      code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[char] ?? char),
  );
  return head ? receiptsAmong({ ...asObject(parseJson(`{${head}}`)), output }) : [];
}

function receiptsIn(text: string): Outcome[] {
  if (/^(?:Chunk ID|Exit code): /.test(text)) return [readOutput(text)];
  if (!TRUNCATED.test(text)) return receiptsAmong(/^[[{]/.test(text) ? parseJson(text) : undefined);
  return text
    .replace(TRUNCATED, '')
    .split(/^(?=\{)/m)
    .flatMap(cutReceipts);
}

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

/**
 * How long Codex waits for a process before it answers without its end, in milliseconds. A poll that
 * types nothing waits five seconds at least.
 */
function waitOf({ tool, input }: ScriptCall): number {
  const isPoll = tool === 'write_stdin';
  const asked = asNumber(input.yield_time_ms) ?? (isPoll ? 0 : 10_000);
  return Math.min(Math.max(asked, isPoll && !input.chars ? 5000 : 0), 30_000);
}
/** Wall times are rounded to a tenth of a second. */
const MARGIN = 100;
/** A process id, in whatever words a script may print it. */
const SOME_ID = /^.{0,40}\b\d{3,6}\W{0,3}\n|\b\d{3,6}\W{0,3}$/;

/** What the pieces that a script printed for one command tell, where none is the command's whole value. */
function outcomeIn(
  pieces: string[],
  call: ScriptCall,
  { fields }: Script,
  took = Infinity,
): Outcome {
  // `const { output, ...rest }` prints the rest of the value as a piece of its own.
  const rest = pieces.find((piece) => piece.startsWith('{"chunk_id":'));
  const text = pieces.filter((piece) => piece !== rest).join('\n');
  const [whole] = rest ? receiptsAmong({ output: text, ...asObject(parseJson(rest)) }) : [];
  if (whole) return whole;
  const code = fields.has('exit_code') ? statusIn(pieces, EXIT_LINE) : undefined;
  const exitCode = asNumber(Number(code));
  if (exitCode !== undefined) return finished(text, exitCode, undefined);
  const session = fields.has('session_id') ? statusIn(pieces, SESSION_LINE) : undefined;
  if (Number(session)) {
    const isOnlyId = (piece: string): boolean =>
      !piece.trim().includes('\n') && !!statusIn([piece], SESSION_LINE);
    return {
      status: 'ok',
      text: pieces.filter((piece) => !isOnlyId(piece)).join('\n'),
      process: session,
    };
  }
  // The script would have printed the id of a process that still ran.
  const hasNoId = fields.has('session_id') && pieces.length === 1 && !SOME_ID.test(text.trim());
  const exited = fields.has('output') && !code && (hasNoId || took + MARGIN < waitOf(call));
  return { status: 'ok', text, exitUnknown: true, exited: exited || undefined };
}

/**
 * Gives each of a script's calls what the script printed for it. The log does not say which piece
 * belongs to which call, so they pair only where each call has the same number of pieces.
 * `took` is the whole script's time in milliseconds, if the log gives it.
 */
export function outcomesOf(script: Script, labelled: string[], took?: number): Outcome[] {
  const { calls, printsInOrder, pollsToEnd, labels } = script;
  const printed = labelled.map((piece) =>
    piece.replace(/^\n?([^\n]{1,60})(?:\n|$)/, (line, words: string) =>
      labels.has(words) ? '' : line,
    ),
  );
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
