import type { FileChange } from '../model/events';
import type { CallMeaning } from './tools';

const FILE_HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;

/** The changes in the text given to `apply_patch`, a tool of OpenAI's models in any agent. Its hunks have no line numbers. */
function parsePatch(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  let current: FileChange | undefined;
  const begin = (change: FileChange): FileChange => {
    changes.push(change);
    return change;
  };
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, name = ''] = FILE_HEADER.exec(line) ?? [];
    const path = name.trim();
    if (verb === 'Move to' && current) {
      changes.splice(-1, 1, { path: current.path, action: 'delete', movedTo: path });
    }
    if (verb === 'Add File') current = begin({ path, action: 'create', after: '' });
    else if (verb === 'Delete File') current = begin({ path, action: 'delete' });
    else if (verb) current = begin({ path, action: 'update', before: '', after: '' });
    else if (line.startsWith('*** End Patch')) current = undefined;
    else if (current?.after === undefined || line.startsWith('***')) continue;
    else if (line.startsWith('@@')) {
      if (current.before || current.after) current = begin({ ...current, before: '', after: '' });
      current.below = line.slice(2).trim() || undefined;
    } else {
      const text = `${line.slice(1)}\n`;
      if (!line.startsWith('+') && current.before !== undefined) current.before += text;
      if (!line.startsWith('-')) current.after += text;
    }
  }
  return changes;
}

export function patches(patch: string): CallMeaning {
  const changes = parsePatch(patch);
  return { meaning: 'edit', subject: changes[0]?.path ?? '', changes };
}
