import { isCheckKind } from '../../facts/programs';
import type { Command } from '../../model/facts';
import type { Item, Section } from '../fit';
import { fence } from '../../text/markdown';
import { BRIEF_BUDGETS } from '../request';
import { commandCode, factsAt, hasWorked, isRun, tellingLines } from '../runs';
import { ageOf, loadBodies, type Source } from '../source';
import { changesMade, relativePath, type Call } from '../../tree/work';

const MOST_RUNS = 150;

interface Use {
  command: Command;
  worked: boolean;
  weight: number;
}

const WORTH: Partial<Record<Command['purpose'], number>> = {
  look: 0.2,
  write: 0.2,
  test: 2,
  build: 2,
  lint: 2,
};

/** The commands worth knowing again. The last try at each decides whether it works. */
export function commandsSection(source: Source): Section {
  const { cut, words, budget } = source;
  const runs = cut.calls.filter(isRun).slice(-MOST_RUNS);
  const uses = new Map<string, Use>();
  runs.forEach((run, index) => {
    const { commands, failure, git } = factsAt(run);
    const worked = hasWorked(run);
    // Of a chain that failed, it is not known which command did.
    if (!worked && (!failure || commands.length > 1)) return;
    for (const command of commands.slice(0, 12)) {
      const undoes = git.some(({ subject }) => subject === command.text);
      if (undoes || /^(?:ls|pwd|true)$|^(?:echo|sleep|exit)\b/.test(command.text)) continue;
      const key = commandCode(command, 14, source);
      const worth = WORTH[command.purpose] ?? 1;
      const weight =
        (uses.get(key)?.weight ?? 0) +
        (run.delegated ? worth * 0.4 : worth) / (6 + ageOf(index, runs));
      uses.set(key, { command, worked, weight });
    }
  });
  // One of each kind comes before a second of any.
  const kinds = new Map<string, number>();
  const items = [...uses.values()]
    .filter(({ worked }) => worked)
    .sort((a, b) => b.weight - a.weight)
    .map(({ command }): Item => {
      const repeats = kinds.get(command.name) ?? 0;
      kinds.set(command.name, repeats + 1);
      const minor =
        command.purpose === 'write'
          ? 45
          : command.purpose === 'look' && !command.name.startsWith('git')
            ? 22
            : 0;
      const rank = 6.5 + kinds.size * 1.2 + repeats * 30 + minor;
      return [14, 36, 90].map((tokens, level) => [
        rank + level * 20,
        commandCode(command, tokens, source),
      ]);
    });
  const layout = budget > BRIEF_BUDGETS.short ? 'list' : 'run';
  return { title: words.commands, layout, items, counted: words.count.commands };
}

/** The last test or build, and before it a recent test where that was only a build or a linter. */
export function lastChecks({ cut }: Source): Call[] {
  const runs = cut.calls.filter(
    (one) => factsAt(one).check && one.result?.entry.status !== 'cancelled',
  );
  const tested = runs.slice(-4).findLast((run) => factsAt(run).check?.kind === 'test');
  return [...new Set([tested, runs.at(-1)])].filter((run) => run !== undefined);
}

export async function checkSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const runs = lastChecks(source);
  const bodies = await loadBodies(
    load,
    runs.map(({ result }) => result),
  );
  // Agents keep their plans in notes outside the project, which no test depends on.
  const isNote = (path: string): boolean =>
    /^(?:\/|\w:).*\.md$/.test(relativePath(path, cut.place.folder));
  const lastEdit = cut.calls.findLastIndex((one) =>
    changesMade(one).some(({ path }) => !isNote(path)),
  );
  const items = runs.map((run, index): Item => {
    const { commands, check } = factsAt(run);
    const checks = commands.filter(({ purpose }) => isCheckKind(purpose)).slice(0, 3);
    const [failed, unknown] = [check?.outcome === 'failed', check?.outcome === 'unknown'];
    const tally = check?.passed !== undefined && words.tally(check.passed, check.failed ?? 0);
    const verdict = [
      failed ? words.checkFailed : !tally && (unknown ? words.checkUnknown : words.checkOk),
      tally,
    ].filter(Boolean);
    const stale = lastEdit > cut.calls.findLastIndex(({ call }) => call === run.call);
    const name = checks.map((one) => commandCode(one, 24, source)).join(', ');
    const line = `${name}: ${verdict.join(', ')}.${stale ? ` ${words.stale}` : ''}`;
    const withOutput = (count: number): string => {
      const output = tellingLines(bodies.text(run.result), count, check?.error);
      return output ? `${line}\n${fence(output)}` : line;
    };
    const age = ageOf(index, runs);
    return [
      [failed || !age ? 5 : 19, line],
      [(failed ? 15 : unknown ? 24 : 60) + age * 6, withOutput(2)],
      [(failed ? 48 : 80) + age * 6, withOutput(failed ? 10 : 4)],
    ];
  });
  return { title: words.check, layout: 'blocks', items };
}
