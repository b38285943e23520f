import { digest } from '../model/digest';
import { CHECK_KINDS, type Check, type CheckKind, type ScriptCommand } from '../model/facts';
import { shorten } from '../text/shorten';
import { gitActsOf } from './git';
import { announcesFailure, isCheckKind, runsTask } from './programs';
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
  if (conditional || quiet || (output.errorFrom && !(hasTally && output.errorFrom === 'any')))
    return false;
  if (view !== 'tail' && output.lines >= limit) return false;
  // A runner prints its count last, so the count shows that it ended where no exit code does.
  if (run.exitUnknown ? !hasTally : check.ownsExit && exitCode !== 0) return false;
  // One verdict cannot speak for two commands, unless each would have shown its failure.
  const twins = checks.filter((other) => other.purpose === purpose && !other.quiet);
  const isFiltered = view === 'some' || view === 'none';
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
function mayBeAnothers(run: Run): boolean {
  const { errorIsOnly } = run.output;
  const hookFailed = ({ name }: ScriptCommand): boolean => name === 'git commit' && run.exitCode !== 0;
  const mayComplain = ({ name, purpose }: ScriptCommand): boolean =>
    errorIsOnly === 'exit' || (purpose !== 'install' && !/fmt|format|prettier|tidy| mod$/.test(name));
  return (
    errorIsOnly !== undefined &&
    run.commands.some(
      (one) =>
        !isCheckKind(one.purpose) && (runsTask(one) || hookFailed(one)) && mayComplain(one) && !exitedWell(one, run),
    )
  );
}

function hasFailed(checks: ScriptCommand[], run: Run): boolean {
  const { commands, output, exitCode } = run;
  if (output.failed) return true;
  if (output.errorFrom === 'check') return !mayBeAnothers(run);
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

function outcomeOf(checks: ScriptCommand[], run: Run): Check['outcome'] {
  const { output } = run;
  const passing = checks.filter((check) => hasPassed(check, checks, run));
  if (!checks.every((check) => passing.some((one) => isRerun(one, check, run))))
    return hasFailed(checks, run) ? 'failed' : 'unknown';
  // The exit code and the words disagree, as when a script swallows a failure.
  return output.failed || (output.errorFrom === 'check' && !output.passed) ? 'unknown' : 'passed';
}

function failedKind(checks: ScriptCommand[], { output }: Run): Check['kind'] {
  const kinds = CHECK_KINDS.filter((kind) => checks.some(({ purpose }) => purpose === kind));
  if (output.failed && kinds.includes('test')) return 'test';
  const isCleared = (kind: CheckKind): boolean =>
    kind === 'test' ? Boolean(output.passed) : Boolean(output.succeeded?.includes(kind));
  const [suspect, other] = kinds.length > 1 ? kinds.filter((kind) => !isCleared(kind)) : kinds;
  return other ? undefined : suspect;
}

/**
 * Whether the output says that a call's checks could not be started. A missing program
 * counts only if it ended the call or is one of theirs, because a shell's profile can miss one too.
 */
export function neverStarted(run: Run): boolean {
  const { commands, output, exitCode } = run;
  const { missing, error = '' } = output;
  // `gofmt -w && go build` stops at a syntax error, which gofmt words otherwise than the compiler.
  const isUnparsed = output.errorIsOnly && /^\S+\.go:\d+:\d+: (?:expected|illegal|missing ')/.test(error);
  const formatter = commands.find(({ name, purpose }) => /^gofmt\b/.test(name) && purpose === 'other');
  if (isUnparsed && formatter)
    return commands.every((one) => !isCheckKind(one.purpose) || one.chain === formatter.chain);
  if (!missing || output.errorFrom !== 'shell') return false;
  if (output.succeeded ?? output.passed ?? output.failed) return false;
  const words = new Set(error.split(/[\s:'"`]+/));
  return commands.some(
    (one) =>
      isCheckKind(one.purpose) &&
      !exitedWell(one, run) &&
      (missing !== 'program' ||
        exitCode === 127 ||
        one.text.split(' ').some((word) => words.has(word))),
  );
}

/** The checks that had something to check. Where `tail` cut the output, an earlier part may have had. */
function checksIn(commands: ScriptCommand[], run: Run | undefined): ScriptCommand[] {
  const checks = commands.filter(({ purpose }) => isCheckKind(purpose));
  if (!run) return checks;
  if (neverStarted(run)) return [];
  const { checkedNothing, lines, errorFrom, isCut } = run.output;
  const [idle, ...others] = checks.filter(({ purpose }) => purpose === checkedNothing);
  const isPartial = idle?.name === 'go test' && (isCut || lines >= (idle.limit ?? Infinity));
  return others.length || errorFrom === 'check' || isPartial
    ? checks
    : checks.filter((one) => one !== idle);
}

/** `npm test > log; tail log; grep passed log` prints one count twice. */
function mayRepeatCounts(checks: ScriptCommand[], commands: ScriptCommand[]): boolean {
  const readers = commands.filter(({ name }) => /^(?:cat|tail|head|e?grep|rg|sed)$/.test(name));
  const isTeed = commands.some(({ name }) => name === 'tee');
  return isTeed
    ? readers.length > 0
    : readers.length > checks.length && checks.some(({ view }) => view === 'none');
}

/** The checks among some commands. Without a `run` they have not ended, so the outcome is unknown. */
export function checkOf(
  commands: ScriptCommand[],
  run: Run | undefined,
  folderOf: (command: ScriptCommand) => string,
): Check | undefined {
  let checks = checksIn(commands, run);
  const kind = CHECK_KINDS.find((one) => checks.some(({ purpose }) => purpose === one));
  if (!kind) return undefined;
  let outcome = run ? outcomeOf(checks, run) : 'unknown';
  // Tests that are shown to pass are not unknown because a filter hid the verdict of a linter.
  const tests = checks.filter(({ purpose }) => purpose === 'test');
  const isPartial =
    !!run &&
    outcome === 'unknown' &&
    tests.length > 0 &&
    !run.output.runnersDone &&
    outcomeOf(tests, run) === 'passed';
  if (isPartial) [checks, outcome] = [tests, 'passed'];
  const check: Check = {
    kind,
    outcome,
    ...(isPartial && { isPartial: true }),
    command: shorten([...new Set(checks.map(({ text }) => text))].join(' && '), 240),
    key: digest([...new Set(checks.map((one) => `${folderOf(one)} ${one.text}`))].join()),
  };
  const { passed, failed, error, isCut } = run?.output ?? {};
  // Counts of passing tests beside a failure would be those of some other part of the run.
  const fits = check.outcome === 'failed' ? failed : check.outcome === 'passed' && passed;
  if (fits && (!isCut || checks.length === 1) && !mayRepeatCounts(checks, commands))
    Object.assign(check, { passed, failed });
  if (!run || check.outcome !== 'failed') return check;
  if (error) check.error = error;
  check.kind = failedKind(checks, run);
  return check;
}

/**
 * The checks that git's hooks ran for a commit or push that went through. They are known only by
 * their own summaries, so no other command of the call may be able to print one.
 */
export function hookCheckOf(
  run: Run,
  folderOf: (command: ScriptCommand) => string,
): Check | undefined {
  const { passed, failed, succeeded, errorFrom } = run.output;
  const kind = passed ? 'test' : CHECK_KINDS.find((one) => succeeded?.includes(one));
  if (!kind || failed || errorFrom === 'check') return undefined;
  const isTooQuiet = ({ name, says }: ScriptCommand): boolean =>
    Boolean(says) || /^(?:git (?:add|commit|push|status)|cd)$/.test(name);
  if (!run.commands.every(isTooQuiet)) return undefined;
  const [hooked] = gitActsOf(run).at(-1) ?? [];
  if (!hooked) return undefined;
  return {
    kind,
    outcome: 'passed',
    command: `${hooked.name} (hooks)`,
    key: digest(`${folderOf(hooked)} hooks`),
    ...(passed ? { passed, failed } : {}),
  };
}
