/** Whether some checks passed or failed. Either needs evidence, and without it the outcome is unknown. */

import type { Check, ScriptCommand } from '../model/facts';
import { announcesFailure, runsTask } from './programs';
import { exitedWell, mayBeSkipped, ranSilently, type Run } from './run';

/** A check's own closing words say that it passed, and no filter can have hidden a failure. */
function saysItPassed(check: ScriptCommand, checks: ScriptCommand[], run: Run): boolean {
  const { output, exitCode } = run;
  const { purpose, view, limit = Infinity, conditional, quiet } = check;
  // "13 passed" on a line of its own says nothing of failures, if their line may have been cut off.
  const mayHideFailures =
    output.failed === undefined &&
    (view === 'some' ||
      (view === 'tail' && output.lines >= limit && (limit < 3 || output.doubtful)));
  const hasTally = output.passed
    ? !output.failed && !mayHideFailures
    : output.failed === 0 && output.passed !== 0;
  // ESLint is silent if it has nothing to say, but closes its warnings with a count of errors.
  const hasNoVerdict = quiet && !(check.name === 'eslint' && checks.length === 1);
  if (
    conditional ||
    hasNoVerdict ||
    (output.errorFrom && !(hasTally && output.errorFrom === 'any'))
  )
    return false;
  if (view !== 'tail' && output.lines >= limit) return false;
  // A runner prints its count last, so the count shows that it ended where no exit code does.
  if (run.exitUnknown ? !hasTally : check.ownsExit && exitCode !== 0) return false;
  // One verdict cannot speak for two commands, unless each would have shown its failure.
  const twins = checks.filter((other) => other.purpose === purpose && !other.quiet);
  const isFiltered = view === 'some' || view === 'none' || view === 'failures';
  if (twins.length > 1 && (isFiltered || output.doubtful)) return false;
  if (purpose === 'test' && hasTally) return !isFiltered || !output.doubtful;
  if (isFiltered || (output.isCut && view !== 'tail' && output.doubtful)) return false;
  // A script named `check` may chain several tools, and the first one's verdict is not the last's.
  if (view === 'errors' && purpose !== 'test') return false;
  return (
    Boolean(output.succeeded?.some((kind) => kind === purpose)) ||
    (purpose === 'lint' && view === 'tail' && Boolean(output.succeeded) && checks.length === 1)
  );
}

/** A runner that always closes with an error line if its task fails has ended without one. */
function endedWithoutError(check: ScriptCommand, run: Run): boolean {
  const { output, exitCode } = run;
  const { view, limit = 0, conditional } = check;
  if (exitCode !== 0 || conditional || output.errorFrom || output.failed || output.isCut)
    return false;
  const showsEnd = !view || (view === 'tail' && limit >= 3);
  return showsEnd && output.telling > 0 && announcesFailure(check) && !mayBeSkipped(check, run);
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
  const { commands, output } = run;
  // `gofmt -l` exits with 0 whatever it finds.
  if (check.name === 'gofmt' && (output.namesGoFile || output.isCut)) return false;
  if (exitedWell(check, run) && (check.name !== 'gofmt' || commands.length > 1)) return true;
  if (saysItPassed(check, checks, run) || endedWithoutError(check, run)) return true;
  if (isOnePackageOk(check, checks, run)) return true;
  // These end with one verdict each, so no filter that lets all of them through has hidden a failure.
  const runners = commands.filter(({ name }) => /^(?:nx|turbo) /.test(name));
  if (runners.includes(check) && output.runnersDone === runners.length) return true;
  if (!ranSilently(check, run)) return false;
  const echoed = commands.filter(({ says }) => says).length;
  // `go test` is silent too behind a filter that drops only its good news.
  const isQuiet = check.quiet === true || check.name === 'go test';
  if (check.purpose === 'test' && !isQuiet) return !output.telling;
  return (
    output.telling <= echoed ||
    (isQuiet && commands.some((one) => !one.quiet && !one.says && one !== check))
  );
}

/** In `npm run generate && npm test`, an error may be the first command's, and the tests never ran. */
function mayBeAnothers(checks: ScriptCommand[], run: Run): boolean {
  const { errorForms: forms = [], failed } = run.output;
  const isOfTests = Boolean(failed) || forms.includes('test');
  if (isOfTests && checks.some(({ purpose }) => purpose === 'test')) return false;
  const others = run.commands.filter(({ purpose }) => /^(?:other|install|git)$/.test(purpose));
  // A compiler that fails names a place in the code, so other words may be those of any script.
  if (checks.every(({ quiet }) => quiet) && !forms.includes('diagnostic'))
    return others.some(({ purpose, name }) => purpose !== 'git' || name === 'git commit');
  return others.some((one) => {
    if (exitedWell(one, run)) return false;
    if (one.name === 'git commit') return run.exitCode !== 0;
    const onlyTidies = one.purpose === 'install' || /fmt|format|prettier| mod$/.test(one.name);
    return runsTask(one) && !(onlyTidies && forms.length);
  });
}

function hasFailed(checks: ScriptCommand[], run: Run): boolean {
  const { commands, output, exitCode } = run;
  if (output.figure && checks.some(({ view, conditional }) => view === 'failures' && !conditional))
    return true;
  if (output.failed || output.errorFrom === 'check') return !mayBeAnothers(checks, run);
  if (output.errorFrom === 'shell') return false;
  const listsFiles = commands.filter((one) => !one.says && !checks.includes(one)).length > 0;
  if (output.namesGoFile && !listsFiles && checks.some(({ name }) => name === 'gofmt')) return true;
  const echoes = commands.filter(({ echoesExit }) => echoesExit);
  const isAligned = output.exits?.length === echoes.length;
  const isAlone = (check: ScriptCommand): boolean =>
    commands.every((one) => one.chain !== check.chain || checks.includes(one));
  if (isAligned && checks.some((one) => output.exits?.[echoes.indexOf(one)] && isAlone(one)))
    return true;
  // From 124 up, the code says that the command was stopped or never started.
  if (!exitCode || exitCode < 0 || exitCode >= 124) return false;
  // `. .venv/bin/activate` says so when it fails.
  const isCleared = (one: ScriptCommand): boolean =>
    exitedWell(one, run) || (/^(?:\.|source)(?: |$)/.test(one.name) && !output.errorFrom);
  const suspects = commands.filter((one) => one.chain === 0 && !one.says && !isCleared(one));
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
  const passing = checks.filter((check) => hasPassed(check, checks, run));
  if (!checks.every((check) => passing.some((one) => isRerun(one, check, run))))
    return hasFailed(checks, run) ? 'failed' : 'unknown';
  // The exit code and the words disagree, as when a script swallows a failure.
  return output.failed || (output.errorFrom === 'check' && !output.passed) ? 'unknown' : 'passed';
}
