/** The project's files that a shell call is shown to have written or removed. */

import type { ChangeSummary, ScriptCommand } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { baseName } from '../text/format';
import { endOf, isAbsolute, isInside, resolvePath, spelledLike } from './paths';
import { isCheckKind } from './programs';
import { callsUpTo } from './recent';
import { exitedWell, mayBeSkipped, type Run } from './run';
import { folderOf, isLocated, isProjectsOwn, scriptOf, type Site } from './site';

/** A write that fails says so in the output, even where a later command hides its exit code. */
function wroteSilently(command: ScriptCommand, run: Run): boolean {
  const { commands, exitCode, output } = run;
  const { conditional, chain, view } = command;
  // `2>/dev/null` or a filter may have taken the complaint. `mayBeAbsent` decides for `rm`.
  if (view === 'some' && command.name !== 'rm') return false;
  if (conditional || output.missesFile || mayBeSkipped(command, run)) return false;
  if (exitCode !== 0 && (exitCode === undefined || chain === 0)) return false;
  const before = commands
    .slice(0, commands.indexOf(command))
    .filter((one) => one.chain === chain && !one.masked);
  // In `git show x >/dev/null 2>&1 && cp a b || echo none`, the first command can fail unseen.
  if (before.some(({ hidesErrors }) => hidesErrors)) return false;
  const followsCheck = before.some(({ purpose }) => isCheckKind(purpose));
  return !output.errorFrom || (output.errorFrom === 'check' && !followsCheck);
}

/** What the calls of a history last show of a file. One path may be given from a deeper folder. */
function lastSeen(call: LinkedEvent, path: string): 'there' | 'gone' | undefined {
  const [name, end] = [baseName(path), endOf(path)];
  const isSame = (other: string): boolean =>
    other.endsWith(name) &&
    // On Windows, an edit names `C:\app\a.ts` and Git Bash `/c/app/a.ts`.
    (endOf(other).endsWith(end) || end.endsWith(endOf(other)) || isInside(other, path));
  const isWithin = (other: string): boolean => endOf(other).includes(`${end}/`);
  for (const earlier of callsUpTo(call)) {
    const { entry, result } = earlier;
    if (earlier !== call && result?.entry.status !== 'ok') continue;
    if (entry.meaning === 'read' && (isSame(entry.gist) || isWithin(entry.gist))) return 'there';
    const written =
      entry.meaning === 'run'
        ? scriptOf(entry).flatMap(({ writes }) => writes ?? [])
        : entry.changes;
    const last = written?.findLast(
      (one) => isSame(one.path) && (earlier !== call || one.action !== 'delete'),
    );
    if (last) return last.action === 'delete' ? 'gone' : 'there';
    if (written?.some((one) => one.action !== 'delete' && isWithin(one.path))) return 'there';
  }
  return undefined;
}

/** `rm -f` and `git rm` also succeed where the file is not there. A forced `rm` is often a precaution. */
function mayBeAbsent(
  { name, text, view }: ScriptCommand,
  call: LinkedEvent,
  path: string,
): boolean {
  if (name === 'git rm' && !text.includes('--ignore-unmatch'))
    return lastSeen(call, path) === 'gone';
  const isForced =
    /rm (?:.* )?(?:-[a-zA-Z]*f|--force|--ignore-unmatch)| -(?:ErrorAction|EA) /i.test(text);
  return (isForced || view === 'some') && lastSeen(call, path) !== 'there';
}

const LOCK_FILE = /(?:[.-]lock(?:b|\.json|\.yaml)?|go\.sum)$/;

/** What is left of a change when its call ends. */
function lasting(
  change: ChangeSummary,
  command: ScriptCommand,
  run: Run,
): ChangeSummary | undefined {
  const at = run.commands.indexOf(command);
  const later = run.commands.slice(at + 1).filter((one) => exitedWell(one, run));
  const isRestored = later.some(
    ({ git, text }) => git?.action === 'revert' && text.split(' ').includes(change.path),
  );
  if (isRestored) return undefined;
  if (change.action !== 'delete') return change;
  const isBackup = run.commands.slice(0, at).some(({ text, writes }) => {
    const suffix = /^(?:g?sed|perl) (?:-\w+ )*-\w*i ?'?(\.\w+)/.exec(text)?.[1];
    return suffix && writes?.some(({ path }) => path + suffix === change.path);
  });
  if (isBackup) return undefined;
  const isMadeAgain = run.commands
    .slice(at + 1)
    .some(({ purpose, name, text }) =>
      purpose === 'install'
        ? LOCK_FILE.test(change.path)
        : /^(?:cp|git clone)$/.test(name) &&
          endOf(text.split(' ').at(-1) ?? '') === endOf(change.path),
    );
  return isMadeAgain ? { ...change, action: 'update' } : change;
}

export function shellChanges(run: Run, call: LinkedEvent, site: Site): ChangeSummary[] {
  return run.commands.flatMap((command) => {
    if (!command.writes || (run.output.askedFirst && /^(?:rm|mv|cp)$/.test(command.name)))
      return [];
    const isDone = exitedWell(command, run) || wroteSilently(command, run);
    return (isDone ? command.writes : []).flatMap((write) => {
      const change = lasting(write, command, run);
      if (!change || !isLocated(change.path, command, site)) return [];
      // After a failed `cd`, a relative path leads somewhere else.
      if (run.output.missing === 'folder' && command.folder && !isAbsolute(change.path)) return [];
      if (change.action === 'delete' && mayBeAbsent(command, call, change.path)) return [];
      const path = resolvePath(change.path, folderOf(command, call.entry, site));
      return isProjectsOwn(path, site) ? { ...change, path: spelledLike(path, site.root) } : [];
    });
  });
}
