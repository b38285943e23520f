import type { FileChange, ResultEvent, ResultStatus } from '../../model/events';
import type { NewEvent } from '../chain';
import { textOf } from '../content';
import { asObject, asObjects, asString, asText, parseJson, type JsonObject } from '../json';
import { actsOn, asks, between, firstText, hunksOf, setsTodos, toolTable } from '../tools';
import type { CallMeaning } from '../tools';

const EXIT_CODE = /^Exit Code: -?[1-9]\d*$/m;
const DENIED = /^\[Operation Cancelled\].{0,30}User (?:denied|did not allow)|^Plan rejected\./;

function edits(input: JsonObject, change: Omit<FileChange, 'path'>): CallMeaning {
  const path = firstText(input, 'file_path', 'path');
  return { meaning: 'edit', subject: path, changes: [{ path, ...change }] };
}

function delegates(input: JsonObject): CallMeaning {
  const text = firstText(input, 'prompt', 'objective', 'request', 'question', 'task');
  return { meaning: 'delegate', subject: text, text };
}

export const TOOLS = toolTable({
  read_file: actsOn('read', 'file_path', 'absolute_path', 'path'),
  read_many_files: ({ include, paths }) => ({
    meaning: 'search',
    subject: [include ?? paths].flat().map(asText).join(' '),
  }),
  write_file: (input) => edits(input, { action: 'create', after: asText(input.content) }),
  replace: (input) =>
    edits(input, {
      action: input.old_string === '' ? 'create' : 'update',
      before: asText(input.old_string),
      after: asText(input.new_string),
    }),
  run_shell_command: actsOn('run', 'command'),
  list_directory: actsOn('search', 'dir_path', 'path'),
  glob: actsOn('search', 'pattern'),
  grep_search: actsOn('search', 'pattern'),
  search_file_content: actsOn('search', 'pattern'),
  google_web_search: actsOn('search', 'query'),
  web_fetch: actsOn('fetch', 'url', 'prompt'),
  write_todos: (input) => setsTodos(input.todos, 'description'),
  ask_user: (input) => asks(input.questions),
  exit_plan_mode: actsOn('plan', 'plan_path', 'plan_filename'),
  invoke_agent: delegates,
  delegate_to_agent: delegates,
  codebase_investigator: delegates,
  generalist: delegates,
});

export const threadKey = (sessionId: string): string => `gemini:${sessionId}`;

function outputOf(call: JsonObject): string {
  const responses = asObjects(call.result).map((part) => asObject(part.functionResponse));
  // After a rewind, each call lists the responses of its whole batch.
  const own = responses.find(({ id }) => id === call.id) ?? responses[0];
  const text =
    firstText(asObject(own?.response), 'output', 'error') ||
    textOf(call.result) ||
    asText(call.resultDisplay);
  if (!text.startsWith('<untrusted_context>')) return text;
  return between(text, '<untrusted_context>\n', '\n</untrusted_context>') ?? text;
}

function statusOf(call: JsonObject, text: string): ResultStatus | undefined {
  if (call.status === 'error') return 'error';
  if (DENIED.test(text) && (call.status === 'cancelled' || call.name === 'exit_plan_mode')) {
    return 'denied';
  }
  if (call.status === 'cancelled') return 'cancelled';
  if (call.status !== 'success' && !call.result) return undefined;
  return call.name === 'run_shell_command' && EXIT_CODE.test(text) ? 'failed' : 'ok';
}

/** A write does not say beforehand whether the file exists. */
function appliedChanges(call: JsonObject, text: string): FileChange[] | undefined {
  const input = asObject(call.args);
  const display = asObject(call.resultDisplay);
  const path = firstText(input, 'file_path', 'path');
  const patch = hunksOf(display.fileDiff);
  if (path && patch && asString(display.originalContent)) {
    return [{ path, action: 'update', patch }];
  }
  if (call.name !== 'write_file' || !text.startsWith('Successfully overwrote')) return undefined;
  return [{ path, action: 'update', after: asText(input.content) }];
}

function answersOf(call: JsonObject, text: string): string[] {
  const answers = asObject(asObject(parseJson(text)).answers);
  return asObjects(asObject(call.args).questions).map((_, index) => asText(answers[index]));
}

/** Undefined while the call has not ended. */
export function resultOf(call: JsonObject, callId: string): NewEvent<ResultEvent> | undefined {
  const text = outputOf(call);
  const status = statusOf(call, text);
  if (!status) return undefined;
  return {
    kind: 'result',
    callId,
    status,
    text,
    // A later copy of the message may bring the output, or a failure.
    revision: (status === 'ok' ? 0 : 2) + (text ? 1 : 0),
    changes: status === 'ok' ? appliedChanges(call, text) : undefined,
    answers: call.name === 'ask_user' ? answersOf(call, text) : undefined,
    feedback:
      status === 'denied' ? between(text, 'User feedback: ', '\n\nThe plan is stored') : undefined,
    thread: asString(call.agentId) && threadKey(asText(call.agentId)),
  };
}
