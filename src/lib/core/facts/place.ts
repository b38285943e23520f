import type { Place } from '../model/events';
import type { GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import { isInside, isTemporary } from './paths';

function apply(place: Place, { action, branch, hash, isNew }: GitAct): void {
  if (action === 'commit' || action === 'reset') place.commit = hash;
  if (action === 'commit' && branch) place.branch = branch;
  if (action !== 'branch' || (branch && branch === place.branch && !hash)) return;
  place.branch = branch;
  if (!isNew) place.commit = hash;
}

/**
 * The project's folder, branch and commit at the end of a line of events. A part is present but
 * undefined where it changed to something that the log does not name.
 */
export function placeAfter(events: LinkedEvent[]): Place {
  const place: Place = {};
  // Some logs repeat the branch and commit at which they began on every prompt.
  const recorded: Place = {};
  for (const event of events) {
    const { folder, branch, commit } = event.entry.place ?? {};
    const isScratch = folder && place.folder && isTemporary(folder) && !isTemporary(place.folder);
    if (!isScratch) {
      const isNewBranch = branch && branch !== recorded.branch;
      // A `cd` into a subfolder is no new project, but a worktree there has its own branch.
      const movesInside = folder && place.folder && isInside(folder, place.folder);
      if (folder && (!movesInside || (isNewBranch && /worktree/.test(folder))))
        place.folder = folder;
      if (isNewBranch) {
        if (place.branch && place.branch !== branch) place.commit = undefined;
        recorded.branch = branch;
        // Claude Code logs `HEAD` where there is no branch.
        place.branch = branch === 'HEAD' ? undefined : branch;
      }
      if (commit && commit !== recorded.commit) place.commit = recorded.commit = commit;
    }
    const { call } = event;
    if (call?.entry.meaning !== 'run' || call.result !== event) continue;
    const isHere = (one = place.folder): boolean =>
      !!one && !!place.folder && isInside(one, place.folder) && isInside(place.folder, one);
    const { git, commands } = factsOf(call);
    for (const act of git)
      if ((!act.folder || isHere(act.folder)) && !act.elsewhere) apply(place, act);
    // The user may have changed the branch by hand, which only `git status` then shows.
    const shown = event.entry.output?.onBranch;
    const acting = shown
      ? commands.filter(({ name, purpose }) => name === 'git status' || purpose !== 'look')
      : [];
    if (
      acting.length &&
      acting.every(({ name, folder }) => name === 'git status' && folder && isHere(folder))
    )
      apply(place, { action: 'branch', branch: shown });
  }
  return place;
}

/**
 * The branch that git, run by a script, last said it switched to, unless the log names one later.
 * It is no part of the place, since the script may have worked on another repository.
 */
export function branchByScript(events: LinkedEvent[]): string | undefined {
  let switched: string | undefined;
  let recorded: string | undefined;
  for (const { entry, call } of events) {
    const named: string | undefined = entry.place?.branch ?? recorded;
    if (named !== recorded || entry.output?.onBranch) switched = undefined;
    recorded = named;
    if (call?.entry.meaning !== 'run' || !(switched || entry.output?.git)) continue;
    const { git, commands } = factsOf(call);
    const acting = commands.filter(({ purpose }) => purpose !== 'look');
    if (git.some(({ branch }) => branch) || acting.some(({ name }) => name === 'git branch'))
      switched = undefined;
    else if (acting.length && acting.every(({ purpose }) => purpose === 'other'))
      switched =
        entry.output?.git?.findLast(({ action }) => action === 'branch')?.branch ?? switched;
  }
  return switched;
}
