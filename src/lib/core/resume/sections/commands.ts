import { isCheck } from '../../facts/checks';
import type { Item, Section } from '../fit';
import { fence } from '../../text/markdown';
import { BRIEF_BUDGETS } from '../request';
import {
  hasWorked,
  isRun,
  loadRuns,
  statementCode,
  tellingLines,
  wentWrong,
  type Run,
} from '../runs';
import { onlyLooks, purposeOf, undoesWork, writesFiles, type Statement } from '../../facts/shell';
import { ageOf, loadBodies, type Source } from '../source';
import { changesMade, relativePath } from '../../tree/work';

const MOST_RUNS = 150;
const MOST_CHECKS = 12;

interface Use {
  statement: Statement;
  worked: boolean;
  weight: number;
}

/** The statements worth knowing again. The last try at each decides whether it works. */
export async function commandsSection(source: Source): Promise<Section> {
  const { cut, words, budget } = source;
  const runs = await loadRuns(source, cut.calls.filter(isRun).slice(-MOST_RUNS));
  const uses = new Map<string, Use>();
  runs.forEach((run, index) => {
    const worked = hasWorked(run);
    // Of a chain that failed, it is not known which statement did.
    if (!worked && (!wentWrong(run) || run.statements.length > 1)) return;
    for (const statement of run.statements.slice(0, 12)) {
      if (undoesWork(statement) || /^(?:ls|pwd)$/.test(statement.text)) continue;
      const key = statementCode(statement, 14, source);
      const worth =
        onlyLooks(statement) || writesFiles(statement) ? 0.2 : isCheck(statement.bare) ? 2 : 1;
      const weight =
        (uses.get(key)?.weight ?? 0) +
        (run.delegated ? worth * 0.4 : worth) / (6 + ageOf(index, runs));
      uses.set(key, { statement, worked, weight });
    }
  });
  // One of each kind comes before a second of any.
  const kinds = new Map<string, number>();
  const items = [...uses.values()]
    .filter(({ worked }) => worked)
    .sort((a, b) => b.weight - a.weight)
    .map(({ statement }): Item => {
      const repeats = kinds.get(purposeOf(statement)) ?? 0;
      kinds.set(purposeOf(statement), repeats + 1);
      const minor = writesFiles(statement)
        ? 45
        : onlyLooks(statement) && !statement.bare.startsWith('git')
          ? 22
          : 0;
      const rank = 6.5 + kinds.size * 1.2 + repeats * 30 + minor;
      return [14, 36, 90].map((tokens, level) => [
        rank + level * 20,
        statementCode(statement, tokens, source),
      ]);
    });
  const layout = budget > BRIEF_BUDGETS.short ? 'list' : 'run';
  return { title: words.commands, layout, items, counted: words.count.commands };
}

const checksOf = ({ statements }: Run): Statement[] =>
  statements.filter(({ bare }) => isCheck(bare));

/** The last test or build, and before it a recent test where that was only a build or a linter. */
export async function lastChecks(source: Source): Promise<Run[]> {
  const likely = source.cut.calls.filter(
    (one) => isRun(one) && (hasWorked(one) || wentWrong(one)) && isCheck(one.call.entry.gist),
  );
  const runs = (await loadRuns(source, likely.slice(-MOST_CHECKS))).filter(
    (run) => checksOf(run).length,
  );
  const tested = runs
    .slice(-4)
    .findLast((run) => checksOf(run).some(({ bare }) => /test|jest|spec|mocha/.test(bare)));
  return [...new Set([tested, runs.at(-1)])].filter((run) => run !== undefined);
}

export async function checkSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const runs = await lastChecks(source);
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
    const checks = checksOf(run).slice(0, 3);
    const { tally } = run.result?.entry ?? {};
    const failed = wentWrong(run);
    const unknown = !failed && !tally && checks.some(({ masked }) => masked);
    const verdict = [
      failed ? words.checkFailed : !tally && (unknown ? words.checkUnknown : words.checkOk),
      tally && words.tally(tally.passed, tally.failed),
    ].filter(Boolean);
    const stale = lastEdit > cut.calls.findLastIndex(({ call }) => call === run.call);
    const name = checks.map((check) => statementCode(check, 24, source)).join(', ');
    const line = `${name}: ${verdict.join(', ')}.${stale ? ` ${words.stale}` : ''}`;
    const withOutput = (count: number): string => {
      const output = tellingLines(bodies.text(run.result), count, failed || unknown);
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
