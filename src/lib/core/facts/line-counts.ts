import { diffLines } from 'diff';
import type { FileChange } from '../model/events';
import type { ChangeSummary } from '../model/facts';
import { ended, MOST_EDITED_LINES, withoutCovered } from './diff';

const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function patchCounts(patch: string): [added: number, removed: number] {
  // File names stand only above the first hunk. Below it, `--- x` is the removed line `-- x`.
  const hunks = patch.replace(/^(?:(?:diff |index |Index: |====).*\n)*--- .*\n\+\+\+ .*\n/, '');
  return [countOf(hunks, /(?:^|\n)\+/g), countOf(hunks, /(?:^|\n)-/g)];
}

/** The same lines that `diffOf` marks. */
function textCounts(before = '', after = ''): [added: number, removed: number] {
  const [old, fresh] = [ended(before), ended(after)];
  const parts =
    before && after ? diffLines(old, fresh, { maxEditLength: MOST_EDITED_LINES }) : undefined;
  if (!parts) return [countOf(fresh, /\n/g), countOf(old, /\n/g)];
  const sum = (side: 'added' | 'removed'): number =>
    parts.reduce((total, part) => total + (part[side] ? part.count : 0), 0);
  return [sum('added'), sum('removed')];
}

/** A call's changes with their line counts. */
export function summarizeChanges(changes: FileChange[]): ChangeSummary[] {
  return withoutCovered(changes).flatMap(
    ({ path, action, before, after, patch, movedTo, original }): ChangeSummary[] => {
      const [added, removed] =
        patch === undefined ? textCounts(before ?? original, after) : patchCounts(patch);
      // Readers give a move as a deletion, and the changes at the new path follow it.
      if (!movedTo || action === 'delete') return [{ path, action, added, removed }];
      return [
        { path, action: 'delete', added: 0, removed: 0 },
        { path: movedTo, action, added, removed },
      ];
    },
  );
}
