import { isInside, isTemporary, resolvePath } from '../../facts/paths';
import type { LinkedEvent } from '../../model/session';
import { changedFiles, changesMade, type Call } from '../../tree/work';
import type { Item, Section } from '../fit';
import { factsAt, hasWorked } from '../runs';
import { ageOf, pathCode, type Source } from '../source';

const MOST_CHANGED = 300;
const GOES_ON = /\bgit .*\b(?:rebase|merge|cherry-pick) --continue\b/;

function filesSection(calls: Call[], title: string, first: number, source: Source): Section {
  const { cut, words } = source;
  const { folder } = cut.place;
  const all = changedFiles(calls).filter(
    ({ path, action, created }) =>
      !(created && action === 'delete') && !(isTemporary(path) && !isTemporary(folder ?? '')),
  );
  const files = all.slice(-MOST_CHANGED);
  const items = files.map(({ path, action, created }, index): Item => {
    // Removing a folder takes away the files that were changed in it before.
    const isGone = files
      .slice(index + 1)
      .some(
        (later) => later.action === 'delete' && isInside(resolvePath(path, folder), later.path),
      );
    const state = action === 'delete' || isGone ? words.deleted : created && words.created;
    const rank = first + Math.min(ageOf(index, files) * 4, 60);
    return [[rank, pathCode(path, folder) + (state ? ` (${state})` : '')]];
  });
  return { title, layout: 'run', items, total: all.length, counted: words.count.changed };
}

/** The files edited after the last commit, which `git log` cannot tell, and then the others. */
export function fileSections(source: Source, lastCommit: LinkedEvent | undefined): Section[] {
  const { cut, words } = source;
  // Edits that resolve a conflict are committed when the rebase or merge goes on.
  const goesOn = (one: Call): boolean =>
    hasWorked(one) && factsAt(one).commands.some(({ text }) => GOES_ON.test(text));
  const after =
    cut.calls.findLastIndex((one) => one.call === lastCommit || (lastCommit && goesOn(one))) + 1;
  const recent = filesSection(
    cut.calls.slice(after),
    lastCommit ? words.changedSince : words.changed,
    12,
    source,
  );
  const lead = [words.noCommit, cut.calls.some(({ unlogged }) => unlogged) ? words.unlogged : ''];
  if (cut.calls.some((one) => one.result?.entry.status === 'unknown' && changesMade(one).length))
    lead.unshift(words.attempted);
  recent.lead = lead.filter(Boolean).join(' ');
  const before = cut.calls.slice(0, after).filter((one) => changesMade(one).length);
  return [recent, filesSection(before, words.changedBefore, 52, source)];
}
