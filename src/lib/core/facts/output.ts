/** Reads what tools print. Each pattern is tried on one short line. */

import type { CheckKind, GitAct, Output } from '../model/facts';
import { oneLine, stripTerminalCodes } from '../text/shorten';
import { readPullStates } from './pull-requests';

/** Of a longer output, only this many characters at each end are read. */
const END = 30_000;
const LONGEST_LINE = 400;
const MESSAGE = 200;
const MOST_LISTED = 6;
const MOST_GIT_LINES = 60;
const MOST_LOGGED = 20;

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'));

/** Lines without any of these are skipped at once, which is most of them. */
const MAY_TELL =
  /err|fail|pass|ok\b|succe|test|exampl|issue|problem|found|fatal|panic|exit|built|compil|finish|check|clean|done|offen|branch|changed|nothing|commit|reject|already|cannot|no such|denied|abort|time[d ]|->|\.\.\.\w+\/|\/pull|merge|HEAD|^Updated|^Stopped at|up.to.date|conflict|format|[✓✔✗✘✖×●⨯]|:\d+:\d|^[0-9a-f]{7}|^\[|^E {2}|\.go$|^zoxide/i;
/** What task runners put before each line: `web:test: `, `[lint] `, `packages/ui build: `. */
const PREFIX =
  /^(?:[@\w/.-]+[: ](?:test|build|lint|typecheck|check)[\w:-]*: |\[(?:[\w/.-]*:)?(?:test|lint|build|type|check)[\w:-]*\] )/;
const BANNER =
  /^(?:[>$] (?!Build error)|npm (?:warn|notice)|\(no output\)|\(\w+ completed with no output|Shell cwd was reset|Debugger attached|Waiting for the debugger|go: downloading|Resolv(?:ing|ed)|Saved lockfile)/;
const EXIT = /^(?:Exit code:?|Exit Code:|Command exited with code) (-?\d+)$/;
const ECHOED_EXIT = /^[\w =-]{0,24}(?:exit(?:[ _]?(?:code|status))?|\brc)[:= ]+(\d{1,3})[ =-]*$/i;

const CHECK_ERROR = anyOf(
  /\berror (?:TS|CS|MSB|NG)\d+|^error\[[\w-]+\]|^error: (?:could not compile|test failed)/,
  /^(?:vet(?:\.exe)?: )?\S+\.\w+(?::\d+){1,2}:? (?:- )?(?:fatal )?error\b/,
  /^(?:vet(?:\.exe)?: )?\S+\.(?:go|py):\d+:\d+: (?!warning|note)|^\d+:\d+ +error {2}/,
  /^--- FAIL|^FAIL\b|^FAILED \S|^ERROR \S+\.py|^not ok \d|^\(fail\) |^test \S+ \.\.\. FAILED|^● .+ › /,
  /^✖ \d+ problems? \([1-9]|^Found [1-9]\d* (?:errors?\b(?! \(\d+ fixed, 0 rem))|found [1-9]\d* errors?|^[1-9]\d* issues:$|^error [-•] .*\.dart:\d|^Summary: [1-9]\d* (?:error|issue)/,
  /^(?:\*\* )?(?:BUILD|TEST) FAIL|^(?:> )?Build (?:FAILED|failed|error occurred)|^Failed to compile|^Type error: |^error during build/,
  /^\[warn\] Code style issues|^Format issues found|^[Ww]ould reformat|Imports are incorrectly sorted|^Diff in \S+:\d|^\[ERROR\] .*\.(?:java|kt):/,
);
/** A task runner's last word, which says that a check failed but not why. */
const RUNNER_ERROR =
  /^npm (?:ERR!|error) (?:Lifecycle script|command (?:failed|sh -c))|ELIFECYCLE|^error: (?:script )?".*" exited|^NX +Running targets? .* failed$|^g?make(?:\[\d\])?: \*\*\* \[|^ERROR +(?:task|run) failed|^error: Recipe .* failed|^error Command failed|^Exited with code [1-9]/;
const SHELL_ERROR =
  /command not found|: not found$|\bcd:.*[Nn]o such file|^zoxide: (?:no match|you are already)|is not recognized as|Missing script|^npm error enoent|Script not found|Command "[^"]+" not found|No rule to make target|No module named '?(?:pytest|mypy|ruff)|^Command (?:timed out|aborted)|Failed to spawn|could not determine executable/;
const ANY_ERROR =
  /^(?:[\w.]*(?:Error|Exception)|error|ERROR|fatal|FATAL|panic)(?::| \[)|^\[ERROR\]|^E {2,}\S|^[✗✘✖×⨯] |^CONFLICT |^! \[(?:remote )?rejected|No such file or directory|[Pp]ermission denied/;
const DOUBT =
  /\b(?<!\b(?:0|no|No) )(?:errors?|Error|ERROR|fail(?:ed|ure)|FAIL(?:ED)?|fatal|cannot|panic|not found)\b(?![\w./-])/;
const REFUSED =
  /^(?:nothing (?:added )?to commit|no changes added to commit|fatal: |error: |CONFLICT |Aborting|husky - |! \[(?:remote )?rejected|pull request create failed|GraphQL: |X Pull request)|already exists|was already merged|is not mergeable|hook.* failed/;

const SUCCESS: [CheckKind, RegExp][] = [
  [
    'test',
    /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^PASS$|^OK(?: \(.*\))?$|^\*\* TEST SUCCEEDED|All tests passed!$|^100% tests passed/,
  ],
  [
    'build',
    /^(?:✓ )?built in \d|^Finished .*(?:target\(s\)|profile)|^(?:\[INFO\] |\*\* )?BUILD SUCCE|^Build (?:succeeded|complete)|^\[SUCCESS\] Generated static|^webpack.* compiled successfully|Build success in|^[○●ƒ] +\((?:Static|SSG|Dynamic)\)|^Successfully built|^Built with build_runner|\[build\] Complete!/,
  ],
  [
    'lint',
    /^0 issues\.$|^All checks passed!$|^Success: no issues found|^0 errors, \d+ warn|found 0 errors|^Summary: 0 (?:error|issues in [1-9])|^✖ \d+ problems? \(0 errors|no offenses detected|No ESLint warnings or errors|^All matched files use Prettier|^No (?:issues|vulnerabilities) found|^\[OK\] No errors|^\d+ files? already formatted$|^Checked \d+ files? in .*(?:No fixes applied|Fixed \d+ files?)\.$|^Finished .*(?:target\(s\)|profile)/,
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

function readTally(line: string, output: Output): void {
  const total = TOTAL.exec(line)?.slice(1).find(Boolean);
  if (!total && !TALLY.test(line)) return;
  const failed = countIn(line, 'fail(?:ed|ing|ures?)?|errors?');
  const passed = total
    ? Number(total) - failed - countIn(line, 'skip(?:ped|s)|pending|excluded')
    : countIn(line, 'pass(?:ed|ing)?');
  // XCTest prints its line for each suite and then for all of them.
  if (line.startsWith('Executed')) output.passed = output.failed = 0;
  output.passed = (output.passed ?? 0) + passed;
  output.failed = (output.failed ?? 0) + failed;
}

function gitActIn(line: string): GitAct | undefined {
  let match = /^\[(\S+|detached HEAD) (?:\(root-commit\) )?([0-9a-f]{7,40})\] (.*)/.exec(line);
  if (match) {
    const branch = match[1] === 'detached HEAD' ? undefined : match[1];
    return { action: 'commit', branch, hash: match[2], subject: oneLine(match[3] ?? '', 160) };
  }
  if (
    (match = /^(?:Switched to (?:a new |and reset )?branch|Already on|Reset branch) '(.+)'/.exec(
      line,
    ))
  )
    return { action: 'branch', branch: match[1] };
  if (
    (match = /^HEAD is now at ([0-9a-f]{7,40})|^Updating [0-9a-f]+\.\.([0-9a-f]{7,40})$/.exec(line))
  )
    return { action: 'reset', hash: match[1] ?? match[2] };
  // rtk, which shortens output for agents, prints only this of a commit.
  if ((match = /^ok ([0-9a-f]{7})$/.exec(line))) return { action: 'commit', hash: match[1] };
  if (/^Updated \d+ paths? from the index/.test(line)) return { action: 'revert' };
  if ((match = /^Stopped at ([0-9a-f]{7,40})\.\.\./.exec(line)))
    return { action: 'reset', hash: match[1] };
  if (/^(?:Successfully rebased|Merge made by)/.test(line)) return { action: 'reset' };
  if (
    (match =
      /^(?:\* \[new branch\]|(?:\+ )?[0-9a-f]{7,}\.{2,3}[0-9a-f]{7,}) +\S+ +-> (?!origin\/|upstream\/|FETCH_HEAD)(\S+)/.exec(
        line,
      ))
  )
    return { action: 'push', branch: match[1] };
  if ((match = /[Mm]erged pull request \S*#(\d+)/.exec(line)))
    return { action: 'merge', number: Number(match[1]) };
  return pullRequestAt(line);
}

/** The pull request whose address is the whole of a text. */
export function pullRequestAt(url: string): GitAct | undefined {
  const number = /^https?:\/\/\S+\/(?:pull|pulls|merge_requests|pull-requests)\/(\d+)$/.exec(
    url,
  )?.[1];
  return number ? { action: 'pull-request', url, number: Number(number) } : undefined;
}

function add<Item>(list: Item[] | undefined, item: Item, most = MOST_LISTED): Item[] {
  return list && list.length >= most ? list : [...(list ?? []), item];
}

function readSuccess(line: string, output: Output): void {
  const isAll = ALL_TASKS.test(line);
  if (isAll && !line.startsWith('Exited')) output.runnersDone = (output.runnersDone ?? 0) + 1;
  for (const [kind, pattern] of SUCCESS) {
    if ((isAll || pattern.test(line)) && !output.succeeded?.includes(kind))
      output.succeeded = add(output.succeeded, kind);
  }
  if (line.length > 60) return;
  const exit = ECHOED_EXIT.exec(line)?.[1];
  if (exit) output.exits = add(output.exits, Number(exit));
  if (
    /^[^:]*(?:\b|_)(?:ok|pass(?:ed)?|clean|success|done|green)\W*$|^\w+: ok$/i.test(line) &&
    !/^[\d✓✔(]|\.\.\./.test(line)
  )
    output.said = add(output.said, line);
}

function readGit(line: string, output: Output): void {
  const act = gitActIn(line);
  if (act) output.git = add(output.git, act, MOST_GIT_LINES);
  const [, hash, subject] =
    /^([0-9a-f]{7,40})(?: (?:\((?:HEAD|origin|tag)[^)]*\) )?(.+))?$/.exec(line) ?? [];
  if (hash)
    output.logged = add(
      output.logged,
      { hash, subject: subject && oneLine(subject, 160) },
      MOST_LOGGED,
    );
  if (/^\d+ files? changed|^(?:create|delete) mode \d/.test(line)) output.hasStat = true;
  const level = /^Your branch is up.to.date with '[^/]+\/(.+)'|^(?:##|\*) (\S+)\.{3}\w+\/\2$/.exec(
    line,
  );
  if (level) output.pushedBranch = level[1] ?? level[2];
  if (line === 'Everything up-to-date') output.upToDate = add(output.upToDate, 'push');
  if (/^(?:Already|Current branch \S+ is) up.to.date\.$/.test(line))
    output.upToDate = add(output.upToDate, 'reset');
  if (REFUSED.test(line) && !line.endsWith('working tree clean')) output.refused = true;
  else if (line.startsWith('nothing to commit')) output.wasClean = true;
}

/** A tool that opens a pull request answers in JSON, with the new address among its first fields. */
function pullRequestInJson(text: string): GitAct | undefined {
  const url = /"(?:html_|web_)?url": ?"(https?:\/\/(?!api\.)[^"]+\/(?:pull|merge_requests)\/\d+)"/i;
  return text.startsWith('{') ? pullRequestAt(url.exec(text.slice(0, END))?.[1] ?? '') : undefined;
}

/** Codex's header, which results stored by the first release may still have. */
const PROCESS_HEADER =
  /^Command: [^]{0,8000}?\nProcess (?:exited with code (-?\d+)|running with session ID)[^]{0,100}?\nOutput:\n?/;

export function readOutput(whole: string): Output {
  const [header = '', code] = PROCESS_HEADER.exec(whole) ?? [];
  const output = readLines(whole.slice(header.length));
  const opened = pullRequestInJson(whole);
  if (opened) output.git = add(output.git, opened);
  return header ? { ...output, process: code ? Number(code) : 'running' } : output;
}

function readLines(text: string): Output {
  const isCut = text.length > 2 * END;
  const ends = isCut ? `${text.slice(0, END)}\n${text.slice(-END)}` : text;
  const lines = stripTerminalCodes(ends).trimEnd().split('\n');
  const output: Output = { lines: lines.length, telling: 0 };
  const errors: Partial<Record<'shell' | 'check' | 'runner' | 'any', string>> = {};
  let unittests: number | undefined;
  const redraws = ends.includes('\r');
  for (let index = 0; index < lines.length; index++) {
    const whole = lines[index]?.trimEnd();
    if (!whole) continue;
    // A progress display redraws its line after a carriage return.
    const start = redraws ? whole.lastIndexOf('\r') + 1 : 0;
    const raw = whole.slice(start, start + LONGEST_LINE).trim();
    if (!raw) continue;
    const exit = (index === 0 || index >= lines.length - 4) && EXIT.exec(raw)?.[1];
    if (exit) output.exitCode ??= Number(exit);
    const line = raw.replace(PREFIX, '').trimStart();
    if (exit || BANNER.test(line)) continue;
    output.telling++;
    if (!MAY_TELL.test(line)) continue;
    readTally(line, output);
    readSuccess(line, output);
    readGit(line, output);
    // Python's unittest gives the total on one line and the verdict on a later one.
    unittests = Number(/^Ran (\d+) tests? in /.exec(line)?.[1]) || unittests;
    if (unittests && /^(?:OK|FAILED)(?: \(|$)/.test(line)) {
      const counts = line.replace(/(\w+)=(\d+)/g, '$2 $1');
      readTally(`${unittests} tests, 0 failures ${counts}`, output);
      unittests = undefined;
    }
    if (/^(?:[✓✔]|\(pass\)|--- PASS|=== )/.test(line)) continue;
    if (CHECK_ERROR.test(line)) errors.check ??= line;
    else if (RUNNER_ERROR.test(line)) errors.runner ??= line;
    else if (SHELL_ERROR.test(line)) errors.shell ??= line;
    else if (ANY_ERROR.test(line)) errors.any ??= line;
    if (DOUBT.test(line)) output.doubtful = true;
    if (/^\S+\.go$/.test(line)) output.namesGoFile = true;
  }
  const pullStates = readPullStates(ends);
  if (pullStates) output.pullStates = pullStates;
  const error = errors.check ?? errors.shell ?? errors.any ?? errors.runner;
  if (error) {
    output.error = oneLine(error, MESSAGE);
    output.errorFrom = errors.check
      ? 'check'
      : errors.shell
        ? 'shell'
        : errors.runner
          ? 'check'
          : 'any';
  }
  if (isCut || /^<persisted-output>|\d+ (?:tokens|characters|chars|lines) truncated/.test(ends))
    output.isCut = true;
  return output;
}
