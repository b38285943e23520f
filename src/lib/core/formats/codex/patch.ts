import type { FileChange } from '../../model/events';
import { asObject, asString, asText } from '../json';
import { hunksOf } from '../tools';

const FILE_HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;

/** The changes in the text given to `apply_patch`. Its hunks have no line numbers. */
export function parsePatch(patch: string): FileChange[] {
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

/** What Codex says that it applied, keyed by path. */
export function appliedChanges(changes: unknown): FileChange[] {
  return Object.entries(asObject(changes)).flatMap(([path, value]): FileChange[] => {
    const change = asObject(value);
    if (change.type === 'add') return [{ path, action: 'create', after: asText(change.content) }];
    if (change.type === 'delete') {
      return [{ path, action: 'delete', before: asString(change.content) }];
    }
    const movedTo = asString(change.move_path);
    const patch = hunksOf(change.unified_diff);
    const update: FileChange = { path: movedTo ?? path, action: 'update', patch };
    return movedTo ? [{ path, action: 'delete', movedTo }, update] : [update];
  });
}
