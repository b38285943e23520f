/** A brief's first lines: what it is, and where the work was done. */

import { isInside, resolvePath } from '../facts/paths';
import { branchByScript } from '../facts/place';
import { pathOf } from '../facts/site';
import { checkoutHolding } from '../files/names';
import { hasPlaceholder } from '../redact/placeholder';
import { clip } from '../text/excerpt';
import { code } from '../text/markdown';
import { changesMade } from '../tree/work';
import { factsAt } from './runs';
import { shippedBy } from './sections/done';
import { lastFolder, pathCode, type Source } from './source';

/** Codex works in a worktree by naming it in each call, while its log keeps the first folder and branch. */
function otherCheckout({ calls, place: { folder } }: Source['cut']): string | undefined {
  const last = calls.findLast((one) => changesMade(one).length);
  const [change] = last ? changesMade(last) : [];
  const checkout = last && change && checkoutHolding(pathOf(change.path, last.call), last.call);
  return folder && checkout && !isInside(folder, checkout) ? checkout : undefined;
}

/** Whether the log says anything new of a part. Most name it only once, and a script may change it unseen. */
function isLoggedLater(
  part: 'folder' | 'branch',
  { history, prompt, calls, place }: Source['cut'],
): boolean {
  const recorded = [...history, prompt].flatMap((one) => one?.entry.place?.[part] ?? []);
  if (part === 'folder') return recorded.length > 0 && recorded[0] !== place.folder;
  return (
    recorded.some((branch) => branch !== place.branch) ||
    history.some(({ entry }) => entry.output?.onBranch === place.branch) ||
    calls.some((one) => factsAt(one).git.some(({ branch }) => branch === place.branch))
  );
}

export function opening(source: Source): string {
  const { cut, words } = source;
  const { folder, branch, commit } = cut.place;
  // A commit that the session made is under "Done already".
  const isMade = shippedBy(source).commits.some(({ hash }) => hash === commit);
  const last = lastFolder(source);
  const hasMoved = folder && last && resolvePath(last) !== resolvePath(folder);
  const [first, later]: [string[], string[]] = [[], []];
  const into = (part: 'folder' | 'branch'): string[] => (isLoggedLater(part, cut) ? later : first);
  if (hasMoved) later.push(`${words.folder} ${pathCode(last, folder)}`);
  else if (folder) into('folder').push(`${words.folder} ${code(clip(folder, 50))}`);
  const [other, switched] = [otherCheckout(cut), branchByScript(cut.history)];
  const isOvertaken = switched && switched !== branch && into('branch') === later;
  if (branch && !isOvertaken) into('branch').push(`${words.branch} ${code(clip(branch, 40))}`);
  const place = [
    hasMoved && `${words.pathsFrom} ${code(clip(folder, 50))}.`,
    first.length > 0 && `${words.atStart} ${first.join(', ')}.`,
    later.length > 0 && `${words.lastLogged} ${later.join(', ')}.`,
    commit && !isMade && !hasPlaceholder(commit) && `${words.onceAt} ${code(commit.slice(0, 12))}.`,
    switched && switched !== branch && `${words.switchedByScript} ${code(clip(switched, 40))}.`,
    other && `${words.editedIn} ${pathCode(other, folder)}`,
  ];
  return [`# ${words.title}`, words.intro, place.filter(Boolean).join(' ')]
    .filter(Boolean)
    .join('\n');
}
