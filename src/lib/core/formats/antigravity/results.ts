import type { CallEvent, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { unnumbered } from '../content';
import { asNumber, asString, asText, type JsonObject } from '../json';

type Result = NewEvent<ResultEvent>;

const TIMES = /^(?:(?:Created|Completed) At: .*\n?)+\n*/;
const INDENT = /^\t{3,4}/gm;
/** The client says this before the output, which may hold anything. */
const EXIT =
  /^\s*(?:The command|Command) (?:completed successfully|(?:failed|exited) with (?:exit )?code:? (-?\d+))/;
const DENIED =
  /^[^\n]{0,200}(?:user (?:denied|rejected|did not approve)|permission denied for|denied by (?:the )?user)/i;
const FAILED = /^Encountered error in (?:step|tool) execution/;
const WHOLE_FILE =
  /\nShowing lines 1 to \d+\n.*\n([^]*)\nThe above content shows the entire, complete file contents/;

/** How a command ended, from the start of its result or of the message that it has finished. */
export function commandOutcome(
  said: string,
): Pick<Result, 'status' | 'text' | 'exitCode' | 'exitUnknown'> {
  const exit = EXIT.exec(said);
  const exitCode = exit ? asNumber(Number(exit[1] ?? 0)) : undefined;
  return {
    status: exitCode ? 'failed' : 'ok',
    text: said.replace(INDENT, '').trim(),
    exitCode,
    exitUnknown: exit ? undefined : true,
  };
}

export function resultOf(step: JsonObject, call: NewEvent<CallEvent>): Result {
  const text = (asString(step.content) ?? asText(step.error)).replace(TIMES, '');
  const result: Result = { kind: 'result', callId: call.callId, status: 'ok', text };
  if (step.status === 'ERROR' || step.type === 'ERROR_MESSAGE')
    return { ...result, status: DENIED.test(text) ? 'denied' : 'error' };
  if (step.status === 'CANCELED') return { ...result, status: 'cancelled' };
  // A timer has done its work once it is set, though its step runs on.
  if (step.status === 'RUNNING')
    return call.tool === 'schedule' ? result : { ...result, running: true };
  if (step.status !== 'DONE') return { ...result, status: 'unknown' };
  if (FAILED.test(text)) return { ...result, status: DENIED.test(text) ? 'denied' : 'failed' };
  if (call.meaning === 'run') return { ...result, ...commandOutcome(text) };
  if (call.meaning === 'read') {
    const lines = WHOLE_FILE.exec(text)?.[1]?.split('\n');
    const whole = lines && !step.truncated_fields && unnumbered(lines, ':');
    if (whole) result.wholeFile = { path: call.subject, text: whole };
  }
  if (call.meaning === 'ask')
    result.answers = text
      .split(/^A\d+: /m)
      .slice(1)
      .map((one) => one.trim());
  return result;
}
