import type { CallEvent, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { asArray, asNumber, asObject, asObjects, asText, parseJson } from '../json';
import type { JsonObject } from '../json';
import { inputOf } from '../tools';

type Result = NewEvent<ResultEvent>;

const [DENIED, SKIPPED] = [0, 5];
/** Built-in tools have no error flag. They say so in the first words of their output. */
const FAILED =
  /^\s*(?:ERROR(?: while calling tool)?:|String replacement failed|Applying patch failed|Failed to |File already exists|Input and output are identical)/;
const REFUSED = /^The user (?:chose to skip|cancelled|canceled|denied) the tool call/;
const EXIT_CODE = /(?:^|\n)Command exited with code (-?\d+)\s*$/;
const IN_BACKGROUND = /^Command is running in terminal with ID=/;

function answersIn(text: string, call: NewEvent<CallEvent>): string[] {
  const answers = asObject(inputOf(text).answers);
  const asked = parseJson(call.args.find(({ name }) => name === 'questions')?.value ?? '');
  return asObjects(asked).map(({ header }) => {
    const { selected, freeText } = asObject(answers[asText(header)]);
    return [...asArray(selected), freeText].map(asText).filter(Boolean).join(', ');
  });
}

/** From the call's part of the display, and what the model was told, where the log has either. */
export function resultOf(call: NewEvent<CallEvent>, shown: JsonObject = {}, told?: string): Result {
  const details = asObject(shown.resultDetails);
  const {
    terminalCommandOutput,
    terminalCommandState,
    result: report,
    output,
  } = asObject(shown.toolSpecificData);
  const text =
    told ??
    (asText(asObject(terminalCommandOutput).text ?? report ?? output) ||
      asObjects(details.output)
        .flatMap(({ isText, value }) => (isText ? asText(value) : []))
        .join('\n'));
  const result: Result = { kind: 'result', callId: call.callId, status: 'ok', text };
  const confirmed = asObject(shown.isConfirmed).type;
  if (
    shown.isConfirmed === false ||
    confirmed === DENIED ||
    confirmed === SKIPPED ||
    REFUSED.test(text)
  )
    return { ...result, status: 'denied' };
  if (call.meaning === 'run') {
    const exitCode = asNumber(
      asObject(terminalCommandState).exitCode ?? Number(EXIT_CODE.exec(text)?.[1]),
    );
    if (exitCode !== undefined) return { ...result, status: exitCode ? 'failed' : 'ok', exitCode };
    if (IN_BACKGROUND.test(text)) return { ...result, running: true };
    result.exitUnknown = true;
  }
  if (details.isError === true) return { ...result, status: 'error' };
  if (told === undefined && !text) return { ...result, status: 'unknown' };
  if (call.meaning !== 'run' && FAILED.test(text)) return { ...result, status: 'failed' };
  return call.meaning === 'ask' ? { ...result, answers: answersIn(text, call) } : result;
}
