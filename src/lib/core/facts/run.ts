import type { Output, ScriptCommand } from '../model/facts';

/** A shell call that has ended: what was asked for, and what came back. */
export interface Run {
  commands: ScriptCommand[];
  output: Output;
  /** Absent where the call failed without one, as when it timed out or a hook blocked it. */
  exitCode?: number;
  /** Nothing says that it failed, but the log holds no exit code, so it may not even have ended. */
  exitUnknown?: boolean;
}

/** Whether a command's own words are in the output, which shows that the shell came to it. */
function hasSpoken(command: ScriptCommand, { commands, output }: Run): boolean {
  const isOnly = (same: (other: ScriptCommand) => boolean): boolean =>
    commands.filter(same).length === 1;
  const { says, git, purpose } = command;
  if (says) return Boolean(output.said?.includes(says)) && isOnly((other) => other.says === says);
  if (git) {
    const isPrinted = output.git?.some(({ action }) => action === git.action) ?? false;
    return isPrinted && isOnly((other) => other.git?.action === git.action);
  }
  const hasTested =
    (output.passed ?? output.failed) !== undefined || Boolean(output.succeeded?.includes('test'));
  return purpose === 'test' && hasTested && isOnly((other) => other.purpose === 'test');
}

/** Whether a command is shown to have exited with 0. */
export function exitedWell(command: ScriptCommand, run: Run): boolean {
  const { commands, output, exitCode } = run;
  if (command.ownsExit && exitCode === 0) return true;
  const later = commands
    .slice(commands.indexOf(command) + 1)
    .filter(({ chain }) => chain === command.chain);
  const echoes = commands.filter(({ echoesExit }) => echoesExit);
  const isEchoedWell = (one: ScriptCommand): boolean =>
    output.exits?.length === echoes.length && output.exits[echoes.indexOf(one)] === 0;
  if (isEchoedWell(command)) return true;
  return (
    !command.masked &&
    !command.conditional &&
    later.some((one) => hasSpoken(one, run) || (!one.masked && isEchoedWell(one)))
  );
}

/** Whether anything that a command had to complain of would be in the output. */
function isInFullView(command: ScriptCommand, { output }: Run): boolean {
  const { view, limit = 0, conditional, name } = command;
  if (conditional || output.isCut) return false;
  // Go's tools end on their complaints, each of a few lines at most, so `tail -5` keeps one.
  const keepsComplaint = /^go (?:build|vet)$/.test(name) && limit >= 5;
  // `head` keeps the first complaint, unless banners or a linter's warnings have filled it.
  const isFilled = name === 'eslint' || output.lines - output.telling >= limit;
  if (view === 'head') return output.lines < limit || !isFilled;
  return !view || (view === 'tail' && (output.lines < limit || keepsComplaint));
}

/** An earlier command of its `&&` chain may have failed unseen, as the search in `grep x f && tsc; echo`. */
export const mayBeSkipped = (command: ScriptCommand, { commands }: Run): boolean =>
  command.chain > 0 &&
  commands
    .slice(0, commands.indexOf(command))
    .some(
      (one) =>
        one.chain === command.chain && /^(?:e?grep|rg|test|\[|which|command)$/.test(one.name),
    );

/** A command that prints only when something is wrong did run, and nothing in the output is wrong. */
export function ranSilently(command: ScriptCommand, run: Run): boolean {
  const { output, exitCode } = run;
  const isClean = exitCode === 0 && !output.errorFrom && !output.doubtful;
  return isClean && isInFullView(command, run) && !mayBeSkipped(command, run);
}
