import type { FileChange } from '../../model/events';
import { asObjects, asText, parseJson, type JsonObject } from '../json';
import { actsOn, firstText, toolTable } from '../tools';

const pathOf = (input: JsonObject): string => firstText(input, 'path', 'file_path');

/** Old files hold one edit at the top level, new ones a list. Models also send one alone, or JSON. */
function edits(input: JsonObject): FileChange[] {
  const listed = typeof input.edits === 'string' ? parseJson(input.edits) : input.edits;
  return asObjects([listed, input].flat())
    .filter((edit) => typeof edit.newText === 'string')
    .map((edit) => ({
      path: pathOf(input),
      action: 'update',
      before: asText(edit.oldText),
      after: asText(edit.newText),
    }));
}

export const TOOLS = toolTable({
  read: actsOn('read', 'path', 'file_path'),
  bash: actsOn('run', 'command'),
  powershell: actsOn('run', 'command'),
  grep: actsOn('search', 'pattern'),
  find: actsOn('search', 'pattern'),
  ls: actsOn('search', 'path'),
  edit: (input) => ({ meaning: 'edit', subject: pathOf(input), changes: edits(input) }),
  write: (input) => ({
    meaning: 'edit',
    subject: pathOf(input),
    changes: [{ path: pathOf(input), action: 'create', after: asText(input.content) }],
  }),
});
