import type { CallEvent, FileChange, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { textOf } from '../content';
import { asArray, asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../json';
import { hunksOf } from '../tools';

type Call = NewEvent<CallEvent>;

const DENIED =
  /^(?:Error: )?The user (?:rejected permission|declined|dismissed|has specified a rule)/;
const FEEDBACK = /with the following feedback: ([^]+)$/;
const ABORTED = /^(?:Error: )?Tool execution (?:aborted|(?:was )?interrupted)/;

export const errorText = (error: unknown): string =>
  asString(error) ??
  asString(asObject(asObject(error).data).message) ??
  asString(asObject(error).message) ??
  asText(asObject(error).name);

function failure(error: unknown): Pick<ResultEvent, 'status' | 'text' | 'feedback'> {
  const text = errorText(error);
  if (DENIED.test(text)) return { status: 'denied', text, feedback: FEEDBACK.exec(text)?.[1] };
  const isAborted = ABORTED.test(text) || asObject(error).type === 'aborted';
  return { status: isAborted ? 'cancelled' : 'error', text };
}

/** The call's own strings, with what OpenCode adds: a numbered diff, and whether the file was there. */
function changesOf(
  { changes = [], subject }: Call,
  metadata: JsonObject,
  text: string,
): FileChange[] | undefined {
  const [first, ...others] = changes;
  if (!first || changes.some(({ path }) => path !== subject)) return undefined;
  const existed =
    metadata.exists === true || /^(?:Updated|Wrote|Overwrote) file successfully: /.test(text);
  const patch = hunksOf(metadata.diff ?? asObjects(metadata.files)[0]?.patch);
  const original = asString(asObject(metadata.filediff).before);
  if (!existed && !patch && !original) return undefined;
  return [{ ...first, action: existed ? 'update' : first.action, patch, original }, ...others];
}

/** Undefined while the call has no outcome. */
export function resultOf(
  call: Call,
  state: JsonObject,
  time: JsonObject,
): NewEvent<ResultEvent> | undefined {
  if (state.status !== 'completed' && state.status !== 'error') return undefined;
  const metadata = asObject(state.metadata);
  const [start, end] = [asNumber(time.start ?? time.created), asNumber(time.end ?? time.completed)];
  const child = asString(metadata.sessionId ?? metadata.sessionID);
  const common = {
    kind: 'result',
    callId: call.callId,
    time: end,
    durationMs: start && end && end - start,
    thread: call.meaning === 'delegate' && child ? `opencode:${child}` : undefined,
  } as const;
  if (state.status === 'error') return { ...common, ...failure(state.error) };

  const text = asString(state.output) ?? textOf(state.content);
  // A call to a tool that does not exist is logged as a completed call to this one.
  if (call.tool === 'invalid') return { ...common, status: 'error', text };
  const exitCode = call.meaning === 'run' ? asNumber(metadata.exit) : undefined;
  return {
    ...common,
    status: exitCode ? 'failed' : 'ok',
    text,
    exitCode,
    exitUnknown: (call.meaning === 'run' && exitCode === undefined) || undefined,
    changes: changesOf(call, metadata, text),
    answers:
      call.questions &&
      asArray(metadata.answers).map((answer) => [answer].flat().map(asText).join(', ')),
  };
}
