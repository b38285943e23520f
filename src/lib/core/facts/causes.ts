/** Finds the line of an output that says why something failed. It is only quoted, never judged by. */

import { oneLine } from '../text/shorten';
import { DOUBT } from './check-words';

/** Between a failed test's name and its reason. */
export const BECAUSE = ' — ';

const REACH = 25;
const HALF = 95;

interface Runner {
  /** Its line that names a failed test. */
  names: RegExp;
  /** How it words the reason, under that line or over it. */
  below?: RegExp;
  above?: RegExp;
}

const THROWN = /^(?:\w*Error|error): \S/;
const GO_REASON = /^\S+_test\.go:\d+: \S|^Error: \s*\S|^panic: /;
const RUNNERS: Runner[] = [
  { names: /^--- FAIL/, below: GO_REASON, above: GO_REASON },
  { names: /^\(fail\) /, below: /^\^ this test timed out/, above: THROWN },
  { names: /^FAIL +\S/, below: THROWN },
  { names: /^● .+ › /, below: /^expect\(|^\w*Error: |^thrown: / },
];
/** A reason past one of these is another test's. */
const OTHER_TEST = /^(?:--- (?:PASS|SKIP)|=== |\((?:pass|fail)\) |FAIL\b|ok\s|● )/;

/** Lines that say only that something failed, each with the lines that say more. */
const BARE: [RegExp, RegExp][] = [
  [/^# Unhandled error between|^[1-9]\d* errors?$/, THROWN],
  [/^Failed to compile/, /^Type error: |^Module not found|Error: /],
  [/^✖ failing tests:/, /^✖ (?!failing tests:)/],
  [/^Test Files |^❯ \S+ \(\d+ tests? \|/, /^× /],
  [/^FAIL\s.*\[setup failed\]$/, /^pattern |^stat |^package /],
];

function nearest(lines: string[], wanted: RegExp | undefined): string | undefined {
  const found = wanted && lines.find((line) => wanted.test(line) || OTHER_TEST.test(line));
  return found && wanted.test(found) ? found : undefined;
}

/** An error line with the reason that stands near it, or a line that says more in its place. */
export function withCause(error: string, lines: string[]): string {
  const at = lines.indexOf(error);
  const runner = RUNNERS.find(({ names }) => names.test(error));
  if (runner) {
    const cause =
      nearest(lines.slice(at + 1, at + REACH), runner.below) ??
      nearest(lines.slice(Math.max(at - REACH, 0), at).reverse(), runner.above);
    const name = error.replace(/ [([][\d.]+m?s[)\]]$/, '');
    return cause ? oneLine(name, HALF) + BECAUSE + cause.replace(/^\^ /, '') : error;
  }
  // Rust's error reports put the cause on the next line, and so does Go for a module.
  if (/^Error:$|\d requires$/.test(error))
    return `${error} ${lines[at + 1]?.replace(/^0: /, '') ?? ''}`;
  const fuller = BARE.find(([bare]) => bare.test(error))?.[1];
  return (fuller && lines.find((line) => fuller.test(line))) ?? error;
}

/** What a failed command said, where no line has the form of an error. Its start is often a banner. */
export function lastWordsIn(lines: string[]): string | undefined {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last || first === last) return undefined;
  return (
    lines.find((line) => DOUBT.test(line)) ?? `${oneLine(first, HALF)} … ${oneLine(last, HALF)}`
  );
}
