import type { FileChange, ResultEvent, ResultStatus } from '../../model/events';
import type { NewEvent } from '../chain';
import { textOf } from '../content';
import {
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  parseJson,
  type JsonObject,
} from '../json';
import { applyChanges, type KnownFiles } from '../known-files';
import { actsOn, asks, between, firstText, hunksOf, setsTodos, toolTable } from '../tools';
import type { CallMeaning } from '../tools';

const EXIT_CODE = /^Exit Code: (-?\d+)$/gm;
const IN_BACKGROUND = /^Command (?:is running in|moved to) background/;
const STOPPED = /^Command was (?:automatically )?cancelled/;
/** What `read_file` says in place of a file's whole text. */
const NOT_THE_FILE =
  /^\s*(?:IMPORTANT: The file content has been truncated|\[File content truncated|Binary content|Cannot display|<tool_output_masked>|Output too large|Tool execution succeeded)/;
const ADDED_TO_OUTPUT =
  /<hook_context>|--- Newly Discovered Project Context ---|\.\.\. \[truncated\]$/m;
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
    input.old_string === ''
      ? edits(input, { action: 'create', after: asText(input.new_string) })
      : edits(input, {
          action: 'update',
          before: asText(input.old_string),
          after: asText(input.new_string),
          replaceAll:
            input.allow_multiple === true ||
            Number(asNumber(input.expected_replacements)) > 1 ||
            undefined,
        }),
  run_shell_command: (input) => ({
    meaning: 'run',
    subject: asText(input.command),
    purpose: asString(input.description),
    folder: asString(input.dir_path ?? input.directory),
  }),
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
  cli_help: delegates,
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

/** The client's own line comes after the command's output, which may hold one like it. */
function exitCodeOf(call: JsonObject, text: string): number | undefined {
  if (call.name !== 'run_shell_command') return undefined;
  return asNumber(Number([...text.matchAll(EXIT_CODE)].at(-1)?.[1]));
}

function statusOf(call: JsonObject, text: string): ResultStatus | undefined {
  if (call.status === 'error') return 'error';
  if (DENIED.test(text) && (call.status === 'cancelled' || call.name === 'exit_plan_mode')) {
    return 'denied';
  }
  if (call.status === 'cancelled') return 'cancelled';
  if (call.status !== 'success' && !call.result) return undefined;
  if (call.name === 'run_shell_command' && STOPPED.test(text)) return 'cancelled';
  return exitCodeOf(call, text) ? 'failed' : 'ok';
}

/** The CLI mends edits that do not quite match, so the call's strings count only if they fit. */
function appliedChanges(
  call: JsonObject,
  text: string,
  files: KnownFiles,
): FileChange[] | undefined {
  const [asked] = TOOLS.get(asText(call.name))?.(asObject(call.args)).changes ?? [];
  if (!asked?.path) return undefined;
  const { originalContent, newContent, fileDiff } = asObject(call.resultDisplay);
  const original = asString(originalContent);
  const fits = typeof newContent !== 'string' || applyChanges(original, [asked]) === newContent;
  const change: FileChange = fits
    ? asked
    : { path: asked.path, action: asked.action, after: newContent };
  // A write does not say beforehand whether the file exists.
  const existed = original !== undefined || text.startsWith('Successfully overwrote');
  const patch = original && hunksOf(fileDiff);
  const changes = files.edited([
    existed ? { ...change, action: 'update', original, patch } : change,
  ]);
  return fits && !existed ? undefined : changes;
}

function wholeFileIn(call: JsonObject, text: string, files: KnownFiles): ResultEvent['wholeFile'] {
  if (call.name !== 'read_file' || !text) return undefined;
  const input = asObject(call.args);
  const isPart = input.offset || input.limit || input.start_line || input.end_line;
  if (isPart || NOT_THE_FILE.test(text) || ADDED_TO_OUTPUT.test(text)) return undefined;
  const path = firstText(input, 'file_path', 'absolute_path', 'path');
  files.saw(path, text);
  return { path };
}

function answersOf(call: JsonObject, text: string): string[] {
  const answers = asObject(asObject(parseJson(text)).answers);
  return asObjects(asObject(call.args).questions).map((_, index) => asText(answers[index]));
}

/** Undefined while the call has not ended, and where `isWritten` knows this revision of it. */
export function resultOf(
  call: JsonObject,
  callId: string,
  files: KnownFiles,
  isWritten: (revision: number) => boolean,
): NewEvent<ResultEvent> | undefined {
  const text = outputOf(call);
  const status = statusOf(call, text);
  // A later copy of the message may bring the output, or a failure.
  const revision = (status === 'ok' ? 0 : 2) + (text ? 1 : 0);
  if (!status || isWritten(revision)) return undefined;
  return {
    kind: 'result',
    callId,
    status,
    text,
    revision,
    exitCode: exitCodeOf(call, text),
    running: (call.name === 'run_shell_command' && IN_BACKGROUND.test(text)) || undefined,
    changes: status === 'ok' ? appliedChanges(call, text, files) : undefined,
    wholeFile: status === 'ok' ? wholeFileIn(call, text, files) : undefined,
    answers: call.name === 'ask_user' ? answersOf(call, text) : undefined,
    feedback:
      status === 'denied' ? between(text, 'User feedback: ', '\n\nThe plan is stored') : undefined,
    thread: asString(call.agentId) && threadKey(asText(call.agentId)),
  };
}
