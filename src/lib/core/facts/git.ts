import type { GitAct, ScriptCommand } from '../model/facts';
import { branchFromBase } from './intents';
import { endsShown } from './pull-requests';
import { exitedWell, partOf, ranSilently, type Run } from './run';

const PRINTS_STATS = /^git (?:diff|show|log|pull|merge|stash|cherry-pick)$/;

const isSameSubject = (a = '', b = ''): boolean =>
  Boolean(a && b) && (a.startsWith(b.replace(/…$/, '')) || b.startsWith(a.replace(/…$/, '')));

/** A commit that git did not announce, because of `-q` or a filter. */
function unannounced(command: ScriptCommand, intent: GitAct, run: Run): GitAct | undefined {
  const { commands, output } = run;
  const later = commands.slice(commands.indexOf(command) + 1);
  const listing = later.find(({ name, git }) => git || /^git (?:log|show|rev-parse)$/.test(name));
  const listsHead =
    listing && /^git (?:log(?: -\S+| \d+)*|rev-parse(?: --short)? HEAD)$/.test(listing.text);
  const isOnlyList =
    commands.filter(({ name }) => /^git (?:log|show|rev-parse)$/.test(name)).length === 1;
  const head = listsHead && isOnlyList ? output.logged?.[0] : undefined;
  const named = output.logged?.find(({ subject }) => isSameSubject(subject, intent.subject));
  const mayBeEmpty = output.wasClean && !later.some(({ name }) => name === 'git status');
  const isSeen =
    named ??
    (command.quiet
      ? ranSilently(command, partOf(command, run) ?? run) && !(head?.subject && intent.subject)
      : output.hasStat && !commands.some(({ name }) => PRINTS_STATS.test(name)));
  if (!exitedWell(command, run) && (!isSeen || output.refused || mayBeEmpty || command.conditional))
    return undefined;
  const listed = named ?? (intent.subject && head?.subject ? undefined : head);
  return { ...intent, hash: listed?.hash, subject: intent.subject ?? listed?.subject };
}

/** The commits of a quiet loop, where `git checkout -B new base` precedes it and `git log base..` follows. */
function listedSinceBase(command: ScriptCommand, run: Run): GitAct[] {
  const { commands, output, exitCode } = run;
  const at = commands.indexOf(command);
  const start = commands.slice(0, at).findLast(({ git }) => git?.action === 'branch');
  const { branch, base } = branchFromBase(start?.text) ?? {};
  const [listing, ...others] = commands.filter(({ name }) => name === 'git log');
  const range = listing?.text.split(' ').find((word) => word.startsWith(`${base}..`));
  const isOnlyCommit = commands.filter(({ git }) => git?.action === 'commit').length === 1;
  if (!base || !listing || !range || others.length || commands.indexOf(listing) < at) return [];
  if (!isOnlyCommit || exitCode !== 0 || output.refused || /--reverse/.test(listing.text))
    return [];
  if (!['', 'HEAD', branch].includes(range.slice(base.length + 2))) return [];
  return (output.logged ?? [])
    .map((one): GitAct => ({ action: 'commit', branch, ...one }))
    .reverse();
}

const mayListFiles = ({ name }: ScriptCommand): boolean =>
  PRINTS_STATS.test(name) || /^git (?:commit|revert)$/.test(name);

/** A merge or pull ends with the files that it brought, which is all that a `tail` may leave of it. */
function listedItsFiles(command: ScriptCommand, { commands, output }: Run): boolean {
  return (
    /^git (?:pull|merge)$/.test(command.name) &&
    !!output.hasStat &&
    !output.refused &&
    commands.every((one) => one === command || !mayListFiles(one))
  );
}

/**
 * Into a pipe, gh merges without a word. Its merge shows by the new commit in `git log`, by the
 * update of the base branch that follows it, or by silence where a refusal would be in view.
 */
function mergedUnannounced(command: ScriptCommand, { number }: GitAct, run: Run): boolean {
  const { commands, output } = run;
  const isItsCommit = ({ subject = '' }): boolean =>
    subject.endsWith(`(#${number})`) || subject.startsWith(`Merge pull request #${number} `);
  if (output.logged?.some(isItsCommit)) return true;
  const others = commands.filter((one) => one !== command);
  if (others.some(({ git }) => git?.action === 'merge')) return false;
  if (output.followsMerge) return true;
  if (output.refused) return false;
  const isOnlyUpdate =
    / (?:-d|--delete-branch)\b/.test(command.text) &&
    others.every((one) => one.quiet || !mayListFiles(one));
  if (output.hasStat && isOnlyUpdate) return true;
  const own = partOf(command, run) ?? run;
  return !own.output.telling && !output.isCut && ranSilently({ ...command, limit: Infinity }, own);
}

/** Each command's acts. Git's words count only beside a command that could have printed them. */
export function gitActsOf(run: Run): [ScriptCommand, GitAct][] {
  const { commands, output } = run;
  const printed = [...(output.git ?? [])];
  const take = (fits: (act: GitAct) => boolean): GitAct | undefined => {
    const index = printed.findIndex(fits);
    return index < 0 ? undefined : printed.splice(index, 1)[0];
  };
  const actsOf = (command: ScriptCommand, intent: GitAct): (GitAct | undefined)[] => {
    const { action, subject } = intent;
    const isDone = exitedWell(command, run);
    const isLike = (act: GitAct): boolean => act.action === action;
    if (action === 'pull-request') {
      // gh prints the address of the old pull request when it refuses to open a second one.
      const said = isDone || !output.refused ? take(isLike) : undefined;
      return [said || isDone ? { ...intent, ...said } : undefined];
    }
    if (action === 'commit') {
      const isLast = commands.findLast(({ git }) => git?.action === 'commit') === command;
      const said = command.quiet
        ? undefined
        : (take((act) => isLike(act) && isSameSubject(act.subject, subject)) ??
          (isLast || !subject ? take(isLike) : undefined));
      const looped = !said && command.conditional ? listedSinceBase(command, run) : [];
      if (looped.length) return looped;
      if (!said) return [unannounced(command, intent, run)];
      const all = [said];
      // A loop commits many times.
      for (let more; command.conditional && (more = take(isLike));) all.push(more);
      // Git joins the lines up to the first blank one, so a hook's trailer can end up in the subject.
      return all.map((act) => ({
        ...intent,
        ...act,
        ...(subject && act.subject?.startsWith(`${subject} `) && { subject }),
      }));
    }
    if (action === 'merge' && !printed.some(isLike) && mergedUnannounced(command, intent, run))
      return [intent];
    // gh also exits with 0 when someone else has merged it.
    if ((action === 'merge' || action === 'close') && output.refused)
      return [take((act) => isLike(act) && !!act.wasSo)];
    const made = /^git (?:revert|cherry-pick|merge)$/.test(command.name)
      ? take((act) => act.action === 'commit')
      : undefined;
    if (made) return [action === 'revert' ? intent : undefined, made];
    // Only git's answer tells `git checkout Makefile` from a change of branch.
    if (action === 'branch' && !intent.isNew && !printed.some(isLike)) {
      const restored = take((act) => act.action === 'revert');
      if (restored) return [{ ...restored, subject: command.text }];
    }
    // A hook may push a branch of its own, and a filter may hide the answer to one of two checkouts.
    const isSameBranch = ({ branch }: GitAct): boolean =>
      !intent.branch || !branch || branch === intent.branch.replace(/^\+?(?:refs\/heads\/)?/, '');
    const said = take(
      (act) =>
        (isLike(act) && isSameBranch(act)) ||
        (command.name === 'git reset' && act.action === 'reset'),
    );
    // Git prints "Updating a..b" before it finds out that local changes are in the way.
    if (
      said &&
      action === 'reset' &&
      output.refused &&
      !isDone &&
      / (?:pull|merge)$/.test(command.name)
    )
      return [];
    const idle = output.upToDate?.filter((one) => one === action).length;
    const isIdle = idle === commands.filter(({ git }) => git?.action === action).length;
    // `gh pr merge -d` pulls by itself, so "Updating" beside an idle or quiet pull is its word.
    const merger =
      said &&
      action === 'reset' &&
      (isIdle || command.quiet) &&
      commands.find(({ git }) => git?.action === 'merge');
    if (said) return [{ ...intent, ...said, action, ...(merger && { subject: merger.text }) }];
    if (isIdle) return [];
    const mayBeIdle =
      /^git (?:pull|merge|rebase)$/.test(command.name) &&
      !command.text.includes(' --continue') &&
      (!output.hasStat || !!command.quiet);
    const isSilent = command.quiet || action === 'revert';
    return [
      isDone ||
      listedItsFiles(command, run) ||
      (isSilent && !output.refused && ranSilently(command, partOf(command, run) ?? run))
        ? { ...intent, ...(mayBeIdle && { mayBeIdle }) }
        : undefined,
    ];
  };
  const done = commands.flatMap((command) =>
    (command.git ? actsOf(command, command.git) : []).flatMap((act): [ScriptCommand, GitAct][] =>
      act ? [[command, act]] : [],
    ),
  );
  return [...done, ...endsShown(run)];
}
