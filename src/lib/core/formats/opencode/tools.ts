import type { FileChange } from '../../model/events';
import { asObjects, asString, asText, type JsonObject } from '../json';
import { patches } from '../patch';
import { actsOn, asks, firstText, setsTodos, toolTable, type CallMeaning } from '../tools';

/** Version 2 renamed `filePath`, and an upgraded history keeps the old name. */
const pathOf = (input: JsonObject): string => firstText(input, 'filePath', 'path');

const runs = (input: JsonObject): CallMeaning => ({
  meaning: 'run',
  subject: asText(input.command),
  purpose: asString(input.description),
  folder: asString(input.workdir),
});

function edits(input: JsonObject): CallMeaning {
  const path = pathOf(input);
  const changes = asObjects(input.edits ?? [input]).map(
    ({ oldString, newString, replaceAll }): FileChange =>
      oldString === ''
        ? { path, action: 'create', after: asText(newString) }
        : {
            path,
            action: 'update',
            before: asText(oldString),
            after: asText(newString),
            replaceAll: replaceAll === true || undefined,
          },
  );
  return { meaning: 'edit', subject: path, changes };
}

const applyPatch = (input: JsonObject): CallMeaning =>
  patches(firstText(input, 'patchText', 'patch'));

const delegates = (input: JsonObject): CallMeaning => ({
  meaning: 'delegate',
  subject: asText(input.description),
  text: asString(input.prompt),
});

export const TOOLS = toolTable({
  bash: runs,
  shell: runs,
  read: actsOn('read', 'filePath', 'path'),
  edit: edits,
  multiedit: edits,
  write: (input) => ({
    meaning: 'edit',
    subject: pathOf(input),
    changes: [{ path: pathOf(input), action: 'create', after: asText(input.content) }],
  }),
  patch: applyPatch,
  apply_patch: applyPatch,
  grep: actsOn('search', 'pattern'),
  glob: actsOn('search', 'pattern'),
  list: actsOn('search', 'path'),
  webfetch: actsOn('fetch', 'url'),
  websearch: actsOn('fetch', 'query'),
  codesearch: actsOn('fetch', 'query'),
  task: delegates,
  subagent: delegates,
  todowrite: (input) => setsTodos(input.todos, 'content'),
  todoread: actsOn('todo'),
  question: (input) => asks(input.questions),
});
