import type { Linked } from '../../model/session';
import { stripTerminalCodes } from '../../text/shorten';
import { isCheck } from '../../tree/checks';
import { clip } from '../excerpt';
import type { Item, Section } from '../fit';
import { code, fence } from '../quote';
import {
  actingLines,
  fromFolder,
  hidesExitCode,
  onlyLooks,
  purposesOf,
  withoutPaging,
} from '../shell';
import { BRIEF_BUDGETS } from '../request';
import { ageOf, loadBodies, pathCode, type Source } from '../source';
import { changesMade, type Call } from '../work';

const MOST_RUNS = 150;
const TELLING = /error|fail|panic|exception|cannot|not found|no such|denied|fatal|✗|✖|×/i;

/** A pipe hides a test run's exit code, so its own count decides too. A rejection is no failure. */
export const wentWrong = ({ call, result }: Call): boolean =>
  result?.entry.status === 'error' ||
  result?.entry.status === 'failed' ||
  Boolean(result?.entry.tally?.failed && call.entry.meaning === 'run' && isCheck(call.entry.gist));

export const hasWorked = (call: Call): boolean =>
  call.result?.entry.status === 'ok' && !call.result.entry.background && !wentWrong(call);

function commandCode(command: string, tokens: number, { cut }: Source): string {
  return code(clip(actingLines(fromFolder(command.trim(), cut.place.folder)), tokens));
}

/** The lines of an output that say what went wrong, else its last ones. */
export function tellingLines(output: string, count: number, failed: boolean): string {
  const ends =
    output.length > 40_000 ? `${output.slice(0, 20_000)}\n${output.slice(-20_000)}` : output;
  const lines = stripTerminalCodes(ends)
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^Exit code:? \d+$/.test(line));
  const telling = failed ? [...new Set(lines.filter((line) => TELLING.test(line)))] : [];
  return (telling.length ? telling.slice(0, count) : lines.slice(-count))
    .map((line) => clip(line, 45))
    .join('\n');
}

/** The folder in which each call ran. */
function foldersOf(history: Linked[]): Map<Linked, string | undefined> {
  let folder: string | undefined;
  return new Map(history.map((event) => [event, (folder = event.entry.place?.folder ?? folder)]));
}

export async function commandsSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const runs = cut.calls.filter(({ call }) => call.entry.meaning === 'run').slice(-MOST_RUNS);
  const bodies = await loadBodies(
    load,
    runs.map(({ call }) => call),
  );
  const folders = foldersOf(cut.history);
  const uses = new Map<string, { run: Call; command: string; weight: number }>();
  runs.forEach((run, index) => {
    const command = withoutPaging(bodies.subject(run.call));
    const key = commandCode(command, 20, source);
    const earlier = uses.get(key)?.weight ?? 0;
    uses.delete(key);
    const worth =
      (onlyLooks(command) ? 0.15 : isCheck(command) ? 2 : 1) * (run.delegated ? 0.4 : 1);
    uses.set(key, { run, command, weight: earlier + worth / (6 + ageOf(index, runs)) });
  });
  const worked = [...uses.values()].filter(({ run, command }) => command && hasWorked(run));
  // One of each kind comes before a second of any.
  const kinds = new Map<string, number>();
  const ranks = new Map<Call, number>();
  worked
    .toSorted((a, b) => b.weight - a.weight)
    .forEach(({ run, command }) => {
      const kind = purposesOf(command).join();
      const repeats = kinds.get(kind) ?? 0;
      kinds.set(kind, repeats + 1);
      ranks.set(run, 6.5 + kinds.size * 1.2 + repeats * 14 + (onlyLooks(command) ? 8 : 0));
    });
  const items = worked.map(({ run, command }): Item => {
    const rank = ranks.get(run) ?? 0;
    const folder = folders.get(run.call);
    const where =
      folder && folder !== cut.place.folder
        ? ` (${words.inFolder} ${pathCode(folder, cut.place.folder)})`
        : '';
    return [
      [rank, commandCode(command, 11, source) + where],
      [rank + 16, commandCode(command, 30, source) + where],
      [rank + 45, commandCode(command, 90, source) + where],
    ];
  });
  return {
    title: words.commands,
    layout: source.budget > BRIEF_BUDGETS.short ? 'list' : 'run',
    items,
    counted: words.count.commands,
  };
}

/** The last test or build, and before it the last test where that was only a build or a linter. */
export function lastChecks(calls: Call[]): Call[] {
  const ran = (run: Call): boolean =>
    run.call.entry.meaning === 'run' &&
    (hasWorked(run) || wentWrong(run)) &&
    isCheck(run.call.entry.gist);
  const tested = calls.findLast(
    (run) => /test|jest|spec|mocha/.test(run.call.entry.gist) && ran(run),
  );
  return [...new Set([tested, calls.findLast(ran)])].filter((run) => run !== undefined);
}

export async function checkSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const runs = lastChecks(cut.calls);
  const bodies = await loadBodies(
    load,
    runs.flatMap(({ call, result }) => [call, result]),
  );
  const items = runs.map((run, index): Item => {
    const command = bodies.subject(run.call);
    const { tally } = run.result?.entry ?? {};
    const failed = wentWrong(run);
    const unknown = !failed && !tally && hidesExitCode(command);
    const verdict = [
      failed ? words.checkFailed : !tally && (unknown ? words.checkUnknown : words.checkOk),
      tally && words.tally(tally.passed, tally.failed),
    ].filter(Boolean);
    const stale = cut.calls
      .slice(cut.calls.indexOf(run) + 1)
      .some((later) => changesMade(later).length);
    const line = `${commandCode(withoutPaging(command), 24, source)}: ${verdict.join(', ')}.${stale ? ` ${words.stale}` : ''}`;
    const withOutput = (count: number): string => {
      const output = tellingLines(bodies.text(run.result), count, failed || unknown);
      return output ? `${line}\n${fence(output)}` : line;
    };
    const rank = failed || run === runs.at(-1) ? 5 : 19;
    const later = ageOf(index, runs) * 6;
    return [
      [rank, line],
      [(failed ? 15 : unknown ? 24 : 60) + later, withOutput(2)],
      [(failed ? 48 : 80) + later, withOutput(failed ? 10 : 4)],
    ];
  });
  return { title: words.check, layout: 'blocks', items };
}
