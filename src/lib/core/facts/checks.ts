import type { Entry } from '../model/entry';
import type { Tally } from '../model/shared';
import type { LinkedEvent } from '../model/session';
import { stripTerminalCodes } from '../text/shorten';

const RUNNER =
  /(?:^|[\s;&|(/])(?:(?:npm|pnpm|yarn|bun|deno|go|cargo|make|just|mise|task|dotnet|swift|mvn|gradlew?|mix|zig)\s+(?:run\s+|-\S+\s+){0,4}(?:test|build|check|lint|vet|clippy|typecheck|verify)|pytest|vitest|jest|mocha|rspec|phpunit|ctest|tsc|mypy|pyright|eslint|golangci-lint|unittest|playwright test|node --test|ruff check)\b(?![./-])/;
const NOT_A_RUN =
  /^(?:git|gh|grep|rg|cat|ls|echo|which|find|sed)\b[^;&]*$|\bgit commit\b|\b(?:install|add|uninstall)\s/;

/** Whether a command runs tests, a build or a linter. */
export const isCheck = (command: string): boolean =>
  RUNNER.test(command) && !NOT_A_RUN.test(command);

const TAIL = 500;

/** The counts with which a test runner closes. */
export function tallyOf(output: string): Tally | undefined {
  const end = output.slice(-TAIL);
  if (!/pass|fail/i.test(end)) return undefined;
  const tail = stripTerminalCodes(end);
  const last = (pattern: RegExp): number | undefined => {
    const match = [...tail.matchAll(pattern)].at(-1);
    return match && Number(match[1] ?? match[2]);
  };
  const passed = last(/\b(\d{1,7}) (?:tests? )?pass(?:ed|ing)?\b|^[#ℹ] pass (\d{1,7})/gm);
  const failed =
    last(/\b(\d{1,7}) (?:tests? )?fail(?:ed|ing|ures?)?\b|^[#ℹ] fail (\d{1,7})/gm) ??
    tail.match(/^--- FAIL/gm)?.length;
  return passed === undefined && failed === undefined
    ? undefined
    : { passed: passed ?? 0, failed: failed ?? 0 };
}

const COMMIT_LINE = /(?:^|\n)\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] /;

/** The commit that `git commit` says it made. Hooks print before it, and a push after. */
export const commitOf = (output: string): string | undefined =>
  COMMIT_LINE.exec(
    output.length > 4000 ? `${output.slice(0, 2000)}\n${output.slice(-2000)}` : output,
  )?.[1];

export function hasFailed(call: LinkedEvent): boolean {
  const status = call.result?.entry.status;
  return status === 'error' || status === 'denied' || status === 'failed';
}

/** What a call really changed: nothing, unless it succeeded. */
export function changesOf({ entry, result }: LinkedEvent): NonNullable<Entry['changes']> {
  return (result?.entry.status === 'ok' && (result.entry.changes ?? entry.changes)) || [];
}

/** The log's own figure, else the time between the call and its result. */
export function durationOf({ entry, result, report }: LinkedEvent): number | undefined {
  const end = (report ?? result)?.entry;
  if (end?.durationMs !== undefined) return end.durationMs;
  return end?.time === undefined || entry.time === undefined
    ? undefined
    : Math.max(0, end.time - entry.time);
}
