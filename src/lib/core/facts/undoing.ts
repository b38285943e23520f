/** Tells a git command that threw the agent's work away from one that only tidied up. */

import type { GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import { endOf } from './paths';
import { callsUpTo } from './recent';

/** These keep commits, or changes, somewhere else before a reset takes them off the branch. */
const SAVES =
  /^git (?:-C \S+ )?(?:branch [^-]|checkout -b|switch -c|cherry-pick|tag [^-]|stash(?: push| -|$))|^cp \S+ \/tmp\//;

/** Tests whether a restoring command reaches a file. One that names no path reaches all. */
function reachOf(command: string): (path: string) => boolean {
  const words = / (?:checkout|restore) (.*)/.exec(command)?.[1]?.split(' ') ?? [];
  const named = words
    .filter((word) => !/^(?:-|HEAD$)/.test(word))
    .map((word) => endOf(word.replace(/["']|…$/g, '')));
  if (!named.length || named.includes('/')) return () => true;
  return (path) => named.some((one) => `${endOf(path)}/`.includes(`${one}/`));
}

/** Whether the calls before an act show work of the agent's that the act then removed. */
function removesWork(call: LinkedEvent, { discards, subject = '' }: GitAct): boolean {
  if (/\bgit (?:-C \S+ )?revert\b/.test(subject)) return true;
  const reaches = reachOf(subject);
  for (const earlier of callsUpTo(call)) {
    const { git, changes, commands } = factsOf(earlier);
    if (commands.some(({ text }) => SAVES.test(text))) return false;
    // What one call changes and restores is an experiment, such as breaking code to see a test fail.
    if (earlier === call) continue;
    if (git.some(({ action, elsewhere }) => action === 'commit' && !elsewhere)) return !!discards;
    if (!discards && changes.some(({ path }) => reaches(path))) return true;
  }
  return false;
}

/** The act with which a call undid work. A `git reset --hard` with nothing to lose is none. */
export const undoingBy = (call: LinkedEvent): GitAct | undefined =>
  factsOf(call).git.find(
    (act) => !act.elsewhere && (act.action === 'revert' || act.discards) && removesWork(call, act),
  );
