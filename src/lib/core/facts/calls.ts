import type { Entry } from '../model/entry';
import type {
  ChangeSummary,
  Check,
  Command,
  GitAct,
  Output,
  RunFacts,
  ScriptCommand,
} from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { checkOf, neverStarted } from './checks';
import { gitActsOf } from './git';
import { goalOf } from './goals';
import { hookCheckOf } from './hooks';
import { isHomeFolder, isInside } from './paths';
import { opensPullRequest } from './programs';
import type { Run } from './run';
import { savedCheckShownBy, type SavedCheck } from './saved-output';
import { shellChanges } from './shell-changes';
import { folderOf, isLocated, isProject, scriptOf, siteOf } from './site';

/** What one call did. The call's result is the event that proves it. */
export interface CallFacts {
  commands: Command[];
  /** Its own checks, or an earlier call's check whose saved output it prints. */
  check?: Check;
  /** What that earlier check set out to do. */
  shownGoal?: string;
  /** Set for a failure that matters. A search without a match and a user's refusal are none. */
  failure?: { message: string };
  git: GitAct[];
  /** What it really changed. */
  changes: ChangeSummary[];
}

/** A share of format 1 tells of a command's output only its counts and its commit. */
function outputOf({ output, tally, commit, gist }: Entry): Output {
  const git: GitAct[] | undefined = commit
    ? [{ action: 'commit', hash: commit, subject: gist || undefined }]
    : undefined;
  return output ?? { lines: 0, telling: 1, isCut: true, ...tally, git };
}

const wasCalledOff = (result: Entry | undefined): boolean =>
  result?.status === 'error' && result.heldBack === 'called-off';

/** A command that was kept from running has no exit code. */
const wasBlocked = (result: Entry | undefined): boolean =>
  (result?.status === 'error' || result?.status === 'failed') &&
  (result.exitCode ?? result.output?.exitCode) === undefined &&
  result.heldBack === 'blocked';

/** Undefined while the call has not ended, where it never ran, and where the log has no result. */
function runOf({ entry, result, report }: LinkedEvent, commands: ScriptCommand[]): Run | undefined {
  if (!result || result.entry.running || result.entry.status === 'denied') return undefined;
  const { status, background } = result.entry;
  if (status === 'unknown' || wasCalledOff(result.entry) || wasBlocked(result.entry))
    return undefined;
  if (background) {
    const code = /exit code:? (\d+)/.exec(report?.entry.gist ?? '')?.[1];
    return code
      ? { commands, output: { lines: 0, telling: 1, isCut: true }, exitCode: Number(code) }
      : undefined;
  }
  const output = outputOf(result.entry);
  if (output.process === 'running') return undefined;
  if (status === 'cancelled') return { commands, output };
  const logged = result.entry.exitCode ?? output.process;
  // Codex's `exec_command` answers while its process still runs. Format 1 kept no sign of that.
  const exitUnknown =
    status === 'ok' &&
    logged === undefined &&
    (result.entry.exitUnknown || entry.tool === 'exec_command');
  // Without its output, a command's gist is too little to tell whose exit code this is.
  const isKnownWell = status === 'ok' && result.entry.output && !exitUnknown;
  const shown = logged ?? (isKnownWell ? 0 : output.exitCode);
  // Only beside git or gh is the wrapper's word more than a line that a test printed.
  const isHidden = output.hidFailure && commands.some(({ purpose }) => purpose === 'git');
  const exitCode = !shown && isHidden ? 1 : shown;
  return { commands, output, exitUnknown, exitCode, exited: result.entry.exited };
}

/** A check that has not ended is unknown, unless it has printed a failure already. */
function checkSoFar(
  script: ScriptCommand[],
  output: Output | undefined,
  where: (command: ScriptCommand) => string,
): Check | undefined {
  const check = output && checkOf(script, { commands: script, output }, where);
  return check?.outcome === 'failed' ? check : checkOf(script, undefined, where);
}

const SEARCH = /^(?:e?grep|rg|diff|test|\[|which|command|pgrep|pkill|lsof|ast-grep(?: run)?)$/;
const RUNS_ELSEWHERE = /^(?:ssh|docker|kubectl|podman|xargs|adb)\b/;

const isSearch = ({ view, name }: ScriptCommand): boolean =>
  /^(?:some|errors|complaints|failures)$/.test(view ?? '') || SEARCH.test(name);

/** A search or comparison exits with 1 to say "no", and a look at a missing file is an answer too. */
function onlyFoundNothing({ commands, output, exitCode }: Run): boolean {
  if (output.errorFrom === 'shell') return false;
  if (commands.length && commands.every(({ purpose }) => purpose === 'look')) return true;
  // In `./build; ls out`, the exit code is that of the look.
  const deciding = commands.filter(({ ownsExit }) => ownsExit);
  const isCalm = !output.errorFrom && !output.doubtful && !output.refused;
  const onlyLooks = deciding.length > 0 && deciding.every(({ purpose }) => purpose === 'look');
  if (onlyLooks && isCalm && (exitCode === 1 || exitCode === 2)) return true;
  // Nothing shows that it was not the search in `which jq && jq …`, or in `ssh host "which jq"`.
  // A loop or a condition ends with the exit code of its last commands.
  const closing = commands.filter(({ chain }) => chain === commands.at(-1)?.chain);
  const maySearch = (deciding.length ? deciding : closing).some(
    ({ name, text }) =>
      SEARCH.test(name) ||
      (RUNS_ELSEWHERE.test(name) &&
        (text.endsWith('…') || text.split(/[\s"']+/).some((word) => SEARCH.test(word)))),
  );
  if (maySearch && isCalm && exitCode === 1) return true;
  const looksElsewhere = deciding.some(
    ({ name, text }) => RUNS_ELSEWHERE.test(name) && / ["'](?:ls|cat) /.test(text),
  );
  if (looksElsewhere && /^(?:ls|cat)$/.test(output.failedTool ?? '')) return true;
  const last = commands.at(-1);
  // In `git pull && ls docs`, the complaint of `ls` shows that all before it went well.
  const isOneChain = commands.every(({ chain }) => !chain);
  if (isOneChain && last?.name === 'ls' && output.failedTool === 'ls' && !output.refused)
    return true;
  // Where nothing was printed, a search may have ended the chain before its last command.
  const suspects = output.telling || output.isCut ? commands.slice(-1) : closing;
  return exitCode === 1 && suspects.some(isSearch) && !output.errorFrom && !output.refused;
}

function failureOf(
  result: Entry,
  run: Run | undefined,
  check: Check | undefined,
): CallFacts['failure'] {
  const counts = check?.failed ? `${check.failed} failed` : undefined;
  // All that a background command's own result says is that it has started.
  const words =
    result.revision && result.output?.isCut && run?.exitCode
      ? `Exit code ${run.exitCode}`
      : (run?.output.lastWords ?? result.gist);
  if (check?.outcome === 'failed') return { message: check.error ?? counts ?? words };
  if (run && neverStarted(run)) return { message: run.output.error ?? words };
  const hasFailed = result.status === 'error' || result.status === 'failed';
  if (!hasFailed && !(run?.output.hidFailure && run.exitCode)) return undefined;
  if (wasCalledOff(result)) return undefined;
  // Clients flag a command that the user stopped as an error.
  if (run?.output.wasAborted) return undefined;
  // A server or watcher in the background ends by Ctrl-C or `kill`.
  if (result.revision && (run?.exitCode === 130 || run?.exitCode === 143)) return undefined;
  return run && onlyFoundNothing(run) ? undefined : { message: run?.output.error ?? words };
}

/**
 * The outcome that a call is the first to show, as `tail test.log` does after `npm test > test.log`.
 * The file may still be growing, so only the check's own words count.
 */
function checkShownBy(saved: SavedCheck, run: Run): Check | undefined {
  if (factsOf(saved.call).check?.outcome !== 'unknown') return undefined;
  if (saved.readers.some((one) => factsOf(one).check)) return undefined;
  const commands = [saved.command];
  const check = checkOf(
    commands,
    { commands, output: run.output, exitUnknown: true },
    () => saved.folder,
  );
  return check?.outcome === 'unknown' ? undefined : check;
}

function runFacts(call: LinkedEvent): CallFacts {
  const { entry } = call;
  const result = call.result?.entry;
  const script = scriptOf(entry);
  const site = siteOf(call);
  const where = (command: ScriptCommand): string => folderOf(command, entry, site);
  const commands = script.map((command): Command => {
    const { text, name, purpose, ownsExit = false } = command;
    const folder = where(command) || undefined;
    const goal = goalOf(command, folder);
    return {
      text,
      name,
      purpose,
      goal,
      ownsExit,
      folder: isLocated('.', command, site) ? folder : undefined,
    };
  });
  const saved = savedCheckShownBy(call);
  const shownGoal = saved && goalOf(saved.command, saved.folder);
  if (result?.facts) {
    const { check, failure, git = [], changes = [] } = result.facts;
    return {
      commands,
      check,
      shownGoal,
      failure: failure && { message: failure.message ?? '' },
      git,
      changes,
    };
  }
  const run = runOf(call, script);
  const check = run
    ? (checkOf(script, run, where) ??
      hookCheckOf(run, call, where) ??
      (saved && checkShownBy(saved, run)))
    : result?.status === 'denied' || wasCalledOff(result) || wasBlocked(result)
      ? undefined
      : checkSoFar(script, result?.running ? result.output : undefined, where);
  const git = (run ? gitActsOf(run) : []).map(([command, act]): GitAct => {
    const folder = where(command);
    if (
      !folder ||
      (site.root &&
        isInside(folder, site.root) &&
        isProject(folder, site) &&
        // A home folder holds many repositories, and is none of them.
        !isHomeFolder(site.root) &&
        !/worktrees?\//.test(folder.slice(site.root.length)))
    )
      return act;
    return isProject(folder, site) ? { ...act, folder } : { ...act, folder, elsewhere: true };
  });
  const changes = [...editsOf(call), ...(run ? shellChanges(run, call, site) : [])];
  const failure = result && failureOf(result, run, check);
  return { commands, check, shownGoal, failure, git, changes };
}

/** What an edit changed: nothing if it failed, and what it set out to if the log has no results. */
function editsOf({ entry, result }: LinkedEvent): ChangeSummary[] {
  const { status, changes = entry.changes } = result?.entry ?? {};
  return ((status === 'ok' || status === 'unknown') && changes) || [];
}

/** The pull request that a tool, and not a shell command, opened. */
function openedBy({ entry, result }: LinkedEvent): GitAct[] {
  if (result?.entry.status !== 'ok' || !opensPullRequest(entry.tool)) return [];
  const { facts, output } = result.entry;
  const opened = output?.git?.find(({ action }) => action === 'pull-request');
  return facts?.git ?? (opened ? [{ ...opened, subject: entry.gist || undefined }] : []);
}

const known = new WeakMap<
  LinkedEvent,
  { entry: Entry; result?: Entry; report?: Entry; facts: CallFacts }
>();

export function factsOf(call: LinkedEvent): CallFacts {
  const { entry } = call;
  const [result, report] = [call.result?.entry, call.report?.entry];
  if (entry.meaning !== 'run') {
    const onlyLooked = entry.meaning === 'search' || entry.meaning === 'read';
    // The exit code that a poll brings belongs to the command that began the process.
    const onlyPolled = entry.meaning === 'other' && result?.exitCode !== undefined;
    const failure =
      result && !onlyLooked && !onlyPolled ? failureOf(result, undefined, undefined) : undefined;
    return { commands: [], failure, git: openedBy(call), changes: editsOf(call) };
  }
  const kept = known.get(call);
  if (kept?.entry === entry && kept.result === result && kept.report === report) return kept.facts;
  const facts = runFacts(call);
  known.set(call, { entry, result, report, facts });
  return facts;
}

/** The facts that a share puts on a call's result in place of the output that shows them. */
export function factsToShare({ entry, call }: LinkedEvent): RunFacts | undefined {
  if (entry.kind !== 'result' || !call) return undefined;
  if (call.entry.meaning !== 'run' && !opensPullRequest(call.entry.tool)) return undefined;
  const { check, failure, git, changes } = factsOf(call);
  return {
    check,
    failure,
    git: git.length ? git : undefined,
    changes: changes.length ? changes : undefined,
  };
}
