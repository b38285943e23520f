import { concludesMerge } from '../../facts/delivery';
import { isInside, isTemporary, resolvePath } from '../../facts/paths';
import type { LinkedEvent } from '../../model/session';
import { baseName } from '../../text/format';
import { changedFiles, changesMade, type Call } from '../../tree/work';
import type { Item, Section } from '../fit';
import { changesProject, factsAt, hasWorked, isProjectFile } from '../runs';
import { ageOf, lastFolder, pathCode, type Source } from '../source';

const MOST_CHANGED = 300;
const MAKES_FILES = /^(?:other|build|install)$/;
/** A plan or notes that the agent keeps outside the project are worth finding again. */
const DOCUMENT = /^(?!\/tmp\/).*\.md$/;

/** The folders that a call deletes before it runs a program, as in `rm -rf out && ./generate`. */
function mayRemake(one: Call): string[] {
  const { commands } = factsAt(one);
  const removal = commands.findLastIndex(({ text }) => /^rm -\w*r/i.test(text));
  const runsOn = commands.some(({ purpose }, at) => at > removal && MAKES_FILES.test(purpose));
  return removal >= 0 && runsOn ? changesMade(one).map(({ path }) => path) : [];
}

function filesSection(calls: Call[], title: string, first: number, source: Source): Section {
  const { cut, words } = source;
  const { folder } = cut.place;
  const last = lastFolder(source);
  // The work may have moved to a clone in a scratch folder.
  const isWork = (path: string): boolean =>
    isProjectFile(path, cut) ||
    DOCUMENT.test(path) ||
    (!!last && isTemporary(last) && isInside(path, last));
  const all = changedFiles(calls).filter(
    ({ path, action, created }) => !(created && action === 'delete') && isWork(path),
  );
  const files = all.slice(-MOST_CHANGED);
  const remade = new Set(calls.flatMap(mayRemake));
  const items = files.map(({ path, action, created }, index): Item => {
    // Removing a folder takes away the files that were changed in it before.
    const isGone = files
      .slice(index + 1)
      .some(
        (later) => later.action === 'delete' && isInside(resolvePath(path, folder), later.path),
      );
    const removed = remade.has(path) ? words.maybeRemade : words.deleted;
    const state = action === 'delete' || isGone ? removed : created && words.created;
    const rank = first + Math.min(ageOf(index, files) * 4, 60 + ageOf(index, files) * 0.01);
    return [[rank, pathCode(path, folder) + (state ? ` (${state})` : '')]];
  });
  return {
    title,
    layout: 'run',
    items,
    // An old file must not get room before a newer one because its name is shorter.
    needs: new Map(items.slice(0, -1).map((item, index) => [item, items[index + 1] as Item])),
    total: all.length,
    counted: words.count.changed,
    more: words.more,
  };
}

/**
 * Parts the edits that no commit followed from the others. The brief states that of the first, so a
 * commit counts here even if it was in another repository or the log does not show how it ended.
 */
function splitAtCommits(
  { cut }: Source,
  lastCommit: LinkedEvent | undefined,
): Record<'recent' | 'before', Call[]> {
  const home = cut.place.folder;
  const after = cut.calls.findLastIndex(({ call }) => call === lastCommit) + 1;
  const folders = new Set<string | undefined>();
  const isCovered = (path: string): boolean =>
    [...folders].some((folder) => !folder || isInside(resolvePath(path, home), folder));
  let discarded = '';
  const recent = new Set<Call>();
  for (const one of cut.calls.slice(after).reverse()) {
    const { commands, git } = factsAt(one);
    if (hasWorked(one) || git.some(({ action }) => action === 'commit'))
      for (const { name, folder } of commands)
        if (name === 'git commit' || concludesMerge(one.call)) folders.add(folder ?? home);
    if (
      changesMade(one).some(({ path }) => !isCovered(path) && !discarded.includes(baseName(path)))
    )
      recent.add(one);
    for (const { action, subject } of git) if (action === 'revert') discarded += ` ${subject}`;
  }
  return {
    recent: [...recent].reverse(),
    before: cut.calls.filter((one) => !recent.has(one)),
  };
}

/** The files edited after the last commit, which `git log` cannot tell, and then the others. */
export function fileSections(source: Source, lastCommit: LinkedEvent | undefined): Section[] {
  const { cut, words } = source;
  const { recent: uncommitted, before } = splitAtCommits(source, lastCommit);
  const recent = filesSection(uncommitted, words.changed, 12, source);
  const isInProject = uncommitted.some((one) => changesProject(one, source));
  const lead = [
    isInProject && words.mayBeCommitted,
    cut.calls.some(({ unlogged }) => unlogged) && words.unlogged,
  ];
  if (cut.calls.some((one) => one.result?.entry.status === 'unknown' && changesMade(one).length))
    lead.unshift(words.attempted);
  recent.lead = lead.filter(Boolean).join(' ');
  const earlier = filesSection(before, words.changedBefore, 52, source);
  return [recent, { ...earlier, lead: lastCommit && words.mayBeLeftOut, counted: undefined }];
}
