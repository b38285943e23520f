/** Reads what a command printed, without knowing the command. */

import type { GitAct, Output } from '../model/facts';
import { oneLine, stripTerminalCodes } from '../text/shorten';
import { CheckLines, isPassedTest } from './check-lines';
import { pullRequestAt, readGitLine } from './git-lines';
import { readPullStates } from './pull-requests';

/** Of a longer output, only this many characters at each end are read. */
const END = 30_000;
const LONGEST_LINE = 400;
const MESSAGE = 200;

/** Lines with none of these words or openings are skipped at once, which is most of them. */
const TELLING_WORD =
  /err|fail|pass|ok\b|succe|test|exampl|issue|problem|found|fatal|panic|exit|built|compil|finish|check|clean|done|offen|branch|changed|nothing|commit|reject|already|cannot|no (?:such|rule|module|proj)|denied|abort|time[d ]|->|\.\.\.\w+\/|\/pull|merge|HEAD|up.to.date|conflict|format|[✓✔✗✘✖×●⨯━]|:\d+:\d|recognized|missing|main module| 0 file/i;
const TELLING_START =
  /^(?:[0-9a-f]{7}|[[○ƒ]|E {2}|\* \w+: \d|Updat|(?:create|delete) mode|worktree |(?:\w:)?\/\S+ +[0-9a-f]{7}|Bundled |GraphQL|husky|X Pull|Stopped at|zoxide|Diff in|This is not the tsc|\S+\.go$)/;
/** What task runners put before each line: `web:test: `, `[lint] `, `packages/ui build: `. */
const PREFIX =
  /^(?:[@\w/.-]+[: ](?:test|build|lint|typecheck|check)[\w:-]*: |\[(?:[\w/.-]*:)?(?:test|lint|build|type|check)[\w:-]*\] )/;
const BANNER =
  /^(?:[>$] (?!Build error)|npm (?:warn|notice)|\(no output\)|\(\w+ completed with no output|Shell cwd was reset|Debugger attached|Waiting for the debugger|go: downloading|Resolv(?:ing|ed)|Saved lockfile|\?\s+\S+\s+\[no test files\]|# \S+\.\S+\/\S+$|(?:\S+\.c:\d+:\d+|ld): warning: )/;
const EXIT = /^(?:Exit code:?|Exit Code:|Command exited with code) (-?\d+)$/;

/** The client says that it left some of the output out, or that it went to a file. */
const isLeftOut = (text: string): boolean =>
  /^(?:<persisted-output>|Command (?:running in|was manually) background)/.test(text) ||
  (text.includes(' truncated') && /\d (?:tokens|characters|chars|lines) truncated/.test(text));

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
  if (opened) (output.git ??= []).push(opened);
  return header ? { ...output, process: code ? Number(code) : 'running' } : output;
}

function readLines(text: string): Output {
  const isCut = text.length > 2 * END;
  const ends = isCut ? `${text.slice(0, END)}\n${text.slice(-END)}` : text;
  const lines = stripTerminalCodes(ends).trimEnd().split('\n');
  const output: Output = { lines: lines.length, telling: 0 };
  const checks = new CheckLines(output);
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
    if (isPassedTest(line) || !(TELLING_WORD.test(line) || TELLING_START.test(line))) continue;
    checks.read(line);
    readGitLine(line, output);
  }
  if (lines.length === 1 && /^\s*\d{1,9}$/.test(lines[0] ?? '')) output.figure = Number(lines[0]);
  const pullStates = readPullStates(ends);
  if (pullStates) output.pullStates = pullStates;
  const error = checks.finish();
  if (error) output.error = oneLine(error, MESSAGE);
  if (isCut || isLeftOut(ends)) output.isCut = true;
  return output;
}
