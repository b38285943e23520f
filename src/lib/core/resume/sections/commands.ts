import { isInside } from '../../facts/paths';
import { isCheckKind } from '../../facts/programs';
import type { Command, Purpose } from '../../model/facts';
import { groupBy } from '../../model/groups';
import type { Item, Section } from '../fit';
import { clip } from '../../text/excerpt';
import { baseName } from '../../text/format';
import { code, fence } from '../../text/markdown';
import {
  changesProject,
  commandCode,
  editedNames,
  factsAt,
  hasEnded,
  hasWorked,
  isProjectFile,
  tellingLines,
  wasCancelled,
} from '../runs';
import { ageOf, loadBodies, type Source } from '../source';
import { changedFiles, type Call } from '../../tree/work';

const MOST_RUNS = 400;
const MOST_COMMANDS = 5;
const MOST_PROGRAMS = 4;
const MOST_NAMED = 4;
const RECENT_CHECKS = 10;
/** Flags of `git commit` that say how this project commits, unlike `-m` and `--amend`. */
const COMMIT_HABIT = /(?<= )(?:--no-verify|--no-gpg-sign|--signoff|-[nsS])(?= |$)/g;

/** After more edits, a run of tests by name has served its moment, and those tests may be gone. */
const PICKS_TESTS = / (?:-run|-t|-k|-g|--grep|--test-name-pattern|--testNamePattern)[ =]|::/;
const RUNS_HOOKS = /^git (?:commit|push)$/;
const FIXES = /[ :-](?:fix|format|fmt|write)\b/;
const SET_UP =
  /(?<=^|[;&] )(?:export \w+=|\$env:\w+ ?=|source |nvm use|conda activate |unset )[^;&|]{0,200}/g;

/** What a call did to the shell before a command, which may be why that worked: " (after `nvm use`)". */
function setUpOf({ call }: Call, { words }: Source): string {
  const steps = call.entry.gist.match(SET_UP) ?? [];
  const all = steps.map((step) => step.trim()).join('; ');
  return all && ` (${words.after} ${code(clip(all, 50))})`;
}

/** Whether the folder in which a call ran a command was deleted after it. */
function isFolderGone({ folder }: Command, one: Call, { cut }: Source): boolean {
  if (!folder) return false;
  return changedFiles(cut.calls.slice(cut.calls.lastIndexOf(one) + 1)).some(
    ({ action, path }) => action === 'delete' && isInside(folder, path),
  );
}

/** The command as one would run it again, if it is worth knowing and is shown to work. */
function reusable(command: Command, one: Call): Command | undefined {
  const { check, git, commands } = factsAt(one);
  if (command.name === 'git commit') {
    const flags = command.text.replace(/"[^"]*"?|'[^']*'?/g, '').match(COMMIT_HABIT);
    const isMade = git.some(({ action, elsewhere }) => action === 'commit' && !elsewhere);
    return flags && isMade ? { ...command, text: `git commit ${flags.join(' ')}` } : undefined;
  }
  const isWhole = !/…|<<|\$|\/tmp\/| -o /.test(command.text);
  // The verdict is the call's. Beside other checks, one whose exit code is hidden may never have started.
  const isShown =
    command.ownsExit ||
    commands.filter(({ purpose }) => isCheckKind(purpose)).length === 1 ||
    (command.purpose === 'test' && check?.passed !== undefined);
  return isWhole && isShown && isCheckKind(command.purpose) && check?.outcome === 'passed'
    ? command
    : undefined;
}

/** Scripts of the moment, the shell's small change, and questions about a program. */
const OF_THE_MOMENT =
  /^(?:python|node|ruby|perl|(?:ba|z)?sh\b|sleep|p?kill|exit|export|open|curl|gh|xargs|base64|ForEach|source)|\b(?:help|version)\b|\bpython3? -|^(?:bun|deno) (?:-e|eval) /;
/** The agent may have caught such a command's output in a variable. Run as it is, it would print a secret. */
const FETCHES_SECRET = /password|secret|token|credential/i;

/** Nobody should run these because they once worked. */
const HARD_TO_UNDO = / (?:clean|prune|reset|rm|delete|destroy|drop|publish|upload|--force)\b/;

/**
 * The other programs that the agent came back to, each with its last use that worked. They show how a
 * server is reached or the product is tried, which an agent often forgets and the repository seldom says.
 */
function programItems(source: Source): Item[] {
  const runs = source.cut.calls
    .slice(-MOST_RUNS)
    .filter((one) => hasWorked(one) && !one.result?.entry.exitUnknown)
    .filter(({ result }) => !result?.entry.output?.errorFrom)
    .flatMap((one) => factsAt(one).commands.map((command) => ({ ...command, one })))
    .filter(({ purpose, text }) => purpose === 'other' && !OF_THE_MOMENT.test(text))
    .filter(({ text }) => !FETCHES_SECRET.test(text) && !HARD_TO_UNDO.test(text))
    // A variable has its value from the rest of its script, and a bare `bc` its input.
    .filter(({ text }) => !text.includes('$') && text.includes(' '));
  return [...groupBy(runs, ({ name }) => name.split(' ', 1)[0]).values()]
    .filter((uses) => uses.length > 2)
    .sort((a, b) => b.length - a.length)
    .flatMap((uses) => uses.findLast(({ ownsExit }) => ownsExit) ?? [])
    .slice(0, MOST_PROGRAMS)
    .map((command, index): Item => [
      [20 + index * 3, commandCode(command, 36, source) + setUpOf(command.one, source)],
    ]);
}

/** How this project is tested, built and committed: the most used form of each program that passed. */
export function commandsSection(source: Source): Section {
  const { cut, words } = source;
  const uses = new Map<string, { command: Command; count: number; last: Call }>();
  for (const one of cut.calls.slice(-MOST_RUNS))
    for (const ran of factsAt(one).commands) {
      const command = reusable(ran, one);
      const key = `${ran.folder} ${(command ?? ran).text}`;
      const count = uses.get(key)?.count ?? 0;
      if (command || factsAt(one).check?.outcome === 'failed') uses.delete(key);
      if (command && isProjectFile(`${command.folder ?? '.'}/.`, cut))
        uses.set(key, { command, count: count + 1, last: one });
    }
  const lastEdit = cut.calls.findLastIndex((one) => changesProject(one, source));
  const isCurrent = (one: Call): boolean => cut.calls.lastIndexOf(one) >= lastEdit;
  const shown = new Set(
    lastChecks(source).flatMap((one) => factsAt(one).commands.map(({ text }) => text)),
  );
  const gone = changedFiles(cut.calls.slice(-MOST_RUNS)).filter(
    ({ action }) => action === 'delete',
  );
  const namesGone = ({ text }: Command): boolean =>
    gone.some(({ path }) => path.includes('.') && text.includes(`/${baseName(path)}`));
  const names = new Set<string>();
  const items = [...uses.values()]
    .reverse()
    .sort((a, b) => b.count - a.count)
    .filter(({ command }) => !shown.has(command.text) && !namesGone(command))
    .filter(({ command, last }) => !isFolderGone(command, last, source))
    .filter(({ command, last }) => isCurrent(last) || !PICKS_TESTS.test(command.text))
    // Every suite that passed on the code as it stands is news, but of older ones one form is enough.
    .filter(
      ({ command, last }) =>
        isCurrent(last) || (!names.has(command.name) && names.add(command.name)),
    )
    .slice(0, MOST_COMMANDS)
    .map(({ command, last }, index): Item => {
      const name = commandCode(command, 50, source) + setUpOf(last, source);
      if (command.purpose === 'git') return [[15, name]];
      return [
        [18 + index * 6, `${name}: ${isCurrent(last) ? words.checkOk : words.passedEarlier}`],
      ];
    });
  return { title: words.commands, layout: 'list', items: [...items, ...programItems(source)] };
}

const isByHook = (run: Call): boolean =>
  !factsAt(run).commands.some(({ purpose }) => isCheckKind(purpose));

/** The last test or build, and before it a recent test where that was only a build or a linter. */
export function lastChecks({ cut }: Source): Call[] {
  const runs: Call[] = [];
  for (let at = cut.calls.length - 1; at >= 0 && runs.length < RECENT_CHECKS; at--) {
    const one = cut.calls[at] as Call;
    if (factsAt(one).check) runs.unshift(one);
  }
  // A run that was stopped is the last one, but says little, so one that finished stands beside it.
  const finished = runs.filter((run) => !wasCancelled(run));
  const tested = finished.findLast((run) => {
    const { check, commands } = factsAt(run);
    return check?.kind === 'test' || commands.some(({ purpose }) => purpose === 'test');
  });
  // A hook that only lints says nothing about a build that failed before it.
  const [before, last] = [finished.at(-2), finished.at(-1)];
  const [earlier, latest] = [before, last].map((run) => run && factsAt(run).check);
  const stands =
    last && isByHook(last) && earlier?.outcome === 'failed' && earlier.kind !== latest?.kind;
  return [...new Set([tested, stands ? before : undefined, last, runs.at(-1)])].filter(
    (run) => run !== undefined,
  );
}

/** "`npm test`: FAILED, 3 passed, 2 failed. Changed since: `cart.ts`." */
function checkLine(run: Call, source: Source): string {
  const { cut, words } = source;
  const { commands, check } = factsAt(run);
  const isTold = (purpose: Purpose): boolean =>
    check?.isPartial ? purpose === 'test' : isCheckKind(purpose);
  const all = commands.filter(({ purpose }) => isTold(purpose));
  // The counts come from the tests, so those are named before a linter is.
  const named = all.toSorted((a, b) => Number(b.purpose === 'test') - Number(a.purpose === 'test'));
  const checks = all.filter((one) => named.indexOf(one) < MOST_NAMED);
  const failed = check?.outcome === 'failed';
  const tally = check?.passed !== undefined && words.tally(check.passed, check.failed ?? 0);
  const failure = all.length > 1 ? words.oneFailed : words.checkFailed;
  const outcome = failed
    ? failure
    : check?.outcome === 'unknown'
      ? wasCancelled(run)
        ? words.cancelled
        : words.checkUnknown
      : (!tally || all.length > 1) && words.checkOk;
  // Commands of one folder name it once, after the last.
  const names = checks.map((one, at) =>
    commandCode(
      one.folder === checks[at + 1]?.folder ? { ...one, folder: undefined } : one,
      36,
      source,
    ),
  );
  if (all.length > checks.length) names.push(words.more(all.length - checks.length));
  const later = cut.calls.slice(cut.calls.lastIndexOf(run) + 1);
  const edited = editedNames(later, source, { folder: checks[0]?.folder });
  // A linter's own fix is no check and no edit, but it may have ended the failure.
  const fix = (failed ? later.filter(hasWorked) : [])
    .flatMap((one) => factsAt(one).commands)
    .findLast(({ text }) => FIXES.test(text));
  return [
    `${names.join(', ') || words.hookChecks}${setUpOf(run, source)}:`,
    outcome && tally && all.length > 1
      ? `${outcome} (${words.counted} ${tally}).`
      : `${[outcome, tally].filter(Boolean).join(', ')}.`,
    edited && `${words.stale} ${edited}.`,
    fix && `${words.ranAfter} ${commandCode(fix, 24, source)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function checkSection(source: Source): Promise<Section> {
  const { load, words } = source;
  const runs = lastChecks(source).filter(
    (run) =>
      !factsAt(run).commands.some(
        (one) => isCheckKind(one.purpose) && isFolderGone(one, run, source),
      ),
  );
  const bodies = await loadBodies(
    load,
    runs.map((run) => (factsAt(run).check?.outcome === 'passed' ? undefined : run.result)),
  );
  const items = runs.map((run, index): Item => {
    const { check } = factsAt(run);
    const [failed, unknown] = [check?.outcome === 'failed', check?.outcome === 'unknown'];
    const line = checkLine(run, source);
    const withOutput = (count: number): string => {
      const output = tellingLines(bodies.text(run.result), count, check?.error);
      return output ? `${line}\n${fence(output)}` : line;
    };
    const age = ageOf(index, runs);
    const rank = failed || !age ? 3 : 19;
    if (!failed && !unknown) return [[rank, line]];
    return [
      [rank, line],
      [(failed ? 9 : 44) + age * 6, withOutput(2)],
      [(failed ? 27 : 90) + age * 6, withOutput(failed ? 10 : 4)],
    ];
  });
  const wasByHook = runs.slice(-1).some(isByHook);
  // A later run whose end is not seen would make "last" untrue.
  const unended = source.cut.calls
    .slice(source.cut.calls.lastIndexOf(runs.at(-1) as Call) + 1)
    .flatMap((one) => (hasEnded(one) ? [] : factsAt(one).commands))
    .findLast(({ purpose, name }) => isCheckKind(purpose) || (wasByHook && RUNS_HOOKS.test(name)));
  if (unended) items.push([[3, `${commandCode(unended, 36, source)}: ${words.noResult}.`]]);
  return { title: words.check, layout: 'blocks', items };
}
