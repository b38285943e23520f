import type { CallEvent, FileChange } from '../../model/events';
import type { NewEvent } from '../chain';
import { asObject, asObjects, asString, asText, parseJson, type JsonObject } from '../json';
import { actsOn, asks, editsFile, firstText, toCall, toolTable } from '../tools';
import type { CallMeaning } from '../tools';

/** Ends a value that the short transcript has cut. */
const CUT = /\n<truncated \d+ bytes>/;

function edits(input: JsonObject, changes: Omit<FileChange, 'path'>[]): CallMeaning {
  const isWhole =
    changes.length && !changes.some(({ before = '', after = '' }) => CUT.test(before + after));
  // A part of an edit would pass for all of it.
  const known = isWhole ? changes : [{ action: changes[0]?.action ?? 'update' }];
  return editsFile(asText(input.TargetFile), ...known);
}

const replacement = (chunk: JsonObject): Omit<FileChange, 'path'> => ({
  action: 'update',
  before: asText(chunk.TargetContent),
  after: asText(chunk.ReplacementContent),
  replaceAll: chunk.AllowMultiple === true || undefined,
});

function delegates(input: JsonObject): CallMeaning {
  const tasks = input.Subagents ? asObjects(input.Subagents) : [input];
  return {
    meaning: 'delegate',
    subject: tasks.map((task) => firstText(task, 'Role', 'Prompt')).join(', '),
    text: tasks.map((task) => asText(task.Prompt)).join('\n\n'),
  };
}

const TOOLS = toolTable({
  run_command: (input) => ({
    meaning: 'run',
    subject: asText(input.CommandLine),
    folder: asString(input.Cwd),
  }),
  view_file: actsOn('read', 'AbsolutePath'),
  view_file_outline: actsOn('read', 'AbsolutePath'),
  view_code_item: actsOn('read', 'File'),
  write_to_file: (input) => edits(input, [{ action: 'create', after: asText(input.CodeContent) }]),
  replace_file_content: (input) => edits(input, [replacement(input)]),
  multi_replace_file_content: (input) =>
    edits(input, asObjects(input.ReplacementChunks).map(replacement)),
  list_dir: actsOn('search', 'DirectoryPath'),
  find_by_name: actsOn('search', 'Pattern', 'SearchDirectory'),
  grep_search: actsOn('search', 'Query'),
  search_web: actsOn('search', 'query'),
  read_url_content: actsOn('fetch', 'Url'),
  ask_question: (input) => asks(input.questions),
  invoke_subagent: delegates,
});

/** A string that was cut has lost its closing quote, and perhaps half an escape. */
function decoded(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const cut = value.search(CUT);
  if (cut < 0) return parseJson(value) ?? value;
  const start = parseJson(`${value.slice(0, cut).replace(/\\+(?:u\w{0,3})?$/, '')}"`);
  return typeof start === 'string' ? start + value.slice(cut) : value;
}

/** `transcript.jsonl` encodes each argument as JSON once more. `transcript_full.jsonl` does not. */
function argumentsOf(given: JsonObject): JsonObject {
  const entries = Object.entries(given);
  const encoded = entries.filter(
    ([, value]) => typeof value === 'string' && (parseJson(value) !== undefined || CUT.test(value)),
  );
  // One value alone may be JSON by chance, such as the text of a package.json.
  return encoded.length * 2 > entries.length
    ? Object.fromEntries(entries.map(([name, value]) => [name, decoded(value)]))
    : given;
}

export function callOf({ name, args }: JsonObject, callId: string): NewEvent<CallEvent> {
  const input = argumentsOf(asObject(args));
  const call = toCall(TOOLS, callId, asText(name), input);
  const purpose = asString(input.toolSummary);
  return { ...call, subject: call.subject || (purpose ?? ''), purpose };
}
