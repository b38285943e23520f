/** The checks that git's hooks run for a commit or a push. */

import { digest } from '../model/digest';
import { CHECK_KINDS, type Check, type ScriptCommand } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { gitActsOf } from './git';
import { callsUpTo } from './recent';
import type { Run } from './run';
import { scriptOf } from './site';

type Verdict = Omit<Check, 'key' | 'command'> & { hooked: ScriptCommand };

export const hasHooks = ({ name }: ScriptCommand): boolean =>
  name === 'git commit' || name === 'git push';

/** A hook is known only by what it prints, so no other command may be able to print the same. */
const onlyGitSpeaks = (commands: ScriptCommand[]): boolean =>
  commands.every(({ name, says }) => says || /^(?:git (?:add|commit|push|status)|cd)$/.test(name));

/** A check printed its complaint, and the commit or push did not go through. */
function refusal(run: Run): Verdict | undefined {
  const { errorForms, passed, failed, error, refused } = run.output;
  // A test may print anything, so where all tests passed, something else stopped git.
  const hasComplaint = failed || (errorForms && !passed);
  const isRefused = run.exitCode === 1 || (run.exitCode === 0 && refused);
  if (!hasComplaint || !isRefused || !onlyGitSpeaks(run.commands)) return undefined;
  const done = new Set(gitActsOf(run).map(([command]) => command));
  const [hooked, next] = run.commands.filter((one) => hasHooks(one) && !done.has(one));
  // A commit that printed nothing may have been made, and then the push after it was refused.
  if (!hooked || (next && (hooked.quiet || hooked.view))) return undefined;
  const kind = failed || errorForms?.[0] === 'test' ? 'test' : undefined;
  return { hooked, kind, outcome: 'failed', error, ...(failed ? { passed, failed } : {}) };
}

/** Whether hooks refused the last try at this command, in this folder, that did not skip them. */
function wasRefused({ name, folder }: ScriptCommand, call: LinkedEvent): boolean {
  for (const earlier of callsUpTo(call)) {
    if (earlier === call || earlier.entry.meaning !== 'run') continue;
    const commands = scriptOf(earlier.entry);
    if (!commands.some((one) => one.name === name && !one.skipsHooks)) continue;
    const { output, exitCode, status } = earlier.result?.entry ?? {};
    if (!output) continue;
    const code = exitCode ?? (status === 'ok' ? 0 : output.exitCode);
    const hooked = refusal({ commands, output, exitCode: code })?.hooked;
    if (hooked)
      return hooked.name === name && (!folder || !hooked.folder || hooked.folder === folder);
    if (status === 'ok') return false;
  }
  return false;
}

/** The command went through, and its hooks printed their summary or had refused it the last time. */
function acceptance(run: Run, call: LinkedEvent): Verdict | undefined {
  const { passed, failed, succeeded, errorFrom } = run.output;
  if (failed || errorFrom === 'check') return undefined;
  const done = gitActsOf(run).flatMap(([command]) => (hasHooks(command) ? command : []));
  const kind = passed ? 'test' : CHECK_KINDS.find((one) => succeeded?.includes(one));
  const last = done.at(-1);
  if (kind && last && onlyGitSpeaks(run.commands))
    return { hooked: last, kind, outcome: 'passed', ...(passed ? { passed, failed } : {}) };
  const hooked = done.find((one) => !one.skipsHooks && wasRefused(one, call));
  return hooked && { hooked, outcome: 'passed' };
}

export function hookCheckOf(
  run: Run,
  call: LinkedEvent,
  folderOf: (command: ScriptCommand) => string,
): Check | undefined {
  if (!run.commands.some(hasHooks)) return undefined;
  const verdict = refusal(run) ?? acceptance(run, call);
  if (!verdict) return undefined;
  const { hooked, ...check } = verdict;
  return { ...check, command: `${hooked.name} (hooks)`, key: digest(`${folderOf(hooked)} hooks`) };
}
