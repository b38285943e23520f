/** The checks of a call, taken together: which of them ran, and what is told of them. */

import { digest } from '../model/digest';
import { CHECK_KINDS, type Check, type CheckKind, type ScriptCommand } from '../model/facts';
import { shorten } from '../text/shorten';
import { isCheckKind, isScripted } from './programs';
import { exitedWell, type Run } from './run';
import { outcomeOf } from './verdict';

/** `npm run check` and `make verify` may run tests and builds as well, and `typecheck` is no linter. */
const hasVagueName = ({ name, purpose }: ScriptCommand): boolean =>
  purpose === 'lint' &&
  /^(?:p?npm|node --run|yarn|bun|g?make|just|mise|task|turbo|nx|gradlew?|mvnw?|rake) (?!.*(?:lint|vet|fmt|format))/.test(
    name,
  );

/** The kind of the check that failed, if its words tell it or every other kind is shown to have passed. */
function failedKind(checks: ScriptCommand[], run: Run): Check['kind'] {
  const { failed, passed, succeeded, errorForms = [] } = run.output;
  const kindsOf = (some: ScriptCommand[]): CheckKind[] =>
    CHECK_KINDS.filter((kind) => some.some(({ purpose }) => purpose === kind));
  const kinds = kindsOf(checks);
  if ((failed || errorForms[0] === 'test') && kinds.includes('test')) return 'test';
  const isCleared = (check: ScriptCommand): boolean => {
    const { purpose, name } = check;
    // `gofmt -l` exits with 0 whatever it finds.
    if (name !== 'gofmt' && exitedWell(check, run)) return true;
    // Good news from ruff says nothing of mypy, nor of the rest of a task named `check`.
    if (hasVagueName(check) || checks.some((one) => one !== check && one.purpose === purpose))
      return false;
    if (purpose === 'test') return Boolean(passed) && !errorForms.includes('test');
    // A task may run several tools, and one of them may fail after another's word of success.
    if (run.output.taskFailed && isScripted(check)) return false;
    // Biome says "No fixes applied" above its errors too.
    if (purpose === 'lint' && errorForms.includes('verdict')) return false;
    return Boolean(succeeded?.some((kind) => kind === purpose));
  };
  const [suspect, other] =
    kinds.length > 1 ? kindsOf(checks.filter((one) => !isCleared(one))) : kinds;
  return other ? undefined : suspect;
}

/** In `rm *.db && npm test`, the only output is the complaint of the first command. */
function stoppedBefore({ commands, output, exitCode }: Run): boolean {
  const { failedTool, telling } = output;
  if (!exitCode || !failedTool || telling > 2) return false;
  const first = commands.findIndex(({ purpose }) => isCheckKind(purpose));
  const culprit = commands.findIndex(({ name, text }) =>
    failedTool === 'no matches' ? text.includes('*') : name.split(' ')[0] === failedTool,
  );
  return culprit >= 0 && culprit <= first && commands.slice(culprit).every(({ chain }) => !chain);
}

/**
 * Whether the output says that a call's checks could not be started. A missing program
 * counts only if it ended the call or is one of theirs, because a shell's profile can miss one too.
 */
export function neverStarted(run: Run): boolean {
  const { commands, output, exitCode } = run;
  const { missing, missingAmong = [] } = output;
  // `gofmt -w && go build` stops at a syntax error, and so does `cargo fmt && cargo test`.
  const isUnparsed = output.errorForms?.join() === 'diagnostic' && output.isSyntaxError;
  const formatter = commands.find(
    ({ name, purpose }) => /^(?:gofmt|cargo fmt)\b/.test(name) && purpose === 'other',
  );
  if (isUnparsed && formatter)
    return commands.every(
      (one, at) =>
        !isCheckKind(one.purpose) ||
        (one.chain === formatter.chain && at > commands.indexOf(formatter)),
    );
  if (stoppedBefore(run)) return true;
  if (!missing || output.errorFrom !== 'shell') return false;
  if (output.succeeded ?? output.passed ?? output.failed) return false;
  return commands.some(
    (one) =>
      isCheckKind(one.purpose) &&
      !exitedWell(one, run) &&
      (missing !== 'program' ||
        exitCode === 127 ||
        one.text.split(' ').some((word) => missingAmong.includes(word))),
  );
}

/** Clients trim blank lines, so `tail` may have cut an output that looks a little shorter. */
const mayBeCut = ({ limit = Infinity }: ScriptCommand, { output }: Run): boolean =>
  !!output.isCut || output.lines + Math.min(3, limit / 4) >= limit;

/** The checks that had something to check. Where `tail` cut the output, an earlier part may have had. */
function checksIn(commands: ScriptCommand[], run: Run | undefined): ScriptCommand[] {
  const checks = commands.filter(
    ({ purpose, name }) => isCheckKind(purpose) && name.split(' ')[0] !== run?.output.absent,
  );
  if (!run) return checks;
  if (neverStarted(run)) return [];
  const { checkedNothing, errorFrom } = run.output;
  const [idle, ...others] = checks.filter(
    ({ purpose }) => purpose === checkedNothing || checkedNothing === 'any',
  );
  const isCutOff =
    idle &&
    (idle.name === 'go test' || run.output.isByTarget || isScripted(idle)) &&
    mayBeCut(idle, run);
  return others.length || errorFrom === 'check' || isCutOff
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

/** Whether the counts cover all tests that the checks ran. After a failure, the later ones may not have run. */
function isWholeCount(checks: ScriptCommand[], run: Run, outcome: Check['outcome']): boolean {
  const { counts = 0, hasUncounted } = run.output;
  const isCutOff = (one: ScriptCommand): boolean =>
    !!run.output.isByTarget && mayBeCut(one, run) && !/ --(?:lib|bin|test)\b/.test(one.text);
  const runs = checks
    .filter(({ purpose }) => purpose === 'test')
    .map(({ name, text }) => (name === 'cargo test' ? name : text));
  // More counts than runs are those of a run made twice, or of a task's workspaces, of which a cut may hide some.
  const isInDoubt =
    counts > new Set(runs).size &&
    !run.output.isByTarget &&
    checks.some((one) => one.purpose === 'test' && (mayBeCut(one, run) || !isScripted(one)));
  return (
    !hasUncounted &&
    !isInDoubt &&
    !(run.output.isCut && checks.some(isScripted)) &&
    !checks.some(isCutOff) &&
    (outcome === 'failed' || counts >= new Set(runs).size)
  );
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
  if (
    fits &&
    run &&
    isWholeCount(checks, run, outcome) &&
    (!isCut || checks.length === 1) &&
    !mayRepeatCounts(checks, commands)
  )
    Object.assign(check, { passed, failed });
  if (run && check.outcome === 'failed') {
    if (error) check.error = error;
    check.kind = failedKind(checks, run);
  }
  if (check.kind === 'lint' && checks.some(hasVagueName)) check.kind = fits ? 'test' : undefined;
  return check;
}
