/** The counts of tests with which runners close. */

import type { Output } from '../model/facts';
import { anyOf } from '../text/pattern';

/** A runner's closing line, as opposed to a test's name or a count of files. */
const TALLY = anyOf(
  /^(?:=+ |pytest: )?\d+ (?:passed|failed|errors?|skipped)\b.* in [\d.]+ ?s/,
  /^Tests:? +\d+ (?:passed|failed|skipped|todo)|^test result: |^Summary \[.*tests? run/,
  /^\d+ (?:pass|fail|passing|failing|(?:tests? )?(?:passed|failed))(?: \([\d.]+ ?m?[sm]?\))?$|^[#ℹ] (?:pass|fail) \d+$/,
  /^\d+ (?:tests? )?(?:passed|failed), \d+ (?:passed|failed)\b|^(?:Passed|Failed)! +- |^(?:ok|FAILED) \| \d+ passed/,
  // rtk, which shortens output for agents.
  /^(?:✓ )?(?:Pytest|Go test|cargo (?:nex)?test): \d+ passed/,
  // ExUnit and many scripts, .NET, Pester and Foundry.
  /^(?:=+ )?Results?: \d+ passed\b|^Test summary: total: \d|^Tests Passed: \d+, Failed|^Ran \d+ test suites? .*: \d+ tests? passed/,
);
/** Runners that give a total and the failures: ExUnit, RSpec, Minitest, XCTest, Maven, PHPUnit. */
const TOTAL =
  /^(?:\d+ \w+, )?(\d+) (?:tests?|examples?|runs|specs?), (?:\d+ assertions, )?\d+ failures?|^Executed (\d+) tests?, with|^(?:\[\w+\] )?Tests(?: run)?: (\d+), (?:Assertions|Failures)(?!.*Time elapsed)|^OK \((\d+) tests?|^(\d+) tests completed|tests? failed out of (\d+)/;

/** Swift Testing and GoogleTest. Their failures are read from other lines. */
const ALL_PASSED =
  /^\S{1,2} +Test run with (\d+) tests? (?:in \d+ suites? )?passed|^\[ {2}PASSED {2}\] (\d+) tests?\./;
/** ExUnit, where some failed. */
const FRACTION = /^Result: (\d+)\/(\d+) passed(?:$| \(|, \d+ (?:excl|skip))/;

/** How all of those lines open. This one test spares most lines the others. */
const MAY_COUNT =
  /^(?:[\d=#ℹ[]|[Tt]est|pytest|Summary|Executed|OK |ok \||FAILED \||Passed|Failed|Result|Ran |(?:✓ )?(?:Pytest|Go test|cargo )|\S{1,2} +Test run)/;

function add(output: Output, passed: number | undefined, failed: number | undefined): void {
  if (passed !== undefined) output.passed = (output.passed ?? 0) + passed;
  if (failed !== undefined) output.failed = (output.failed ?? 0) + failed;
}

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

/** Gives what the line counts. Errors may be files that did not load, so they are no failed tests. */
export function readTally(line: string, output: Output): 'tests' | 'errors' | undefined {
  if (!MAY_COUNT.test(line)) return undefined;
  const [, some = ALL_PASSED.exec(line)?.slice(1).find(Boolean), all] = FRACTION.exec(line) ?? [];
  if (some) {
    add(output, Number(some), all ? Number(all) - Number(some) : line[0] === '[' ? undefined : 0);
    return 'tests';
  }
  const total = TOTAL.exec(line)?.slice(1).find(Boolean);
  if (!total && !TALLY.test(line)) return undefined;
  const [failed, errors] = [countIn(line, 'fail(?:ed|ing|ures?)?'), countIn(line, 'errors?')];
  const passed = total
    ? Number(total) - failed - errors - countIn(line, 'skip(?:ped|s)|pending|excluded')
    : countIn(line, 'pass(?:ed|ing)?|succeeded');
  // XCTest prints its line for each suite and then for all of them.
  if (line.startsWith('Executed')) output.passed = output.failed = 0;
  // Some runners give each figure a line of its own, and a filter may have removed the other.
  const only = /^(?:[#ℹ] |\d+ (?:tests? )?)(pass|fail)\w*(?: \(.*\)| \d+)?$/.exec(line)?.[1];
  add(output, only === 'fail' ? undefined : passed, only === 'pass' ? undefined : failed);
  return errors ? 'errors' : 'tests';
}
