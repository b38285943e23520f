/** Reads what a command printed, without knowing the command. */

import type { GitAct, Output, OutputPart } from '../model/facts';
import { oneLine, stripTerminalCodes } from '../text/shorten';
import { lastWordsIn, withCause } from './causes';
import { CheckLines, isPassedTest } from './check-lines';
import { FROM_PROFILE, ROUTINE } from './check-words';
import { pullRequestAt, readGitLine } from './git-lines';
import { readPullStates } from './pull-requests';

/** Of a longer output, only this many characters at each end are read. */
const END = 30_000;
const LONGEST_LINE = 400;
const MESSAGE = 200;

/** Lines with none of these words or openings are skipped at once, which is most of them. */
const TELLING_WORD =
  /err|fail|pass|ok\b|succe|test|exampl|issue|problem|found|fatal|panic|exit|built|compil|complete|congrat|rated at|100%\]|finish|check|clean|done|offen|branch|changed|nothing|commit|reject|already|cannot|no (?:such|rule|module|proj)|denied|abort|time[d ]|->|\.\.\.\w+\/|\/pull|merge|HEAD|up.to.date|conflict|format|fehler|[✓✔✗✘✖×●⨯━]|:\d+:\d|recognized|missing|main module| 0 file|deselected|matched files|cycle|not installed|available|on PATH|exec: node|no tasks|selected packages|stopped with| MD\d{3}/i;
const TELLING_START =
  /^(?:[0-9a-f]{7}|[[○ƒ]|E {2}|\* \w+: \d|Updat|(?:create|delete) mode|worktree |(?:\w:)?\/\S+ +[0-9a-f]{7}|Bundled |building '|created |GraphQL|husky|X Pull|Stopped at|zoxide|Diff in|This is not the tsc|\S+\.go$|\^[-^]* SC|e: |go: |no (?:Go|packages)|package \S+ is not|Oops! |1\.\.\d|usage: git |ninja: |g?make|(?:cp|mv|rm|mkdir|touch|chmod|ln|ls|cat|head|tail|sed): )/;
/** What task runners put before each line: `web:test: `, `[lint] `, `packages/ui build: `. */
const PREFIX =
  /^(?:[@\w/.-]+[: ](?:test|build|lint|typecheck|check)[\w:-]*: |\[(?:[\w/.-]*:)?(?:test|lint|build|type|check)[\w:-]*\] |(?:Output|Stdout): )/;
const BANNER =
  /^(?:[>$] (?!Build error)|npm (?:warn|notice)|\(no output\)|\(\w+ completed with no output|Shell cwd was reset|Debugger attached|Waiting for the debugger|go: downloading|Resolv(?:ing|ed)|Saved lockfile|\?\s+\S+\s+\[no test files\]|# \S+\.\S+\/\S+$|(?:\S+\.c:\d+:\d+|ld): warning: )/;
/** What the shell's `time` adds. */
const TIMING = /^(?:real|user|sys)\s+\d+m[\d.,]+s$| \d+% cpu [\d.:]+ total$/;
/** The lines that Gemini CLI puts around an output, and those with which Claude Code and Codex label one. */
const FRAME =
  /^(?:\(empty\)$|(?:Error|Stderr|Signal|Background PIDs): \((?:none|empty)\)|Process Group PGID: |\[(?:result-id|rerun): |\[This command modified \d|Total output lines: )/;
/** The line in which npm, pnpm, Yarn or Bun shows a script before it runs it. */
const SCRIPT_LINE = /^[>$] [a-z./]/;
/** What `echo "=== lint ==="` prints, but not Go's test marks, the head of a diff or pytest's long rules. */
const HEADING = /^(?:==|--|##|──)(?!> |= (?:RUN|PAUSE|CONT|NAME)|- (?:PASS|FAIL|SKIP|a\/|\/dev))/;
const LONGEST_ECHO = 60;
const MOST_PARTS = 16;
const MOST_EXITS = 12;
/** A line that ends on a small number, as `echo "lint exit=$?"` prints it. */
const NUMBERED = /^((?:.*[^\d.-])?)(\d{1,3})[ =)\]-]*$/;
const NAMES_EXIT =
  /exit|status|code|result|(?:\b|_)(?:rc|ec)\b|^[\w -]+=\d+$|^(?:\w+ )?(?:lint|tests?|build|tsc|\w*check): ?\d+$/i;
const EXIT = /^(?:Exit code:?|Exit Code:|Command exited with code) (-?\d+)$/;

/** The client says that it left some of the output out, or that it went to a file. */
const isLeftOut = (text: string): boolean =>
  /^(?:<persisted-output>|\[Earlier lines|Command (?:running in|was manually) background)/.test(
    text,
  ) ||
  (text.includes(' truncated') && /\d (?:tokens|characters|chars|lines) truncated/.test(text));

/** A tool that opens a pull request answers in JSON, with the new address among its first fields. */
function pullRequestInJson(text: string): GitAct | undefined {
  const url = /"(?:html_|web_)?url": ?"(https?:\/\/(?!api\.)[^"]+\/(?:pull|merge_requests)\/\d+)"/i;
  const isJson = /^(?:.{0,80}\n)?\{/.test(text);
  return isJson ? pullRequestAt(url.exec(text.slice(0, END))?.[1] ?? '') : undefined;
}

/** Codex's header, which results stored by the first release may still have. */
const PROCESS_HEADER =
  /^Command: [^]{0,8000}?\nProcess (?:exited with code (-?\d+)|running with session ID)[^]{0,100}?\nOutput:\n?/;

/** Some versions of Claude Code write a failed command's output twice, which would double its counts. */
function onceOnly(text: string): string {
  if (!text.startsWith('Exit code ')) return text;
  const start = text.indexOf('\n') + 1;
  const body = text.slice(start).trim();
  const half = Math.floor(body.length / 2);
  const first = body.slice(0, half).trimEnd();
  const isTwice = first.includes('\n') && first === body.slice(half).trimStart();
  return isTwice ? text.slice(0, start) + first : text;
}

export function readOutput(whole: string, hasFailed = false): Output {
  const [header = '', code] = PROCESS_HEADER.exec(whole) ?? [];
  const output = readLines(onceOnly(whole.slice(header.length)), hasFailed);
  const opened = pullRequestInJson(whole);
  if (opened) (output.git ??= []).push(opened);
  return header ? { ...output, process: code ? Number(code) : 'running' } : output;
}

/** Without a word such as "exit", only the last line is kept, where a bare `echo $?` usually stands. */
function readExit(line: string, isLast: boolean, output: Output): void {
  const [, label = '', code] = ((isLast || NAMES_EXIT.test(line)) && NUMBERED.exec(line)) || [];
  if (code && (output.exits ??= []).length < MOST_EXITS)
    output.exits.push({ label: label.replace(/\s+/g, ' ').trim(), code: Number(code) });
}

const isFromShell = (line: string): boolean =>
  /(?:\ds|total)$/.test(line.slice(-5))
    ? TIMING.test(line)
    : line.endsWith('not found') && FROM_PROFILE.test(line);

function readLines(text: string, hasFailed: boolean): Output {
  const isCut = text.length > 2 * END;
  const ends = isCut ? `${text.slice(0, END)}\n${text.slice(-END)}` : text;
  const lines = stripTerminalCodes(ends).trimEnd().split('\n');
  const output: Output = { lines: lines.length, telling: 0 };
  const checks = new CheckLines(output);
  const redraws = ends.includes('\r');
  let part: OutputPart = { heading: '', lines: 0, telling: 0 };
  const parts = [part];
  const told: string[] = [];
  let endsWell = false;
  let hasEmptyPackage = false;
  for (let index = 0; index < lines.length; index++) {
    part.lines++;
    const whole = lines[index]?.trimEnd();
    if (!whole) continue;
    // A progress display redraws its line after a carriage return.
    const start = redraws ? whole.lastIndexOf('\r') + 1 : 0;
    const raw = whole.slice(start, start + LONGEST_LINE).trim();
    if (!raw) continue;
    const exit = (index === 0 || index >= lines.length - 4) && EXIT.exec(raw)?.[1];
    if (exit) output.exitCode ??= Number(exit);
    const line = raw.replace(PREFIX, '').trimStart();
    const isShort = line.length <= LONGEST_ECHO;
    if (isShort) readExit(line, index === lines.length - 1, output);
    if (exit || BANNER.test(line) || FRAME.test(line) || isFromShell(line)) {
      endsWell ||= SCRIPT_LINE.test(whole);
      hasEmptyPackage ||= line.endsWith('[no test files]');
      continue;
    }
    output.telling++;
    if (isShort && parts.length <= MOST_PARTS && HEADING.test(line)) {
      part.lines--;
      parts.push((part = { heading: line.replace(/\s+/g, ' '), lines: 0, telling: 0 }));
    } else part.telling++;
    const mayTell = !isPassedTest(line) && (TELLING_WORD.test(line) || TELLING_START.test(line));
    endsWell = mayTell && checks.read(line, told.at(-1) ?? '', part);
    // pnpm closes each package's script with "web build: Done".
    endsWell ||= line === 'Done' && raw !== line;
    if (endsWell) for (const one of [output, part]) one.closings = (one.closings ?? 0) + 1;
    else if (ROUTINE.test(line))
      for (const one of [output, part]) one.routine = (one.routine ?? 0) + 1;
    if (mayTell) readGitLine(line, output);
    told.push(line);
  }
  if (endsWell) output.endsWell = true;
  if (parts.length > 1 && parts.length <= MOST_PARTS) output.parts = parts;
  if (lines.length === 1 && /^\s*\d{1,9}$/.test(lines[0] ?? '')) output.figure = Number(lines[0]);
  const pullStates = readPullStates(ends);
  if (/^(?:rm: |mv: |cp: )?(?:remove|overwrite) \S.*\?/.test(ends.slice(0, LONGEST_LINE)))
    output.askedFirst = true;
  if (pullStates) output.pullStates = pullStates;
  if (hasEmptyPackage && !output.telling) output.checkedNothing = 'test';
  const error = checks.finish();
  const lastWords = hasFailed && !error && text.length > MESSAGE && lastWordsIn(told);
  if (error) output.error = oneLine(withCause(error, told), MESSAGE);
  else if (lastWords) output.lastWords = oneLine(lastWords, MESSAGE);
  if (isCut || isLeftOut(ends)) output.isCut = true;
  return output;
}
