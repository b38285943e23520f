import { asArray, asObject, asString, asText, type JsonObject } from '../json';
import { patches } from '../patch';
import { actsOn, asks, delegatesTask, editsFile, firstText } from '../tools';
import { setsChecklist, toolTable, type CallMeaning } from '../tools';
import { changesTodos } from './todos';

const shell = (input: JsonObject): CallMeaning => ({
  meaning: 'run',
  subject: asText(input.command),
  purpose: asString(input.description),
});

const view = actsOn('read', 'path');

const create = (input: JsonObject): CallMeaning =>
  editsFile(asText(input.path), { action: 'create', after: asText(input.file_text) });

const edit = (input: JsonObject): CallMeaning =>
  editsFile(asText(input.path), {
    action: 'update',
    before: asText(input.old_str),
    after: asText(input.new_str),
  });

/** One question with `choices`, or a form whose fields are a JSON schema. */
function asksUser({ question, choices, message, requestedSchema }: JsonObject): CallMeaning {
  const fields = Object.values(asObject(asObject(requestedSchema).properties)).map(asObject);
  const [field = {}] = fields.length === 1 ? fields : [];
  const titled = asArray(field.oneOf).map((option) => asObject(option).title);
  return asks([{ question: question ?? message, options: choices ?? field.enum ?? titled }]);
}

export const TOOLS = toolTable({
  shell,
  bash: shell,
  powershell: shell,
  local_shell: shell,
  view,
  create,
  edit,
  str_replace: edit,
  // Early versions had one tool for all three.
  str_replace_editor: (input) =>
    (input.command === 'view' ? view : input.command === 'create' ? create : edit)(input),
  apply_patch: (input) => patches(firstText(input, 'input', 'patch')),
  grep: actsOn('search', 'pattern'),
  rg: actsOn('search', 'pattern'),
  glob: actsOn('search', 'pattern'),
  web_search: actsOn('search', 'query'),
  web_fetch: actsOn('fetch', 'url'),
  task: delegatesTask,
  ask_user: asksUser,
  exit_plan_mode: ({ summary }) => ({
    meaning: 'plan',
    subject: asText(summary),
    text: asText(summary),
  }),
  update_todo: (input) => setsChecklist(asText(input.todos)),
  report_intent: actsOn('other', 'intent'),
  task_complete: actsOn('other', 'summary'),
  read_agent: actsOn('other', 'agent_id'),
  skill: actsOn('other', 'skill'),
  sql: (input) =>
    actsOn(changesTodos(asText(input.query)) ? 'todo' : 'other', 'description', 'query')(input),
});
