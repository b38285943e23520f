/** Whether some checks passed or failed. Either needs evidence, and without it the outcome is unknown. */

import type { Check, ScriptCommand } from '../model/facts';
import {
  alwaysSumsUp,
  announcesFailure,
  closesOnlyOnSuccess,
  isScripted,
  mayRunChecks,
  runsHooks,
  runsTask,
} from './programs';
import {
  echoedExit,
  endedCalmly,
  exitedWell,
  mayBeSkipped,
  partOf,
  ranSilently,
  speaksAlone,
  type Run,
} from './run';

/** A check's own closing words say that it passed, and no filter can have hidden a failure. */
function saysItPassed(check: ScriptCommand, checks: ScriptCommand[], run: Run): boolean {
  const { output, exitCode } = run;
  const { purpose, view, limit = Infinity, conditional, quiet } = check;
  // "13 passed" on a line of its own says nothing of failures, if their line may have been cut off.
  const mayHideFailures =
    output.failed === undefined &&
    (view === 'some' ||
      (view === 'tail' && output.lines >= limit && (limit < 3 || output.doubtful)));
  // Cargo stops at the first target that fails, and its last one, the doc tests, is often empty.
  const mayBeEmpty = check.name === 'cargo test' && view === 'tail' && !!output.endsWell;
  const hasTally = output.passed
    ? !output.failed && !mayHideFailures
    : output.failed === 0 && (output.passed !== 0 || mayBeEmpty);
  // ESLint is silent if it has nothing to say, but closes its warnings with a count of errors.
  const hasNoVerdict = quiet && !(check.name === 'eslint' && checks.length === 1);
  if (
    conditional ||
    hasNoVerdict ||
    (output.errorFrom && !(hasTally && output.errorFrom === 'any'))
  )
    return false;
  const hasSucceeded = Boolean(output.succeeded?.some((kind) => kind === purpose));
  if (view !== 'tail' && output.lines >= limit) return false;
  // A runner prints its count last, so the count shows that it ended where no exit code does.
  if (run.exitUnknown ? !hasTally && !run.exited : check.ownsExit && exitCode !== 0) return false;
  // One verdict cannot speak for two commands, unless each would have shown its failure.
  const twins = checks.filter((other) => other.purpose === purpose && !other.quiet);
  const isFiltered = view === 'some' || view === 'none' || view === 'failures';
  const hasEachCount =
    purpose === 'test' &&
    output.counts === twins.length &&
    output.failed === 0 &&
    !twins.some(isScripted);
  if (twins.length > 1 && ((isFiltered && !hasEachCount) || output.doubtful)) return false;
  if (purpose === 'test' && hasTally) return !isFiltered || !output.doubtful;
  if (isFiltered || (output.isCut && view !== 'tail' && output.doubtful)) return false;
  // A script named `check` may chain several tools, and the first one's verdict is not the last's.
  if (view === 'errors' && purpose !== 'test') return false;
  return (
    hasSucceeded ||
    (purpose === 'lint' && view === 'tail' && Boolean(output.succeeded) && checks.length === 1)
  );
}

/** The command has ended, its last lines are in the output, and no line reports an error. */
function endsWithoutError(check: ScriptCommand, run: Run): boolean {
  const { output } = run;
  const { view, limit = 0, conditional } = check;
  if (!endedCalmly(run) || conditional || output.errorFrom || output.failed || output.isCut)
    return false;
  // Clients trim blank lines, so `head` may have cut an output that looks a little shorter.
  const showsEnd =
    !view || (view === 'tail' ? limit >= 3 : view === 'head' && output.lines + 3 <= limit);
  return showsEnd && !mayBeSkipped(check, run);
}

/** Its runner would have closed with an error line, or the last of its scripts closed on a success. */
function endedWell(check: ScriptCommand, run: Run): boolean {
  if (!endsWithoutError(check, run)) return false;
  const { output, commands } = run;
  const announces = announcesFailure(check);
  // Bun keeps silent about the exit code 2, with which `tsc` and ESLint follow their own complaints.
  // A runner that could not even begin says so in a few lines of its own.
  const isInDoubt =
    output.doubtful &&
    (check.name.startsWith('bun ') || output.lines < Math.min(check.limit ?? 8, 8));
  if (output.telling && announces && !isInDoubt) return true;
  // npm goes on to the next workspace after one has failed.
  const mayGoOn = / (?:--workspaces|-ws|--no-bail|--continue|-k)\b|timeout /.test(check.text);
  const isAlone = commands.every(
    (one) => one === check || (one.purpose === 'write' && commands.at(-1) !== one),
  );
  return !!output.endsWell && !output.doubtful && isAlone && !mayGoOn;
}

/** A filter such as `grep error` would have shown any failure of this program, and shows none. */
function showsNoComplaint(check: ScriptCommand, run: Run): boolean {
  const { commands, output, exitCode } = run;
  const { view, limit = Infinity, conditional } = check;
  // pre-commit may fail before any hook, in words of its own.
  if (runsHooks(check) && !output.hookPassed) return false;
  if (view !== 'complaints' || conditional || output.isCut || output.lines >= limit) return false;
  // `grep` exits with 1 where it finds nothing.
  const isOfGrep = exitCode === 1 && !output.telling && commands.length === 1;
  const isClean = !output.errorFrom && !output.doubtful && !output.failed;
  return (endedCalmly(run) || isOfGrep) && isClean && !mayBeSkipped(check, run);
}

/** Cargo prints "Finished" only where all went well, so no filter matters, nor what runs after it. */
function closedOnSuccess(check: ScriptCommand, { commands, output, exitCode }: Run): boolean {
  const hasSucceeded = output.succeeded?.some((kind) => kind === check.purpose);
  const isBlamed = exitCode && check.ownsExit && commands.at(-1) === check;
  return (
    !!hasSucceeded &&
    !isBlamed &&
    output.errorFrom !== 'check' &&
    closesOnlyOnSuccess(check) &&
    speaksAlone(check, commands)
  );
}

/** Each run of this program printed its own closing line, which no task of the call can have printed. */
function closedInOwnWords(check: ScriptCommand, { commands, output, exitCode }: Run): boolean {
  const program = output.closedBy?.find((one) => `${check.name} `.startsWith(`${one} `));
  if (!program || output.errorFrom === 'check' || (exitCode && check.ownsExit)) return false;
  const isSame = ({ name }: ScriptCommand): boolean => `${name} `.startsWith(`${program} `);
  const lines = output.closedBy?.filter((one) => one === program) ?? [];
  return (
    lines.length === commands.filter(isSame).length &&
    commands.every((one) => isSame(one) || !(isScripted(one) || runsHooks(one)))
  );
}

/** pre-commit names each hook with its outcome, so all of its lines must be in view. */
function allHooksPassed(check: ScriptCommand, run: Run): boolean {
  const { view, limit = 0 } = check;
  const isWhole = !view || (view === 'tail' && run.output.lines + 1 < limit);
  return runsHooks(check) && !!run.output.hookPassed && isWhole && endsWithoutError(check, run);
}

/** Go closes the tests of a package with "ok" or "PASS" only if all passed, so no filter matters. */
function isOnePackageOk(check: ScriptCommand, checks: ScriptCommand[], { output }: Run): boolean {
  if (check.name !== 'go test' || check.conditional || !output.succeeded?.includes('test'))
    return false;
  const packages = check.text.split(' ').filter((word) => /^\.|…$|\$[({\w]/.test(word));
  const isOnly = checks.every((one) => one === check || one.purpose !== 'test');
  return (
    isOnly &&
    output.errorFrom !== 'check' &&
    packages.length === 1 &&
    !/\.\.\.|…|\$/.test(packages.join())
  );
}

function hasPassed(check: ScriptCommand, checks: ScriptCommand[], run: Run): boolean {
  const { commands, output, speakers = commands } = run;
  // `gofmt -l` exits with 0 whatever it finds.
  if (check.name === 'gofmt' && (output.namesGoFile || output.isCut)) return false;
  if (exitedWell(check, run) && (check.name !== 'gofmt' || commands.length > 1)) return true;
  if (saysItPassed(check, checks, run) || endedWell(check, run)) return true;
  if (closedOnSuccess(check, run) || closedInOwnWords(check, run)) return true;
  if (allHooksPassed(check, run)) return true;
  if (isOnePackageOk(check, checks, run) || showsNoComplaint(check, run)) return true;
  // These end with one verdict each, so no filter that lets all of them through has hidden a failure.
  const runners = commands.filter(({ name }) => /^(?:nx|turbo) /.test(name));
  if (runners.includes(check) && output.runnersDone === runners.length) return true;
  // A task that starts one of them closes with its verdict, which a filter for failures lets through.
  const isOnlyFiltered = checks.every((one) => (one.view === 'errors') === (one === check));
  if (
    output.runnersDone &&
    isScripted(check) &&
    isOnlyFiltered &&
    endedCalmly(run) &&
    !output.errorFrom &&
    !output.doubtful &&
    !runners.length
  )
    return true;
  if (!ranSilently(check, run) || alwaysSumsUp(check)) return false;
  const echoed = speakers.filter(({ says }) => says).length;
  // `go test` is silent too behind a filter that drops only its good news.
  const isQuiet = check.quiet === true || check.name === 'go test';
  if (check.purpose === 'test' && !isQuiet) return !output.telling;
  return (
    output.telling <= echoed ||
    (isQuiet && speakers.some((one) => !one.quiet && !one.says && one !== check))
  );
}

/** In `npm run generate && npm test`, an error may be the first command's, and the tests never ran. */
function mayBeAnothers(checks: ScriptCommand[], run: Run): boolean {
  const { errorForms: forms = [], failed } = run.output;
  const isOfTests = Boolean(failed) || forms.includes('test');
  const others = run.commands.filter(({ purpose }) => /^(?:other|install|git)$/.test(purpose));
  // "[lint] ERROR task failed" is a task runner's, and the call asked those only for checks.
  const isOfTask = run.output.taskFailed && checks.some(isScripted);
  if (
    isOfTask &&
    !others.some(
      (one) => isScripted(one) || one.git || /^(?:docker|ssh|(?:ba)?sh)\b/.test(one.name),
    )
  )
    return false;
  if (others.some((one) => mayRunChecks(one) && !exitedWell(one, run))) return true;
  if (isOfTests && checks.some(({ purpose }) => purpose === 'test')) return false;
  // The checks say that they passed, and a program that is not known here ran after them.
  const later = run.commands.slice(run.commands.findLastIndex((one) => checks.includes(one)) + 1);
  if (
    checks.every(({ purpose }) => run.output.succeeded?.some((kind) => kind === purpose)) &&
    later.some((one) => one.purpose === 'other' && !exitedWell(one, run))
  )
    return true;
  // A compiler that fails names a place in the code, so other words may be those of any script.
  if (checks.every(({ quiet }) => quiet) && !forms.includes('diagnostic'))
    return others.some(({ purpose, name }) => purpose !== 'git' || name === 'git commit');
  return others.some((one) => {
    if (exitedWell(one, run)) return false;
    if (one.name === 'git commit') return run.exitCode !== 0;
    const onlyTidies = one.purpose === 'install' || /fmt|format|prettier| mod$/.test(one.name);
    return runsTask(one) && !(onlyTidies && (forms.length || !isScripted(one)));
  });
}

/** `gofmt -l` complains by naming files, and no other command can have printed those names. */
const listsGoFiles = (
  check: ScriptCommand,
  checks: ScriptCommand[],
  { commands, speakers = commands, output }: Run,
): boolean =>
  check.name === 'gofmt' &&
  !!output.namesGoFile &&
  speakers.every((one) => one.says || checks.includes(one));

/** From 124 up, a code says that the command was stopped or never started, unless it crashed. */
const isFailure = (code = 0): boolean => (code > 0 && code < 124) || [134, 139, 255].includes(code);

/** Tests may print a compiler's words and pass. Cargo, unlike other runners, compiles between its counts. */
const quotesComplaint = (checks: ScriptCommand[], { output, exitCode }: Run): boolean =>
  !exitCode &&
  !!output.passed &&
  !output.failed &&
  !output.errorForms?.includes('test') &&
  checks.every(
    (one) => one.purpose === 'test' && !isScripted(one) && !one.name.startsWith('cargo '),
  );

function hasFailed(checks: ScriptCommand[], run: Run): boolean {
  const { commands, output, exitCode } = run;
  if (output.figure && checks.some(({ view, conditional }) => view === 'failures' && !conditional))
    return true;
  if (quotesComplaint(checks, run)) return false;
  if (output.failed || output.errorFrom === 'check') return !mayBeAnothers(checks, run);
  if (output.errorFrom === 'shell') return false;
  // A compiler or linter that runs alone prints no one else's errors.
  const isAlone = commands.every(
    (one) => one.says || (checks.includes(one) && one.purpose !== 'test' && !isScripted(one)),
  );
  if (isAlone && output.isToolError && !output.succeeded) return true;
  if (checks.some((check) => listsGoFiles(check, checks, partOf(check, run) ?? run))) return true;
  // File tools name themselves when they fail, and `. .venv/bin/activate` complains too.
  const isCleared = (one: ScriptCommand): boolean =>
    !!one.says ||
    exitedWell(one, run) ||
    (/^(?:\.|source|eval)(?: |$)/.test(one.name) && !output.errorFrom) ||
    (/^(?:cp|mv|rm|mkdir|touch|chmod|cat|tail|tee|sed -i)$/.test(one.name) &&
      !output.failedTool &&
      !output.isCut &&
      !one.masked &&
      one.view !== 'some' &&
      !!output.telling);
  const suspectsIn = (chain: number): ScriptCommand[] =>
    commands.filter((one) => one.chain === chain && !isCleared(one));
  const isBlamed = (check: ScriptCommand): boolean =>
    isFailure(echoedExit(check, run)) &&
    suspectsIn(check.chain).every((one) => checks.includes(one));
  if (checks.some(isBlamed)) return true;
  const suspects = isFailure(exitCode) ? suspectsIn(0) : [];
  return suspects.length > 0 && suspects.every((one) => one.ownsExit && checks.includes(one));
}

/** A check run twice with no change between, as in `npm test > log || npm test`, has one outcome. */
function isRerun(one: ScriptCommand, other: ScriptCommand, { commands }: Run): boolean {
  if (one === other) return true;
  // In a loop, the same words with a variable in them are another check each time.
  if (one.text.includes('$') || one.text !== other.text || one.folder !== other.folder)
    return false;
  const places = [commands.indexOf(one), commands.indexOf(other)];
  const between = commands.slice(Math.min(...places) + 1, Math.max(...places));
  return between.every(({ purpose }) => purpose === 'look');
}

export function outcomeOf(checks: ScriptCommand[], run: Run): Check['outcome'] {
  const { output } = run;
  const passing = checks.filter((check) =>
    [run, partOf(check, run)].some((seen) => seen && hasPassed(check, checks, seen)),
  );
  if (!checks.every((check) => passing.some((one) => isRerun(one, check, run))))
    return hasFailed(checks, run) ? 'failed' : 'unknown';
  // One of several checks found nothing to check, and its words do not tell which.
  if (output.checkedNothing === 'any') return 'unknown';
  // The exit code and the words disagree, as when a script swallows a failure.
  return output.failed || (output.errorFrom === 'check' && !output.passed) ? 'unknown' : 'passed';
}
