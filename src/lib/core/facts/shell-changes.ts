/** The project's files that a shell call is shown to have written or removed. */

import type { ChangeSummary, ScriptCommand } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { baseName } from '../text/format';
import { isAbsolute, resolvePath, spelledLike } from './paths';
import { isCheckKind } from './programs';
import { callsUpTo } from './recent';
import { exitedWell, mayBeSkipped, type Run } from './run';
import { folderOf, isLocated, isProject, scriptOf, type Site } from './site';

/** A write that fails says so in the output, even where a later command hides its exit code. */
function wroteSilently(command: ScriptCommand, run: Run): boolean {
  const { commands, exitCode, output } = run;
  const { conditional, chain } = command;
  if (conditional || output.missesFile || mayBeSkipped(command, run)) return false;
  if (exitCode !== 0 && (exitCode === undefined || chain === 0)) return false;
  const followsCheck = commands
    .slice(0, commands.indexOf(command))
    .some((one) => one.chain === chain && isCheckKind(one.purpose) && !one.masked);
  return !output.errorFrom || (output.errorFrom === 'check' && !followsCheck);
}

/** Whether a call of its history read or wrote a file of this name. */
function hasMet(call: LinkedEvent, path: string): boolean {
  const name = baseName(path);
  for (const { entry } of callsUpTo(call)) {
    const { meaning, gist, changes } = entry;
    if (meaning === 'read' && gist.endsWith(name)) return true;
    const written =
      meaning === 'run' ? scriptOf(entry).flatMap(({ writes }) => writes ?? []) : changes;
    if (written?.some((one) => one.action !== 'delete' && one.path.endsWith(name))) return true;
  }
  return false;
}

export function shellChanges(run: Run, call: LinkedEvent, site: Site): ChangeSummary[] {
  return run.commands.flatMap((command) => {
    if (!command.writes) return [];
    const isDone = exitedWell(command, run) || wroteSilently(command, run);
    return (isDone ? command.writes : []).flatMap((change) => {
      if (!isLocated(change.path, command, site)) return [];
      // After a failed `cd`, a relative path leads somewhere else.
      if (run.output.missing === 'folder' && command.folder && !isAbsolute(change.path)) return [];
      // `rm -f` is how one removes a file that may not be there.
      if (command.text.startsWith('rm -f ') && !hasMet(call, change.path)) return [];
      const path = resolvePath(change.path, folderOf(command, call.entry, site));
      const isKept = isProject(path, site) && !/(?:^|\/)(?:\.git|node_modules)(?:\/|$)/.test(path);
      return isKept ? { ...change, path: spelledLike(path, site.root) } : [];
    });
  });
}
