import type { Linked } from '../../model/session';
import { stripTerminalCodes } from '../../text/shorten';
import { clip, GAP } from '../excerpt';
import type { Item, Section } from '../fit';
import { code, fence } from '../quote';
import { fromFolder, isCheck, onlyLooks, purposesOf } from '../shell';
import { ageOf, loadBodies, pathCode, type Source } from '../source';
import { changesOf, type Call } from '../work';

const MOST_RUNS = 150;
const TELLING = /error|fail|panic|exception|cannot|not found|no such|denied|fatal|✗|✖|×/i;

export const hasFailed = ({ result }: Call): boolean =>
  result?.entry.status === 'error' ||
  result?.entry.status === 'failed' ||
  Boolean(result?.entry.tally?.failed);

export const hasWorked = (call: Call): boolean =>
  call.result?.entry.status === 'ok' && !call.result.entry.background && !hasFailed(call);

/** A script is known by its first line; joined into one, its lines would be another command. */
export function commandCode(command: string, tokens: number, { cut }: Source): string {
  const [first = '', ...rest] = fromFolder(command.trim(), cut.place.folder)
    .replace(/\\\r?\n\s*/g, '')
    .split('\n')
    .filter((line) => !line.startsWith('#'));
  const line = clip(first, tokens);
  return code(rest.length && !line.endsWith(GAP) ? `${line} ${GAP}` : line);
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
    const command = bodies.subject(run.call);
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
      ranks.set(run, 10 + kinds.size * 1.5 + repeats * 14 + (onlyLooks(command) ? 14 : 0));
    });
  const items = worked.map(({ run, command }): Item => {
    const rank = ranks.get(run) ?? 0;
    const folder = folders.get(run.call);
    const where =
      folder && folder !== cut.place.folder
        ? ` (${words.inFolder} ${pathCode(folder, cut.place.folder)})`
        : '';
    return [
      [rank, commandCode(command, 26, source) + where],
      [rank + 45, commandCode(command, 90, source) + where],
    ];
  });
  return { title: words.commands, layout: 'list', items, counted: words.count.commands };
}

export const lastCheck = (calls: Call[]): Call | undefined =>
  calls.findLast(
    (run) =>
      run.call.entry.meaning === 'run' &&
      (hasWorked(run) || hasFailed(run)) &&
      isCheck(run.call.entry.gist),
  );

export async function checkSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const section: Section = { title: words.check, layout: 'blocks', items: [] };
  const run = lastCheck(cut.calls);
  if (!run) return section;
  const bodies = await loadBodies(load, [run.call, run.result]);
  const { tally } = run.result?.entry ?? {};
  const failed = hasFailed(run);
  const verdict = [
    failed ? words.checkFailed : !tally && words.checkOk,
    tally && words.tally(tally.passed, tally.failed),
  ];
  const stale = cut.calls
    .slice(cut.calls.indexOf(run) + 1)
    .some((later) => changesOf(later).length);
  const line = `${commandCode(bodies.subject(run.call), 30, source)}: ${verdict.filter(Boolean).join(', ')}.${stale ? ` ${words.stale}` : ''}`;
  const withOutput = (count: number): string => {
    const output = tellingLines(bodies.text(run.result), count, failed);
    return output ? `${line}\n${fence(output)}` : line;
  };
  const fuller: Item = failed
    ? [
        [15, withOutput(2)],
        [48, withOutput(10)],
      ]
    : [[tally ? 64 : 28, withOutput(2)]];
  return { ...section, items: [[[5, line], ...fuller]] };
}
