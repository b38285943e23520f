/** What the filters after a command, as in `| grep -v warning | tail`, leave of its output. */

import type { ScriptCommand } from '../model/facts';
import { announcesFailure, identify } from './programs';

type View = Pick<ScriptCommand, 'view' | 'limit'>;

/** Lines with which test runners, and the task runners above them, close a run that failed. */
const CLOSING_LINES = [
  'FAIL',
  'Tests: 1 failed, 2 passed, 3 total',
  ' Test Files  1 failed | 2 passed (3)',
  '      Tests  1 failed | 2 passed (3)',
  '=== 1 failed, 2 passed, 1 skipped, 1 warning in 0.12s ===',
  ' 1 fail',
  '  1 failing',
  '# fail 1',
  'test result: FAILED. 2 passed; 1 failed',
  ' ELIFECYCLE  Command failed with exit code 1.',
  'error: script "test" exited with code 1',
  'make: *** [test] Error 1',
  '[check] ERROR task failed',
  'Exit status 1',
];
/** A compiler's complaints name files and quote code, so only these words are known to be in none. */
const NOISE =
  /^(?:\^?(?:npm |ld: )?(?:warn(?:ing)?|notice|hint):? ?|\w*deprecat\w*|\^#.*|\^\$|\^\\s\*\$|\^?(?:go: )?downloading|\w+\\?\.c:?)$/i;
/** Words that a program prints however it fails. A `^` marks those that open their line. */
const FAILURE_WORDS: [RegExp, string][] = [
  [/tsc$|^tsgo$/, 'error TS'],
  [/^cargo (?:build|check|clippy|test)$/, '^error:'],
  [/^(?:pre-commit|prek)$/, 'Failed'],
  [/^swift build$|^mypy$/, 'error:'],
];

/** Whether one alternative of a pattern may match a line. Anything but plain words may. */
function mayMatch(part: string, line: string, ignoresCase: boolean): boolean {
  const words = part.replace(/^\^|\$$/g, '').replace(/\\([.[\]?])/g, '$1');
  if (/(?<!\\)[*+[{(]|\\\w/.test(part) || (!words && part !== '^$')) return true;
  const [text, wanted] = ignoresCase ? [line.toLowerCase(), words.toLowerCase()] : [line, words];
  return (
    Boolean(wanted) && (part.startsWith('^') ? text.startsWith(wanted) : text.includes(wanted))
  );
}

/** Whether `grep -v` with these arguments drops nothing that would show its source to have failed. */
function dropsOnlyNoise(args: string[], source: string[]): boolean {
  const options = args.filter((arg) => arg.startsWith('-'));
  if (!options.join('').includes('v') || options.some((one) => !/^-[vEiea]+$/.test(one)))
    return false;
  const parts = args.flatMap((arg) => (arg.startsWith('-') ? [] : arg.split(/\\?\|/)));
  const { name, purpose } = identify(source);
  const hasClosingLine = purpose === 'test' || announcesFailure({ name, text: source.join(' ') });
  if (!hasClosingLine) return parts.every((part) => NOISE.test(part));
  const lines = name === 'go test' ? ['FAIL'] : CLOSING_LINES;
  const ignoresCase = options.some((one) => one.includes('i'));
  return !parts.some((part) => lines.some((line) => mayMatch(part, line, ignoresCase)));
}

/** Whether a search with these arguments lets through the words with which its source fails. */
function keepsComplaints(program: string, args: string[], source: string[]): boolean {
  const { name } = identify(source);
  const words = FAILURE_WORDS.find(([programs]) => programs.test(name))?.[1];
  const options = args.filter((arg) => arg.startsWith('-')).join(' ');
  if (!words || /-[a-zA-Z]*[vcqolLxwmF]|--/.test(options)) return false;
  const pattern = args.find((arg) => !/^-|^\d+$/.test(arg)) ?? '';
  const isExtended = program !== 'grep' || options.includes('E');
  const [, anchor = '', inner = pattern] =
    (isExtended && /^(\^?)\(([^()]*)\)$/.exec(pattern)) || [];
  const ignoresCase = options.includes('i') || program === 'select-string';
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  return (
    !/(?<!\\)\(/.test(inner) &&
    inner
      .split(isExtended ? '|' : '\\|')
      .some((part) => part.length > 3 && fold(words).includes(fold(anchor + part)))
  );
}

function viewThrough([program = '', ...args]: string[], source: string[]): View {
  const line = args.join(' ');
  if (/^(?:cat|tee|out-string|tee-object)$/.test(program)) return {};
  const end = program === 'select-object' ? (/-last/i.test(line) ? 'tail' : 'head') : program;
  if (end === 'head' || end === 'tail')
    return /-c|\+/.test(line)
      ? { view: 'some' }
      : { view: end, limit: Number(/\d+/.exec(line)?.[0] ?? 10) };
  if (!/^(?:e?grep|rg|select-string)$/.test(program)) return { view: 'some' };
  if (keepsComplaints(program, args, source)) return { view: 'complaints' };
  if (dropsOnlyNoise(args, source)) return {};
  return { view: /fail/i.test(line) && !/(?:^| )-\w*[vcq]/.test(line) ? 'errors' : 'some' };
}

/** `grep -c FAIL` and `grep '(fail)' | wc -l` print how many lines tell of a failure. */
const COUNTS_FAILURES =
  /^grep (?:-c (?:\^?(?:--- )?FAIL(?:ED)?|\(fail\)|error TS)|(?:\^?(?:--- )?FAIL(?:ED)?|\(fail\)|error TS) \| wc -l)$/;

/** `outer` is what is seen of the whole pipeline, which may itself stand before a filter. */
export function viewOf(source: string[], filters: string[][], outer: View): View {
  if (!filters.length) return { view: outer.view, limit: outer.limit };
  if (!outer.view && COUNTS_FAILURES.test(filters.map((one) => one.join(' ')).join(' | ')))
    return { view: 'failures', limit: undefined };
  const views = [...filters.map((one) => viewThrough(one, source)), outer].filter(
    ({ view }) => view,
  );
  const [first, second] = views;
  const limit = second?.limit ?? first?.limit;
  if (first?.view === 'complaints' && views.length === 2 && second?.limit)
    return { view: 'complaints', limit };
  if (first?.view !== 'errors' || views.length !== 2 || !second?.limit)
    return { view: second ? 'some' : first?.view, limit };
  // A runner's closing line gets through both a filter for failures and `tail`.
  return { view: 'errors', limit: second.view === 'tail' ? undefined : limit };
}

/** The names under which a run's output is commonly saved. */
const SAVED_OUTPUT = /^[^-*$][^*$]*\.(?:log|out|txt)$/;

/** The file that a command such as `tail -5 test.log` prints, and how much of it gets through. */
export function filePrintedBy(words: string[], filters: string[][]): ScriptCommand['prints'] {
  const [file = '', before = ''] = [words.at(-1), words.at(-2)];
  if (!/^(?:cat|tail|head|e?grep|rg)$/.test(words[0] ?? '')) return undefined;
  if (!SAVED_OUTPUT.test(file) || SAVED_OUTPUT.test(before)) return undefined;
  return { file, ...viewOf([], [words.slice(0, -1), ...filters], {}) };
}
