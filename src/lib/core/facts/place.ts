import type { Place } from '../model/events';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';

/** The project's folder, branch and commit at the end of a line of events. */
export function placeAfter(events: LinkedEvent[]): Place {
  const place: Place = {};
  let recorded: string | undefined;
  for (const { entry, call } of events) {
    const { folder, branch, commit } = entry.place ?? {};
    const movesInside = place.folder && folder?.startsWith(place.folder.replace(/[\\/]?$/, '/'));
    // A `cd` into a subfolder is no new project, but a worktree there has its own branch.
    if (folder && (!movesInside || (branch && branch !== place.branch))) place.folder = folder;
    if (branch) place.branch = branch;
    // Some logs repeat the commit at which they began on every prompt.
    if (commit && commit !== recorded) place.commit = recorded = commit;
    for (const act of call ? factsOf(call).git : []) place.commit = act.hash;
  }
  return place;
}
