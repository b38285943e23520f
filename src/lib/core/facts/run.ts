import type { Output, ScriptCommand } from '../model/facts';
import { isCheckKind, runsTask } from './programs';

/** A shell call that has ended: what was asked for, and what came back. */
export interface Run {
  commands: ScriptCommand[];
  output: Output;
  /** Absent where the call failed without one, as when it timed out or a hook blocked it. */
  exitCode?: number;
  /** Nothing says that it failed, but the log holds no exit code, so it may not even have ended. */
  exitUnknown?: boolean;
  /** It has ended all the same, and its output is whole. */
  exited?: boolean;
  /** Where `output` tells only of one part: the commands that printed that part. */
  speakers?: ScriptCommand[];
}

/** The call has ended, and its exit code shows no failure. */
export const endedCalmly = ({ exitCode, exited }: Run): boolean => exitCode === 0 || !!exited;

/** Whether a command's own words are in the output, which shows that the shell came to it. */
function hasSpoken(command: ScriptCommand, { commands, output }: Run): boolean {
  const count = (same: (other: ScriptCommand) => unknown): number => commands.filter(same).length;
  const { says, git, purpose } = command;
  if (says) {
    const echoes = count((other) => other.says === says);
    // Other programs draw rules such as `---` too.
    const headings = output.parts?.filter(({ heading }) => heading === says && /\w/.test(says));
    const verdicts = output.said?.filter((line) => line === says);
    return headings?.length === echoes || verdicts?.length === echoes;
  }
  if (git) {
    const isPrinted = output.git?.some(({ action }) => action === git.action) ?? false;
    return isPrinted && count((other) => other.git?.action === git.action) === 1;
  }
  if (purpose === 'test') {
    const hasTested =
      (output.passed ?? output.failed) !== undefined || Boolean(output.succeeded?.includes('test'));
    return hasTested && count((other) => other.purpose === 'test') === 1;
  }
  return (
    isCheckKind(purpose) && !!output.succeeded?.includes(purpose) && speaksAlone(command, commands)
  );
}

/** No other command of the call can print a compiler's or linter's word of success. */
export const speaksAlone = (check: ScriptCommand, commands: ScriptCommand[]): boolean =>
  commands.every((one) =>
    one === check ? !one.quiet : one.quiet || !(isCheckKind(one.purpose) || runsTask(one)),
  );

/** The exit code that an `echo` printed for a command. Echoes with the same label print in order. */
export function echoedExit(command: ScriptCommand, { commands, output }: Run): number | undefined {
  if (!output.exits || command.conditional) return undefined;
  const at = commands.indexOf(command);
  const own = commands.find(({ echoesExit }) => echoesExit?.of === at);
  const label = own?.echoesExit?.label;
  const echoes = commands.filter(({ echoesExit }) => echoesExit?.label === label);
  const printed = output.exits.filter((one) => one.label === label);
  // A bare number may be anyone's, unless the echo is sure to have come last.
  const isSure =
    own && (label || (own === commands.at(-1) && !own.conditional && own.chain !== command.chain));
  return isSure && printed.length === echoes.length
    ? printed[echoes.indexOf(own)]?.code
    : undefined;
}

/** Whether a command is shown to have exited with 0. */
export function exitedWell(command: ScriptCommand, run: Run): boolean {
  const { commands, exitCode } = run;
  if ((command.ownsExit && exitCode === 0) || echoedExit(command, run) === 0) return true;
  if (command.masked || command.conditional) return false;
  return commands
    .slice(commands.indexOf(command) + 1)
    .some(
      (one) => one.chain === command.chain && (hasSpoken(one, run) || echoedExit(one, run) === 0),
    );
}

/**
 * The run with only the part of its output in which a command stands: that between the headings
 * which the call echoes before and after it. A check's complaint counts wherever it is printed,
 * because some clients put the error stream last.
 */
export function partOf(command: ScriptCommand, run: Run): Run | undefined {
  const { commands, output } = run;
  const { parts, errorFrom } = output;
  if (!parts || output.isCut) return undefined;
  const echoes = commands.filter(
    ({ says }) => says && parts.some(({ heading }) => heading === says),
  );
  const isAligned =
    parts.length === echoes.length + 1 &&
    echoes.every(({ says }, at) => parts[at + 1]?.heading === says);
  const at = echoes.filter((one) => commands.indexOf(one) < commands.indexOf(command)).length;
  const part = parts[at];
  if (!isAligned || !part) return undefined;
  const [from, to] = [echoes[at - 1], echoes[at]];
  const { lines, telling, doubtful, namesGoFile, closings, routine, hasError } = part;
  return {
    ...run,
    speakers: commands.slice(from ? commands.indexOf(from) + 1 : 0, to && commands.indexOf(to)),
    output: {
      ...output,
      ...{ lines, telling, doubtful, namesGoFile, closings, routine, endsWell: undefined },
      ...(!closings && { passed: undefined, succeeded: undefined }),
      errorFrom: errorFrom === 'any' && !hasError ? undefined : errorFrom,
    },
  };
}

/** Whether anything that a command had to complain of would be in the output. */
function isInFullView(command: ScriptCommand, run: Run): boolean {
  const { output, speakers = run.commands } = run;
  const { view, limit = 0, conditional, name, quiet } = command;
  if (conditional || output.isCut) return false;
  // Go's tools end on their complaints, each of a few lines at most, so `tail -5` keeps one.
  const keepsComplaint = /^go (?:build|vet)$/.test(name) && limit >= 5;
  // `head` keeps the first complaint, unless banners or a linter's warnings have filled it.
  const isFilled = name === 'eslint' || output.lines - output.telling >= limit;
  if (view === 'head') return output.lines < limit || !isFilled;
  // Every line is another tool's verdict or routine, or an echo, so none is the end of a complaint.
  const { closings = 0, routine = 0 } = output;
  const isExplained =
    quiet && output.telling <= closings + routine + speakers.filter(({ says }) => says).length;
  return !view || (view === 'tail' && (output.lines < limit || keepsComplaint || !!isExplained));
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
  const { output } = run;
  const isClean = endedCalmly(run) && !output.errorFrom && !output.doubtful;
  return isClean && isInFullView(command, run) && !mayBeSkipped(command, run);
}
