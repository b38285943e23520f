/** The summary's pull requests and commits, and how far they got. */

import { factsOf } from '../../facts/calls';
import { branchShownPushed, unsettledPushes } from '../../facts/delivery';
import type { Shipped } from '../../facts/shipped';
import type { GitAct } from '../../model/facts';
import { groupBy } from '../../model/groups';
import type { LinkedEvent } from '../../model/session';
import { plural } from '../../text/format';
import { asName, isChore } from '../labels';
import type { RankedItem } from './fit';
import { itemFor, lastSaid, spread, type Story } from './items';
import { joinedPullRequests } from './reviews';

const MOST_SHOWN = 6;
const MOST_PULL_REQUESTS = 20;

const gitActsOf = (event: LinkedEvent): GitAct[] =>
  event.entry.meaning === 'run' ? factsOf(event).git.filter(({ elsewhere }) => !elsewhere) : [];

/** A commit that is made again, as in a rebuilt branch, counts once, where it was made last. */
function distinctCommits({ course }: Story): Shipped[] {
  const keyOf = (commit: Shipped): unknown => commit.subject ?? commit.hash ?? commit;
  const last = new Map(course.commits.map((commit) => [keyOf(commit), commit]));
  return course.commits.filter((commit) => last.get(keyOf(commit)) === commit);
}

const SAYS_PUSHED = /\b(?:pushed|merged)\b|\bPR ?#?\d|マージ/i;

/** The order of the user's last words that imply a push. */
export const saidPushed = (story: Story): number => lastSaid(story, SAYS_PUSHED);

/** Undefined stands for any branch. */
type Branches = Set<string | undefined>;

const holds = (branches: Branches, { branch }: Shipped): boolean =>
  branch ? branches.has(branch) || branches.has(undefined) : branches.size > 0;

/**
 * The commits that the log shows to be pushed, and those with no sign of a push. A commit is in
 * neither list if its push has no known end, or if only the user's words tell of one.
 */
export function pushesIn(story: Story): Record<'pushed' | 'unpushed', Shipped[]> {
  const { work, pullRequests } = story.course;
  const made = groupBy(distinctCommits(story), ({ event }) => event);
  const opened = new Set(pullRequests.flatMap(({ event, elsewhere }) => (elsewhere ? [] : event)));
  const said = saidPushed(story);
  const [pushed, unpushed]: [Shipped[], Shipped[]] = [[], []];
  // The branches that are pushed, or may be, later than the act at hand.
  const [sent, started]: [Branches, Branches] = [new Set(), new Set()];
  for (const event of work.toReversed()) {
    // Opening a pull request needs a push.
    if (opened.has(event) && event.entry.meaning !== 'run') sent.add(undefined);
    if (event.entry.meaning !== 'run') continue;
    for (const branch of unsettledPushes(event)) started.add(branch);
    const level = branchShownPushed(event);
    if (level) sent.add(level);
    for (const { action, branch } of gitActsOf(event).reverse()) {
      if (action === 'push') sent.add(branch);
      // A local merge carries commits to another branch.
      if (action === 'pull-request' || (action === 'reset' && sent.size)) sent.add(undefined);
      const commit = action === 'commit' ? made.get(event)?.pop() : undefined;
      if (!commit) continue;
      if (holds(sent, commit)) pushed.push(commit);
      else if (!holds(started, commit) && event.order > said) unpushed.push(commit);
    }
  }
  return { pushed: pushed.reverse(), unpushed: unpushed.reverse() };
}

/** The pull requests of which the log shows no merge. */
export function unmergedIn({ course: { work } }: Story, pullRequests: Shipped[]): Shipped[] {
  const opened = new Map(pullRequests.map((one) => [one.event, one]));
  const merged = new Set<number | undefined>();
  let latest: Shipped | undefined;
  for (const event of work) {
    latest = opened.get(event) ?? latest;
    // `gh pr merge` without a number merges the pull request of the current branch.
    for (const { action, number } of gitActsOf(event))
      if (action === 'merge') merged.add(number ?? latest?.number);
  }
  return pullRequests.filter(({ number }) => !number || !merged.has(number));
}

/** By the call that committed: how many lines were changed since the commit before. */
function sizesOf({ course: { work, commits } }: Story): Map<LinkedEvent, number> {
  const sizes = new Map(commits.map(({ event }) => [event, 0]));
  let lines = 0;
  for (const event of work) {
    if (event.entry.kind !== 'call') continue;
    for (const { added, removed } of factsOf(event).changes) lines += added + removed;
    if (!sizes.has(event)) continue;
    sizes.set(event, lines);
    lines = 0;
  }
  return sizes;
}

/** For example "9 commits on main". */
export function countCommits(commits: Shipped[]): string {
  const branches = new Set(commits.flatMap(({ branch }) => branch ?? []));
  const where = branches.size === 1 ? ` on ${[...branches].join()}` : '';
  return plural(commits.length, 'commit') + where;
}

/** Commands that put work in front of other people, and what to call each. */
const RELEASES: [RegExp, string][] = [
  [/^git tag (?:-[as] )?(v?\d+\.\d[\w.-]*).*/, 'Tagged $1'],
  [/^gh release create (\w[\w./-]*).*/, 'Released $1'],
  [/^((?:npm|pnpm|yarn|cargo|poetry|uv) publish)\b(?!.*--(?:dry-run|help)).*/, 'Ran $1'],
  [/^gh repo edit\b.* --visibility[ =]public\b.*/, 'Made the repository public'],
];
const MOST_RELEASES = 4;

/** One line for the latest of those that are shown to have worked. */
function released(story: Story): RankedItem[] {
  const found = story.course.work.flatMap((event) => {
    const result = event.result?.entry;
    if (event.entry.meaning !== 'run' || result?.status !== 'ok') return [];
    const { commands, failure, git } = factsOf(event);
    if (failure || result.background || result.exitUnknown || git.some((act) => act.elsewhere))
      return [];
    return commands.flatMap(({ text, ownsExit }) => {
      const rule = ownsExit && RELEASES.find(([pattern]) => pattern.test(text));
      return rule ? { event, name: text.replace(...rule) } : [];
    });
  });
  const last = found.at(-1);
  const names = [...new Set(found.map(({ name }) => name))].slice(-MOST_RELEASES);
  return last ? [{ ...itemFor(story, last.event, names.join('. ')), worth: 1.5 }] : [];
}

function tally(story: Story, commits: Shipped[]): RankedItem[] {
  const last = commits.at(-1);
  if (!last) return [];
  const { pushed, unpushed } = pushesIn(story);
  const state = pushed.length
    ? `, ${pushed.length < commits.length ? `${pushed.length} ` : ''}pushed`
    : unpushed.length === commits.length
      ? ', no push seen'
      : '';
  const { length } = story.course.pullRequests;
  const opened = length > 2 ? `${plural(length, 'pull request')}; ` : '';
  const text = `${opened}${countCommits(commits)}${state}`;
  return [{ ...itemFor(story, last.event, text), worth: 2 }];
}

export function shippedOf(story: Story): RankedItem[] {
  const joined = joinedPullRequests(story);
  const pullRequests = [...story.course.pullRequests, ...joined];
  const unmerged = new Set(unmergedIn(story, pullRequests));
  const opened = pullRequests.map((one, index): RankedItem => {
    const untitled = joined.includes(one) ? 'Worked on an existing pull request' : 'Pull request';
    const name = one.subject ? asName(one.subject) : untitled;
    return {
      ...itemFor(story, one.event, unmerged.has(one) ? name : `${name} (merged)`),
      ref: one.number ? `#${one.number}` : undefined,
      minor: index >= MOST_PULL_REQUESTS || undefined,
      worth: 1,
    };
  });

  const commits = distinctCommits(story);
  const titles = new Set(pullRequests.flatMap(({ subject }) => (subject ? asName(subject) : [])));
  const listed = commits.filter(({ subject, hash }) =>
    subject ? !titles.has(asName(subject)) : hash,
  );
  const sizes = sizesOf(story);
  const room = Math.max(0, MOST_SHOWN - opened.length);
  const telling = listed.filter(({ subject }) => subject && !isChore(subject));
  const main = new Set(
    listed.length <= room ? listed : spread(telling, room, ({ event }) => sizes.get(event) ?? 0),
  );
  const committed = listed.map((commit): RankedItem => {
    const { event, hash, subject } = commit;
    const name = subject ? asName(subject) : 'A commit whose subject the log does not show';
    return {
      ...itemFor(story, event, name),
      ref: hash?.slice(0, 7),
      minor: !main.has(commit) || undefined,
      worth: -1 / (1 + (sizes.get(event) ?? 0)),
    };
  });
  return [...opened, ...committed, ...released(story), ...tally(story, commits)];
}
