/** How far work got in git: whether commits were pushed, and how pull requests ended. */

import type { GitAct } from '../model/facts';
import { groupBy } from '../model/groups';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import type { Shipped } from './commits';
import { wordsOf } from './named-paths';
import { pullNumberIn, repositoryIn } from './pull-requests';
import { scriptOf } from './site';

/** The call finished a rebase, merge, cherry-pick or revert, which commits the mended files. */
export const concludesMerge = (call: LinkedEvent): boolean =>
  factsOf(call).git.some(
    ({ action, subject = '', elsewhere }) =>
      !elsewhere && (action === 'reset' || action === 'revert') && / --continue\b/.test(subject),
  );

const pushesMeant = ({ entry }: LinkedEvent): (string | undefined)[] =>
  scriptOf(entry).flatMap(({ git }) => (git?.action === 'push' ? [git.branch] : []));

function mayHaveFailed(call: LinkedEvent): boolean {
  const { status = 'ok', output } = call.result?.entry ?? {};
  const hasFailed = factsOf(call).failure ?? output?.refused ?? !/^(?:ok|unknown)$/.test(status);
  return Boolean(hasFailed) || call.report?.entry.status === 'failed';
}

/**
 * The branches of the pushes that a call started, where the log shows neither success nor failure,
 * as when one runs in the background. Undefined stands for the current branch.
 */
function unsettledPushes(call: LinkedEvent): (string | undefined)[] {
  if (mayHaveFailed(call) || factsOf(call).git.some(({ action }) => action === 'push')) return [];
  return pushesMeant(call);
}

/** A tag's push takes its commits along, and a branch that is deleted has none left to push. */
const branchesSettled = ({ entry }: LinkedEvent): (string | undefined)[] =>
  scriptOf(entry).flatMap(({ name, text, git }) => {
    if (name === 'git push' && !git && !/ (?:--dry-run|--delete|-[dn]\b|:)/.test(text))
      return [undefined];
    return name === 'git branch' ? (/ -[dD] (.+)/.exec(text)?.[1]?.split(' ') ?? []) : [];
  });

/** The branch that `git status` shows to have no commit that its remote branch lacks. */
const branchShownPushed = (call: LinkedEvent): string | undefined =>
  factsOf(call).commands.findLast(({ name }) => /^git (?:status|commit)$/.test(name))?.name ===
  'git status'
    ? call.result?.entry.output?.pushedBranch
    : undefined;

const gitActsOf = (event: LinkedEvent): GitAct[] =>
  event.entry.meaning === 'run' ? factsOf(event).git.filter(({ elsewhere }) => !elsewhere) : [];

const SAYS_PUSHED = /\b(?:pushed|merged)\b|\bPR ?#?\d|マージ/i;

const tellsOfPush = (prompt: LinkedEvent): boolean =>
  prompt.entry.input === 'shell'
    ? pushesMeant(prompt).length > 0
    : SAYS_PUSHED.test(prompt.entry.gist);

/** The order of the user's last words that imply a push, or of their own `! git push`, or -1. */
export const saidPushed = (line: LinkedEvent[]): number =>
  line.findLast((event) => event.entry.kind === 'prompt' && tellsOfPush(event))?.order ?? -1;

/** Undefined stands for any branch. */
type Branches = Set<string | undefined>;

const holds = (branches: Branches, { branch }: Pick<Shipped, 'branch'>): boolean =>
  branch ? branches.has(branch) || branches.has(undefined) : branches.size > 0;

/** `on` is the branch that git last showed to be checked out. */
type OnBranch<Thing> = Thing & { on?: string };

function withBranches(
  work: LinkedEvent[],
): OnBranch<{ event: LinkedEvent; acts: OnBranch<GitAct>[] }>[] {
  let on: string | undefined;
  return work.flatMap((event) => {
    on = event.entry.place?.branch ?? on;
    if (event.entry.kind !== 'call') return [];
    const acts = gitActsOf(event).map((act) => {
      if (act.action === 'branch' || (act.action === 'commit' && act.branch)) on = act.branch;
      return { ...act, on };
    });
    return { event, acts, on };
  });
}

const headNamed = ({ entry }: LinkedEvent): string | undefined =>
  /pr create .*?(?:--head[ =]|-H )(?:\w+:)?([\w./-]+)/.exec(entry.gist)?.[1];

const branchesMerged = (command: string): string[] =>
  command.startsWith('git merge ') ? wordsOf(command).slice(2) : [];

/**
 * The commits that the log shows to be pushed, and those with no sign of a push. A commit is in
 * neither list if its push has no known end, or if only the user's words tell of one. `work` has the
 * calls in order, those of subagents included, and `line` has the user's prompts. The results of
 * the `unended` calls lie after the point that is told of.
 */
export function pushesIn(
  { work, line }: Record<'work' | 'line', LinkedEvent[]>,
  { commits, pullRequests }: Record<'commits' | 'pullRequests', Shipped[]>,
  unended: LinkedEvent[] = [],
): Record<'pushed' | 'unpushed', Shipped[]> {
  const made = groupBy(commits, ({ event }) => event);
  const opened = new Set(pullRequests.flatMap(({ event, elsewhere }) => (elsewhere ? [] : event)));
  const said = saidPushed(line);
  const [pushed, unpushed]: [Shipped[], Shipped[]] = [[], []];
  // The branches that are pushed, or may be, later than the act at hand.
  const [sent, started]: [Branches, Branches] = [new Set(), new Set(unended.flatMap(pushesMeant))];
  for (const { event, acts, on } of withBranches(work).reverse()) {
    // Opening a pull request needs a push.
    if (opened.has(event) && event.entry.meaning !== 'run') sent.add(on);
    if (event.entry.meaning !== 'run') continue;
    for (const branch of unsettledPushes(event)) started.add(branch);
    for (const branch of branchesSettled(event)) started.add(branch);
    const level = branchShownPushed(event);
    if (level) sent.add(level);
    for (const { action, branch, isNew, subject = '', on } of acts.reverse()) {
      if (action === 'push') sent.add(branch ?? on);
      if (action === 'pull-request') sent.add(headNamed(event) ?? on);
      // A merge carries the branch that it names. A rebase, a cherry-pick or a new branch may carry any commit.
      if ((action === 'reset' || isNew) && holds(sent, { branch: on })) {
        for (const name of branchesMerged(subject)) sent.add(name);
        started.add(undefined);
      }
      const commit = action === 'commit' ? made.get(event)?.pop() : undefined;
      if (!commit) continue;
      if (holds(sent, commit)) pushed.push(commit);
      else if (!holds(started, commit) && event.order > said) unpushed.push(commit);
    }
  }
  return { pushed: pushed.reverse(), unpushed: unpushed.reverse() };
}

/** The repository that a call's commands about a pull request name, if they name one. */
function repositoryNamed(call: LinkedEvent, number: number | undefined): string | undefined {
  if (call.entry.meaning !== 'run') return undefined;
  const about = factsOf(call).commands.filter(({ name }) => /^(?:gh pr|glab mr) /.test(name));
  const own = about.find((command) => pullNumberIn(command) === number) ?? about[0];
  return own && repositoryIn(own.text);
}

/** Two repositories can each have a #12. A command means the one that it names, or else that of its folder. */
function meantBy(
  call: LinkedEvent,
  { number, folder, elsewhere }: Omit<GitAct, 'action'>,
  sameNumber: Shipped[] = [],
): Shipped | undefined {
  const named = repositoryNamed(call, number);
  const fitting = sameNumber.filter((one) => {
    const opener = repositoryNamed(one.event, number);
    if (named) return named === (repositoryIn(one.url ?? '') ?? opener ?? named);
    if (elsewhere || one.elsewhere) return folder === one.folder;
    return !opener || sameNumber.length === 1;
  });
  return fitting.length > 1 ? fitting.find((one) => one.folder === folder) : fitting[0];
}

const MERGES_BY_TOOL = /merge_?(?:pull|merge)_?request$/i;
/** The subject that GitHub gives the commit of a merge. */
const MERGE_SUBJECT = /\(#(\d+)\)$|^Merge pull request #(\d+) /;

/**
 * The pull requests that may be merged, though the log does not prove it: a filter or the background
 * hides the answer to a merge, a tool merged one of them, or `git log` has a commit with its number.
 */
export function mergesUnsettled(work: LinkedEvent[], pullRequests: Shipped[]): Set<Shipped> {
  const numbered = groupBy(pullRequests, ({ number }) => number);
  const unsettled = new Set<Shipped | undefined>();
  for (const call of work) {
    const { kind, meaning, tool = '' } = call.entry;
    if (kind !== 'call') continue;
    const openedBefore = (): Shipped[] =>
      pullRequests.filter(({ event }) => event.order <= call.order);
    if (MERGES_BY_TOOL.test(tool) && !mayHaveFailed(call))
      for (const one of openedBefore()) unsettled.add(one);
    if (meaning !== 'run') continue;
    for (const { git } of scriptOf(call.entry))
      if (git?.action === 'merge' && !mayHaveFailed(call))
        unsettled.add(
          meantBy(call, git, git.number ? numbered.get(git.number) : openedBefore().slice(-1)),
        );
    for (const { subject = '' } of call.result?.entry.output?.logged ?? []) {
      const number = Number(MERGE_SUBJECT.exec(subject)?.slice(1).find(Boolean));
      for (const one of numbered.get(number) ?? []) unsettled.add(one);
    }
  }
  return new Set(pullRequests.filter((one) => unsettled.has(one)));
}

/** How each pull request ended that the log shows to be merged, or closed without a merge. */
export function pullRequestEnds(
  work: LinkedEvent[],
  pullRequests: Shipped[],
): Map<Shipped, 'merged' | 'closed'> {
  const opened = new Map(pullRequests.map((one) => [one.event, one]));
  const numbered = groupBy(pullRequests, ({ number }) => number);
  const ends = new Map<Shipped, 'merged' | 'closed'>();
  let latest: Shipped | undefined;
  for (const event of work) {
    latest = opened.get(event) ?? latest;
    if (event.entry.meaning !== 'run') continue;
    const { git, commands } = factsOf(event);
    for (const act of git) {
      if (act.action !== 'merge' && act.action !== 'close') continue;
      // `gh pr merge` without a number merges the pull request of the current branch.
      const candidates = act.number ? numbered.get(act.number) : latest && [latest];
      const ended = meantBy(event, act, candidates);
      if (ended) ends.set(ended, act.action === 'merge' ? 'merged' : 'closed');
    }
    for (const command of commands) {
      const number = command.name === 'gh pr reopen' && pullNumberIn(command);
      const reopened = number && meantBy(event, { number }, numbered.get(number));
      if (reopened) ends.delete(reopened);
    }
  }
  return ends;
}
