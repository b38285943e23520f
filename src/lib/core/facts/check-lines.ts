/** What test runners, compilers, linters and the shell print of a check. Each pattern is for one line. */

import type { CheckKind, Output } from '../model/facts';
import { anyOf } from '../text/pattern';

const MOST_LISTED = 6;

const ECHOED_EXIT = /^[\w =-]{0,24}(?:exit(?:[ _]?(?:code|status))?|\brc)[:= ]+(\d{1,3})[ =-]*$/i;

/** A complaint about one place in the code. A generator or `go run` prints these too. */
const DIAGNOSTIC = anyOf(
  /\berror (?:TS|CS|MSB|NG)\d+|^error\[[\w-]+\]|^error: (?:could not compile|test failed)/,
  /^(?:vet(?:\.exe)?: )?\S+\.\w+(?::\d+){1,2}:? (?:- )?(?:fatal )?error\b/,
  /^(?:vet(?:\.exe)?: )?\S+\.(?:go|py):\d+:\d+: (?!warning|note)|^\d+:\d+ +error {2}/,
);
const TEST_FAILURE = anyOf(
  /^--- FAIL|^FAIL\b|^FAILED \S|^ERROR \S+\.py|^not ok \d|^\(fail\) |^test \S+ \.\.\. FAILED|^● .+ › /,
  /^✖ failing tests:|Some tests failed\.$|^E {3,}(?:assert |AssertionError)|^\S+\.py:\d+: \w+(?:Error|Exception)$/,
  // Tests that could not be loaded, and errors between tests, are in no count of failed tests.
  /^Test (?:Files|Suites):? +[1-9]\d* failed|^(?:Errors +)?[1-9]\d* errors?$|^# Unhandled error between/,
);
/** A linter or a build says that it failed. */
const VERDICT = anyOf(
  /^✖ \d+ problems? \([1-9]|^Found [1-9]\d* (?:errors?\b(?! \(\d+ fixed, 0 rem))|found [1-9]\d* errors?|^[1-9]\d* issues:$|^error [-•] .*\.dart:\d|^Summary: [1-9]\d* (?:error|issue)/,
  /^(?:\*\* )?(?:BUILD|TEST) FAIL|^(?:> )?Build (?:FAILED|failed|error occurred)|^Failed to compile|^Type error: |^error during build/,
  /^\[warn\] Code style issues|^Format issues found|^[Ww]ould reformat|Imports are incorrectly sorted|^Diff in \S+:\d|^\[ERROR\] .*\.(?:java|kt):/,
  /^× (?:Some \w+ were emitted|Formatter would have)|^\S+ (?:format|organizeImports) ━|^\* [a-z\d_]+: [1-9]\d*$/,
  /^ESLint found too many warnings|^\[ERROR\] Error: Unable to build|\.{4}Failed$/,
);
/** A task runner's last word, which says that a check failed but not why. */
const RUNNER_ERROR =
  /^npm (?:ERR!|error) (?:Lifecycle script|command (?:failed|sh -c))|ELIFECYCLE|^error: (?:script )?".*" exited|^NX +Running targets? .* failed$|^g?make(?:\[\d\])?: \*\*\* \[|^(?:\[\S+\] )?ERROR +(?:task|run) failed|^ERR_PNPM_RECURSIVE_\w+_FAIL|^Failed: +\S+#\w|^Exit status [1-9]|not remade because of errors|^error: Recipe .* failed|^error Command failed|^Exited with code [1-9]/;
const NO_FOLDER = /\bcd:.*[Nn]o such file|^zoxide: (?:no match|you are already)/;
/** The shell could not start a program. The line names the program. */
const NO_PROGRAM =
  /command not found|: not found$|is not recognized as|^env: \S+: No such file|Failed to spawn|No module named '?(?:pytest|mypy|ruff)|unrecognized subcommand/;
/** A runner found no such task, or no project in which to run it. */
const NO_TASK = anyOf(
  /Missing script|^npm error enoent|Script not found|Command "[^"]+" not found|No rule to make target|could not determine executable/,
  /^ERR_PNPM_(?:RECURSIVE_RUN_)?NO_|^No projects matched the filters|This project is configured to use|This is not the tsc command/,
  /^mise ERROR (?:no task|error parsing|Config files)|^error: could not find `Cargo\.toml`|^go: cannot find main module|does not contain main module|^no packages to test|^stat \S+: directory not found/,
);
const STOPPED = /^Command (?:timed out|aborted)/;
const SHELL_ERROR = anyOf(NO_FOLDER, NO_PROGRAM, NO_TASK, STOPPED);
const ANY_ERROR =
  /^(?:[\w.]*(?:Error|Exception)|error|ERROR|fatal|FATAL|panic)(?::| \[)|^\[ERROR\]|^level=error |^mise ERROR|^E {2,}\S|^[✗✘✖×⨯] |^CONFLICT |^! \[(?:remote )?rejected|^pull request create failed/;
/** Commands often go on after this, so any other error is more likely the one that ended the call. */
const NO_FILE = /No such file or directory|[Pp]ermission denied/;
/** The shell's start-up files complain before every command, and say nothing about it. */
const FROM_PROFILE = /^\S*\.(?:bashrc|zshrc|zshenv|z?profile|bash_profile):/;
const DOUBT =
  /\b(?<!\b(?:0|no|No) )(?:errors?|Error|ERROR|fail(?:ed|ure)|FAIL(?:ED)?|fatal|cannot|panic|not found)\b(?![\w./-])|^\[[\w -]+\] › /;

/** A run that matched no tests, or no files, ends well and has checked nothing. */
const NO_TESTS =
  /^ok\s.*\[no tests to run\]$|^No tests? (?:files )?found|did not match any test files|no tests ran in /;
const NO_FILES =
  /^Summary: 0 issues in 0 files|suggestions in 0 files|^(?:Checked|Linting:) 0 file/;
const SOME_TESTS = /^ok\s(?!.*\[no tests to run\]$)/;

const SUCCESS: [CheckKind, RegExp][] = [
  [
    'test',
    /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^PASS$|^OK(?: \(.*\))?$|^\*\* TEST SUCCEEDED|All tests passed!$|^100% tests passed|^Test Results: \d+ passed$/,
  ],
  [
    'build',
    /^(?:✓ )?built in \d|^Finished .*(?:target\(s\)|profile)|^(?:\[INFO\] |\*\* )?BUILD SUCCE|^Build (?:succeeded|complete)|^\[SUCCESS\] Generated static|^webpack.* compiled successfully|Build success in|^[○●ƒ] +\((?:Static|SSG|Dynamic)\)|^Successfully built|^Bundled \d+ modules? in|^Built with build_runner|\[build\] Complete!/,
  ],
  [
    'lint',
    /^0 issues\.$|^All checks passed!$|^Success: no issues found|^(?:[✔✖] )?0 errors, \d+ warn|found 0 errors|^Summary: 0 (?:error|issues in [1-9])|^✖ \d+ problems? \(0 errors|no offenses detected|No ESLint warnings or errors|^All matched files use Prettier|^No (?:issues|vulnerabilities) found|^\[OK\] No errors|^\d+ files? already formatted$|^Checked \d+ files? in .*(?:No fixes applied|Fixed \d+ files?)\.$|^Finished .*(?:target\(s\)|profile)/,
  ],
];
const ALL_TASKS =
  /^Tasks: +(\d+) successful, \1 total|^Exited with code 0$|^NX +Successfully ran target/;

/** A runner's closing line, as opposed to a test's name or a count of files. */
const TALLY = anyOf(
  /^(?:=+ |pytest: )?\d+ (?:passed|failed|errors?|skipped)\b.* in [\d.]+ ?s/,
  /^Tests:? +\d+ (?:passed|failed|skipped|todo)|^test result: |^Summary \[.*tests? run/,
  /^\d+ (?:pass|fail|passing|failing|passed|failed)(?: \([\d.]+ ?m?[sm]?\))?$|^[#ℹ] (?:pass|fail) \d+$/,
  /^\d+ (?:tests? )?(?:passed|failed), \d+ (?:passed|failed)\b|^(?:Passed|Failed)! +- |^(?:ok|FAILED) \| \d+ passed/,
);
/** Runners that give a total and the failures: ExUnit, RSpec, Minitest, XCTest, Maven, PHPUnit. */
const TOTAL =
  /^(?:\d+ \w+, )?(\d+) (?:tests?|examples?|runs|specs?), (?:\d+ assertions, )?\d+ failures?|^Executed (\d+) tests?, with|^(?:\[\w+\] )?Tests(?: run)?: (\d+), (?:Assertions|Failures)(?!.*Time elapsed)|^OK \((\d+) tests?|^(\d+) tests completed|tests? failed out of (\d+)/;

/** How all of those lines open. This one test spares most lines the others. */
const MAY_COUNT = /^(?:[\d=#ℹ[]|[Tt]est|pytest|Summary|Executed|OK |ok \||FAILED \||Passed|Failed)/;

/** Adds up "3 failed" and "Failures: 3" for some words. */
function countIn(line: string, words: string): number {
  const pattern =
    /[a-z]{4}: +\d+,/i.test(line) || /^[#ℹ]/.test(line)
      ? `(?:${words}):? +(\\d+)`
      : `(\\d+) (?:tests? )?(?:${words})\\b`;
  return [...line.matchAll(new RegExp(pattern, 'gi'))].reduce(
    (sum, match) => sum + Number(match[1]),
    0,
  );
}

/** Gives whether the line counts errors. Those may be files that did not load, so they are no failed tests. */
function readTally(line: string, output: Output): boolean {
  if (!MAY_COUNT.test(line)) return false;
  const total = TOTAL.exec(line)?.slice(1).find(Boolean);
  if (!total && !TALLY.test(line)) return false;
  const [failed, errors] = [countIn(line, 'fail(?:ed|ing|ures?)?'), countIn(line, 'errors?')];
  const passed = total
    ? Number(total) - failed - errors - countIn(line, 'skip(?:ped|s)|pending|excluded')
    : countIn(line, 'pass(?:ed|ing)?');
  // XCTest prints its line for each suite and then for all of them.
  if (line.startsWith('Executed')) output.passed = output.failed = 0;
  // Some runners give each figure a line of its own, and a filter may have removed the other.
  const only = /^(?:[#ℹ] |\d+ )(pass|fail)\w*(?: \(.*\)| \d+)?$/.exec(line)?.[1];
  if (only !== 'fail') output.passed = (output.passed ?? 0) + passed;
  if (only !== 'pass') output.failed = (output.failed ?? 0) + failed;
  return errors > 0;
}

function readSuccess(line: string, output: Output): void {
  const isAll = ALL_TASKS.test(line);
  if (isAll && !line.startsWith('Exited')) output.runnersDone = (output.runnersDone ?? 0) + 1;
  for (const [kind, pattern] of SUCCESS) {
    if ((isAll || pattern.test(line)) && !output.succeeded?.includes(kind))
      (output.succeeded ??= []).push(kind);
  }
  if (line.length > 60) return;
  const exit = ECHOED_EXIT.exec(line)?.[1];
  if (exit && (output.exits ??= []).length < MOST_LISTED) output.exits.push(Number(exit));
  const isVerdict =
    /^[^:]*(?:\b|_)(?:ok|pass(?:ed)?|clean|success|done|green)\W*$|^\w+: ok$/i.test(line) &&
    !/^[\d✓✔(]|\.\.\./.test(line);
  if (isVerdict && (output.said ??= []).length < MOST_LISTED) output.said.push(line);
}

/** A test that passed may have any words in its name. */
export const isPassedTest = (line: string): boolean =>
  /^(?:\(pass\)|=== RUN|[✓✔] .*\d ?m?s\)?$(?<!built in .*))/.test(line);

/** Reads the lines of one output into `output`, in order. */
export class CheckLines {
  private readonly errors: Partial<Record<'shell' | 'check' | 'runner' | 'any' | 'file', string>> =
    {};
  /** The total that Python's unittest gives on one line, before its verdict on a later one. */
  private unittests?: number;
  private hasRunTests = false;

  constructor(private readonly output: Output) {}

  read(line: string): void {
    const { output } = this;
    if (line.startsWith('--- PASS')) {
      this.hasRunTests = true;
      return;
    }
    let countsErrors = readTally(line, output);
    readSuccess(line, output);
    this.unittests = Number(/^Ran (\d+) tests? in /.exec(line)?.[1]) || this.unittests;
    if (this.unittests && /^(?:OK|FAILED)(?: \(|$)/.test(line)) {
      const counts = line.replace(/(\w+)=(\d+)/g, '$2 $1');
      countsErrors = readTally(`${this.unittests} tests, 0 failures ${counts}`, output);
      this.unittests = undefined;
    }
    if (NO_TESTS.test(line)) output.checkedNothing = 'test';
    else if (NO_FILES.test(line)) output.checkedNothing = 'lint';
    this.hasRunTests ||= SOME_TESTS.test(line);
    if (/^(?:[✓✔]|ok\s|=== |✖ (?:\d+ problems? \()?0 errors)/.test(line)) return;
    if (line.includes('not found') && FROM_PROFILE.test(line)) return;
    this.readError(line, countsErrors);
    if (!output.doubtful && DOUBT.test(line)) output.doubtful = true;
    if (line.endsWith('.go') && !line.includes(' ')) output.namesGoFile = true;
  }

  private readError(line: string, countsErrors: boolean): void {
    const { output, errors } = this;
    const form =
      countsErrors || TEST_FAILURE.test(line)
        ? 'test'
        : DIAGNOSTIC.test(line)
          ? 'diagnostic'
          : VERDICT.test(line) && 'verdict';
    if (form) {
      errors.check ??= line;
      if (!output.errorForms?.includes(form)) (output.errorForms ??= []).push(form);
    } else if (SHELL_ERROR.test(line)) {
      errors.shell ??= line;
      if (NO_FOLDER.test(line)) output.missing = 'folder';
      else if (NO_TASK.test(line)) output.missing ??= 'task';
      else if (NO_PROGRAM.test(line)) output.missing ??= 'program';
    } else if (RUNNER_ERROR.test(line)) errors.runner ??= line;
    else {
      if (ANY_ERROR.test(line)) errors.any ??= line;
      if (!NO_FILE.test(line) || FROM_PROFILE.test(line) || /^\[?warn/i.test(line)) return;
      errors.file ??= line;
      output.missesFile = true;
    }
  }

  /** Gives the line that best says what is wrong. */
  finish(): string | undefined {
    const { output, errors } = this;
    const hasCounted = Boolean(output.passed) || Boolean(output.failed);
    if (output.checkedNothing === 'test' && (this.hasRunTests || hasCounted))
      delete output.checkedNothing;
    const { check, shell, runner, any = errors.file } = errors;
    // A task that ends on a missing program has checked nothing.
    if (runner && output.missing === 'program') output.missing = 'task';
    if (check ?? shell ?? runner ?? any)
      output.errorFrom = check ? 'check' : shell ? 'shell' : runner ? 'check' : 'any';
    return check ?? shell ?? any ?? runner;
  }
}
