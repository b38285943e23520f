/** Reads what the lines of an output say of checks. */

import type { CheckKind, Output, OutputPart } from '../model/facts';
import {
  ABSENT,
  ALL_TASKS,
  ANY_ERROR,
  DIAGNOSTIC,
  DOUBT,
  FROM_PROFILE,
  GO_PACKAGE_OK,
  HOOK_PASSED,
  isComplaint,
  LAST_IF_WELL,
  NO_FILE,
  NO_FILES,
  NO_FOLDER,
  NO_PROGRAM,
  NO_TARGETS,
  NO_TASK,
  NO_TESTS,
  OWN_CLOSINGS,
  RUNNER_ERROR,
  SHELL_ERROR,
  SOME_TESTS,
  SUCCESS,
  SYNTAX_ERROR,
  TEST_FAILURE,
  TOOL_ERROR,
  VERDICT,
} from './check-words';
import { readTally } from './tallies';

const MOST_LISTED = 8;

function noteSuccess(kind: CheckKind, output: Output): void {
  if (!output.succeeded?.includes(kind)) (output.succeeded ??= []).push(kind);
}

/** Gives whether the line is a check's own word that it succeeded. */
function readSuccess(line: string, output: Output): boolean {
  const isAll = ALL_TASKS.test(line);
  if (isAll && !line.startsWith('Exited')) output.runnersDone = (output.runnersDone ?? 0) + 1;
  let isSuccess = false;
  for (const [kind, pattern] of SUCCESS) {
    if (!isAll && !pattern.test(line)) continue;
    isSuccess = true;
    noteSuccess(kind, output);
  }
  const mayClose = isSuccess || line.startsWith('Done in ');
  const program = mayClose && OWN_CLOSINGS.find(([, pattern]) => pattern.test(line))?.[0];
  if (program && (output.closedBy ??= []).length < MOST_LISTED) output.closedBy.push(program);
  if (line.endsWith('Passed') && HOOK_PASSED.test(line)) output.hookPassed = true;
  return isSuccess || LAST_IF_WELL.test(line);
}

/** Keeps a short verdict, such as `BUILD OK`, that an `echo` may have printed. */
function readSaid(line: string, output: Output): void {
  const isVerdict =
    line.length <= 60 &&
    /^[^:]*(?:\b|_)(?:ok|pass(?:ed|es)?|clean|success\w*|succeeded|done|green)\W*$|^[\w -]+: (?:ok|clean|pass(?:ed)?)$/i.test(
      line,
    ) &&
    !/^[\d✓✔(]|\.\.\./.test(line);
  if (isVerdict && (output.said ??= []).length < MOST_LISTED) output.said.push(line);
}

/** A test that passed may have any words in its name. */
export const isPassedTest = (line: string): boolean =>
  /^(?:\(pass\)|=== RUN|test .* \.\.\. (?:ok|ignored)$|\S+\.py::.* PASSED\b|[✓✔] .*\d ?m?s\)?$(?<!built in .*))/.test(
    line,
  );

/** Reads the lines of one output into `output`, in order. */
export class CheckLines {
  private readonly errors: Partial<Record<'shell' | 'check' | 'runner' | 'any' | 'file', string>> =
    {};
  /** The total that Python's unittest gives on one line, before its verdict on a later one. */
  private unittests?: number;
  private hasRunTests = false;
  /** How many tests a TAP plan such as `1..8` announced, and have not yet passed. */
  private planned = 0;

  constructor(private readonly output: Output) {}

  /** Gives whether the line is a check's closing word of success, or its count of tests. */
  read(line: string, above: string, part: OutputPart): boolean {
    const { output } = this;
    if (line.startsWith('--- PASS')) {
      this.hasRunTests = true;
      return false;
    }
    let counted = readTally(line, output);
    const isClosing = readSuccess(line, output) || this.fulfilsPlan(line) || Boolean(counted);
    readSaid(line, output);
    this.unittests = Number(/^Ran (\d+) tests? in /.exec(line)?.[1]) || this.unittests;
    if (this.unittests && /^(?:OK|FAILED)(?: \(|$)/.test(line)) {
      const counts = line.replace(/(\w+)=(\d+)/g, '$2 $1');
      counted = readTally(`${this.unittests} tests, 0 failures ${counts}`, output);
      this.unittests = undefined;
    }
    if (counted) this.noteCount(line);
    else if (GO_PACKAGE_OK.test(line)) output.hasUncounted = true;
    if (NO_TESTS.test(line)) output.checkedNothing = 'test';
    else if (NO_FILES.test(line)) output.checkedNothing = 'lint';
    else if (NO_TARGETS.test(line)) output.checkedNothing = 'any';
    this.hasRunTests ||= SOME_TESTS.test(line);
    if (/^(?:[✓✔]|ok\s|=== |✖ (?:\d+ problems? \()?0 errors)/.test(line)) return isClosing;
    if (line.includes('not found') && FROM_PROFILE.test(line)) return false;
    const mayBeAbsent = line.includes(' not ') || line.includes(' unavailable');
    const absent = mayBeAbsent && ABSENT.exec(line)?.slice(1).find(Boolean);
    if (absent) output.absent ??= absent;
    const isError = this.readError(line, above, counted === 'errors');
    if (!part.doubtful && DOUBT.test(line)) output.doubtful = part.doubtful = true;
    if (isError) part.hasError = true;
    if (line.endsWith('.go') && !line.includes(' ')) output.namesGoFile = part.namesGoFile = true;
    return isClosing && !isError;
  }

  /** Cargo counts each target apart, and some runners give their failures a line of their own. */
  private noteCount(line: string): void {
    const isCargo = line.startsWith('test result');
    if ((isCargo && this.output.isByTarget) || /^(?:[#ℹ] fail|\d+ (?:tests? )?fail\w*$)/.test(line))
      return;
    if (isCargo) this.output.isByTarget = true;
    this.output.counts = (this.output.counts ?? 0) + 1;
  }

  /** Bats has no closing line. Its run is whole when each test of its plan has said "ok". */
  private fulfilsPlan(line: string): boolean {
    if (/^1\.\.\d+$/.test(line)) this.planned = Number(line.slice(3));
    if (!this.planned || !/^ok \d+ [^-]/.test(line) || --this.planned) return false;
    this.output.hasUncounted = true;
    noteSuccess('test', this.output);
    return true;
  }

  private readError(line: string, above: string, countsErrors: boolean): boolean {
    const { output, errors } = this;
    const isBelow = isComplaint(above, line);
    const form =
      countsErrors || TEST_FAILURE.test(line)
        ? 'test'
        : isBelow || DIAGNOSTIC.test(line)
          ? 'diagnostic'
          : VERDICT.test(line) && 'verdict';
    if (form) {
      // Go's bare "FAIL" and Biome's ruled heading say less than the line after them.
      if (errors.check === 'FAIL' || errors.check?.endsWith('━━')) errors.check = line;
      errors.check ??= isBelow && line.startsWith('-->') ? above : line;
      if (!output.errorForms?.includes(form)) (output.errorForms ??= []).push(form);
    } else if (SHELL_ERROR.test(line)) {
      errors.shell ??= line;
      if (/^Command aborted$|^\[Request interrupted/.test(line)) output.wasAborted = true;
      if (NO_FOLDER.test(line)) output.missing = 'folder';
      else if (NO_TASK.test(line)) output.missing ??= 'task';
      else if (NO_PROGRAM.test(line)) output.missing ??= 'program';
    } else if (RUNNER_ERROR.test(line)) errors.runner ??= line;
    else {
      output.failedTool ??= TOOL_ERROR.exec(line)?.slice(1).find(Boolean);
      const isError = ANY_ERROR.test(line);
      if (isError) errors.any ??= line;
      if (!NO_FILE.test(line) || FROM_PROFILE.test(line) || /^\[?warn/i.test(line)) return isError;
      errors.file ??= line;
      output.missesFile = true;
    }
    return true;
  }

  /** Gives the line that best says what is wrong. */
  finish(): string | undefined {
    const { output, errors } = this;
    if (output.passed === 0 && !output.failed) output.checkedNothing ??= 'test';
    const hasCounted = Boolean(output.passed) || Boolean(output.failed);
    if (output.checkedNothing === 'test' && (this.hasRunTests || hasCounted))
      delete output.checkedNothing;
    const { check, shell, runner, any = errors.file } = errors;
    // A task that ends on a missing program has checked nothing.
    if (runner && output.missing === 'program') output.missing = 'task';
    if (runner) output.taskFailed = true;
    if (check ?? shell ?? runner ?? any)
      output.errorFrom = check ? 'check' : shell ? 'shell' : runner ? 'check' : 'any';
    const error = check ?? shell ?? any ?? runner;
    if (error) this.classify(error);
    return error;
  }

  private classify(error: string): void {
    const { output } = this;
    if (error.startsWith('error: ')) output.isToolError = true;
    if (SYNTAX_ERROR.test(error)) output.isSyntaxError = true;
    if (output.missing === 'program') output.missingAmong = error.split(/[\s:'"`]+/);
  }
}
