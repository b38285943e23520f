import type { CallEvent, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { unnumbered } from '../content';
import { asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../json';
import { hunksOf } from '../tools';

/** Each of these is the client's own last line, after the command's output. */
const EXITED = /^<[^\n]{0,200}(?:completed|exited) with exit code (-?\d+)>$/;
const GOES_ON = /^<command [^\n]*(?:still running|started in )/;
const SHELL_ID = /(?:shellId|sessionId|id): ([\w-]+)/;
const AGENT_STARTED = /^Agent started in background with agent_id: ([\w-]+)/;
const FEEDBACK = /User feedback: ([^]+)/;
const ANSWER = /^User (?:selected|responded): ([^]+)/;
const PLAN_REFUSED = /^[^\n]{0,80}(?:not approved|declined|rejected|requested changes)/i;

export interface Outcome {
  result: NewEvent<ResultEvent>;
  /** The name by which later records refer to the shell or the agent that goes on working. */
  job?: string;
}

const lastLineOf = (text: string): string => {
  const trimmed = text.trimEnd();
  return trimmed.slice(trimmed.lastIndexOf('\n') + 1);
};

/** A command that fails is logged as a success. Only its output gives the exit code. */
export function exitCodeOf(result: JsonObject): number | undefined {
  const stated = asObjects(result.contents).find((part) => 'exitCode' in part)?.exitCode;
  return asNumber(stated ?? Number(EXITED.exec(lastLineOf(asText(result.content)))?.[1]));
}

/** Copilot takes the end of a file's last line for one more line, and shows it as empty context. */
function withoutFalseLine(patch: string): string {
  if (!patch.endsWith('\n \n')) return patch;
  const start = patch.lastIndexOf('\n@@ ') + 1;
  const last = patch
    .slice(start, -2)
    .replace(/^@@ .*? @@/, (header) => header.replace(/,(\d+)/g, (_, count) => `,${count - 1}`));
  return patch.slice(0, start) + last;
}

/**
 * Older versions number the lines of a read. Newer ones do not, so only the display tells a file from
 * a listing or a cut text: it is a diff with no change, from line 1 to the empty line after the last.
 */
function wholeTextOf(text: string, display: unknown): string | undefined {
  const lines = text.split('\n');
  const header = `@@ -1,${lines.length} +1,${lines.length} @@\n`;
  const isShownWhole =
    text.endsWith('\n') && hunksOf(display) === `${header} ${lines.join('\n ')}\n`;
  return isShownWhole ? text : unnumbered(lines, '.');
}

export function outcomeOf(data: JsonObject, callId: string, call?: NewEvent<CallEvent>): Outcome {
  const given = asObject(data.result);
  const text = asText(given.content);
  const result: Outcome['result'] = { kind: 'result', callId, status: 'ok', text };
  if (data.success === false) {
    const { message, code } = asObject(data.error);
    const isDenied = code === 'denied' || code === 'rejected';
    result.text = asString(message) ?? asString(data.error) ?? text;
    result.status = isDenied ? 'denied' : 'error';
    if (isDenied) result.feedback = FEEDBACK.exec(result.text)?.[1];
    return { result };
  }
  switch (call?.meaning) {
    case 'run': {
      const last = lastLineOf(text);
      if (GOES_ON.test(last))
        return { result: { ...result, running: true }, job: SHELL_ID.exec(last)?.[1] };
      result.exitCode = exitCodeOf(given);
      if (result.exitCode) result.status = 'failed';
      if (result.exitCode === undefined) result.exitUnknown = true;
      break;
    }
    case 'delegate': {
      const job = AGENT_STARTED.exec(text)?.[1];
      return job ? { result: { ...result, background: true }, job } : { result };
    }
    case 'read': {
      const isPart = call.args.some(({ name }) => name === 'view_range');
      const whole = isPart ? undefined : wholeTextOf(text, given.detailedContent);
      if (whole) result.wholeFile = { path: call.subject, text: whole };
      break;
    }
    case 'edit': {
      const [only, ...others] = call.changes ?? [];
      const patch = only?.before && !others.length && hunksOf(given.detailedContent);
      if (patch) result.changes = [{ ...only, patch: withoutFalseLine(patch) }];
      break;
    }
    case 'ask':
      result.answers = [ANSWER.exec(text)?.[1] ?? ''];
      break;
    case 'plan':
      if (PLAN_REFUSED.test(text)) result.status = 'denied';
  }
  return { result };
}
