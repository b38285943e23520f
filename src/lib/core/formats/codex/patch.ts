import type { FileChange } from '../../model/events';
import { asObject, asString, asText } from '../json';
import { hunksOf } from '../tools';

/** What Codex says that it applied, keyed by path. Only its `report` shows a file deleted and added again. */
export function appliedChanges(changes: unknown, report: string): FileChange[] {
  const deleted = report.match(/(?<=^D ).+/gm) ?? [];
  return Object.entries(asObject(changes)).flatMap(([path, value]): FileChange[] => {
    const change = asObject(value);
    const action = deleted.some((one) => `/${path}`.endsWith(`/${one}`)) ? 'update' : 'create';
    if (change.type === 'add') return [{ path, action, after: asText(change.content) }];
    if (change.type === 'delete') {
      return [{ path, action: 'delete', before: asString(change.content) }];
    }
    const movedTo = asString(change.move_path);
    const patch = hunksOf(change.unified_diff);
    const update: FileChange = { path: movedTo ?? path, action: 'update', patch };
    return movedTo ? [{ path, action: 'delete', movedTo }, update] : [update];
  });
}

/**
 * Codex reports one diff a path. Of a patch with two sections for one file it keeps only one, so
 * there the call's own hunks tell more.
 */
export function namesFileTwice(patch: string): boolean {
  const paths = patch.match(/(?<=^\*\*\* (?:Add|Update|Delete) File: ).+/gm) ?? [];
  return new Set(paths).size < paths.length;
}
