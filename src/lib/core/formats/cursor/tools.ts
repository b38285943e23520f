import { asObjects, asString, asText, type JsonObject } from '../json';
import { patches } from '../patch';
import { actsOn, asks, delegatesTask, editsFile, firstText, setsTodos, toolTable } from '../tools';
import type { CallMeaning } from '../tools';

const fileOf = (input: JsonObject): string => firstText(input, 'path', 'file_path', 'target_file');

/** With `merge`, the list holds only the items that change, often without their words. */
function writesTodos(input: JsonObject): CallMeaning {
  const { todos, ...call } = setsTodos(input.todos, 'content');
  const given = asObjects(input.todos);
  const items = todos?.items.map(({ text, status }, index) => ({
    id: asString(given[index]?.id),
    text: text || undefined,
    status,
  }));
  return { ...call, todos: items && { replace: input.merge !== true, items } };
}

export const TOOLS = toolTable({
  Shell: (input) => ({
    meaning: 'run',
    subject: asText(input.command),
    purpose: asString(input.description),
    folder: asString(input.working_directory),
  }),
  Read: (input) => ({ meaning: 'read', subject: fileOf(input) }),
  ReadFile: (input) => ({ meaning: 'read', subject: fileOf(input) }),
  Write: (input) =>
    editsFile(fileOf(input), { action: 'create', after: firstText(input, 'contents', 'content') }),
  StrReplace: (input) =>
    editsFile(fileOf(input), {
      action: 'update',
      before: asText(input.old_string),
      after: asText(input.new_string),
      replaceAll: input.replace_all === true || undefined,
    }),
  EditNotebook: (input) => editsFile(asText(input.target_notebook), { action: 'update' }),
  Delete: (input) => editsFile(fileOf(input), { action: 'delete' }),
  ApplyPatch: (input) => patches(firstText(input, 'input', 'patch')),
  Grep: actsOn('search', 'pattern'),
  rg: actsOn('search', 'pattern'),
  Glob: actsOn('search', 'glob_pattern', 'pattern'),
  LS: actsOn('search', 'target_directory', 'path'),
  SemanticSearch: actsOn('search', 'query'),
  WebSearch: actsOn('search', 'search_term', 'query'),
  WebFetch: actsOn('fetch', 'url'),
  CallMcpTool: actsOn('other', 'toolName'),
  Task: delegatesTask,
  Subagent: delegatesTask,
  AskQuestion: (input) => asks(input.questions),
  CreatePlan: (input) => ({
    meaning: 'plan',
    subject: firstText(input, 'name', 'overview'),
    text: asText(input.plan),
  }),
  TodoWrite: writesTodos,
});
