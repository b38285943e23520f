import type { FileChange } from '../../model/events';
import { asObjects, asString, asText, type JsonObject } from '../json';
import { patches } from '../patch';
import { actsOn, asks, delegatesTask, editsFile, firstText, setsTodos, toolTable } from '../tools';

const replacement = (input: JsonObject): FileChange => ({
  path: asText(input.filePath),
  action: 'update',
  before: asText(input.oldString),
  after: asText(input.newString),
});

/** By the names that the model uses. */
export const TOOLS = toolTable({
  run_in_terminal: (input) => ({
    meaning: 'run',
    subject: asText(input.command),
    purpose: asString(input.explanation),
  }),
  read_file: actsOn('read', 'filePath'),
  create_file: (input) =>
    editsFile(asText(input.filePath), { action: 'create', after: asText(input.content) }),
  replace_string_in_file: (input) => editsFile(asText(input.filePath), replacement(input)),
  multi_replace_string_in_file: (input) => {
    const changes = asObjects(input.replacements).map(replacement);
    return { meaning: 'edit', subject: changes[0]?.path ?? '', changes };
  },
  // The model only sketches this edit, and a second model makes it.
  insert_edit_into_file: (input) => editsFile(asText(input.filePath), { action: 'update' }),
  edit_notebook_file: (input) => editsFile(asText(input.filePath), { action: 'update' }),
  apply_patch: (input) => patches(firstText(input, 'input', 'patch')),
  grep_search: actsOn('search', 'query'),
  file_search: actsOn('search', 'query'),
  semantic_search: actsOn('search', 'query'),
  list_dir: actsOn('search', 'path'),
  fetch_webpage: ({ urls }) => ({ meaning: 'fetch', subject: [urls].flat().map(asText).join(' ') }),
  manage_todo_list: (input) => setsTodos(input.todoList, 'title'),
  runSubagent: delegatesTask,
  ask_questions: (input) => asks(input.questions),
  vscode_askQuestions: (input) => asks(input.questions),
});

const MODEL_NAMES = new Map([
  ['copilot_readFile', 'read_file'],
  ['copilot_createFile', 'create_file'],
  ['copilot_replaceString', 'replace_string_in_file'],
  ['copilot_multiReplaceString', 'multi_replace_string_in_file'],
  ['copilot_insertEdit', 'insert_edit_into_file'],
  ['copilot_editNotebook', 'edit_notebook_file'],
  ['copilot_applyPatch', 'apply_patch'],
  ['copilot_findTextInFiles', 'grep_search'],
  ['copilot_findFiles', 'file_search'],
  ['copilot_searchCodebase', 'semantic_search'],
  ['copilot_listDirectory', 'list_dir'],
  ['copilot_fetchWebPage', 'fetch_webpage'],
  ['vscode_fetchWebPage_internal', 'fetch_webpage'],
  ['copilot_runInTerminal', 'run_in_terminal'],
  ['copilot_askQuestions', 'ask_questions'],
  // Copilot CLI, when it runs inside a chat.
  ['Run Shell Command', 'run_in_terminal'],
  ['Read', 'read_file'],
  ['Create File', 'create_file'],
  ['Edit File', 'replace_string_in_file'],
  ['Search', 'grep_search'],
]);

/** The chat's display has names of its own for the same tools. */
export const toolOf = ({ toolId }: JsonObject): string =>
  MODEL_NAMES.get(asText(toolId)) ?? asText(toolId);
