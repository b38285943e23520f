/** The summary's pull requests and commits, and how far they got. */

import { factsOf } from '../../facts/calls';
import type { Shipped } from '../../facts/shipped';
import type { GitAct } from '../../model/facts';
import { groupBy } from '../../model/groups';
import type { LinkedEvent } from '../../model/session';
import { plural } from '../../text/format';
import { asName, isChore } from '../labels';
import type { RankedItem } from './fit';
import { itemFor, spread, type Story } from './items';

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

/** The commits after which the log shows no push of their branch. */
export function unpushedIn(story: Story): Shipped[] {
  const { work } = story.course;
  const commits = distinctCommits(story);
  const made = groupBy(commits, ({ event }) => event);
  const unpushed = new Set<Shipped>();
  // The branches that are pushed later than the act at hand. Undefined stands for any branch.
  const pushed = new Set<string | undefined>();
  for (const event of work.toReversed()) {
    for (const { action, branch } of gitActsOf(event).reverse()) {
      if (action === 'push') pushed.add(branch);
      // Opening a pull request needs a push, and a local merge carries commits to another branch.
      if (action === 'pull-request' || (action === 'reset' && pushed.size)) pushed.add(undefined);
      const commit = action === 'commit' ? made.get(event)?.pop() : undefined;
      const isPushed = commit?.branch
        ? pushed.has(commit.branch) || pushed.has(undefined)
        : pushed.size;
      if (commit && !isPushed) unpushed.add(commit);
    }
  }
  return commits.filter((commit) => unpushed.has(commit));
}

/** The pull requests of which the log shows no merge. */
export function unmergedIn({ course: { work, pullRequests } }: Story): Shipped[] {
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
  const pushed = commits.length - unpushedIn(story).length;
  const state = pushed === commits.length ? 'pushed' : pushed ? `${pushed} pushed` : 'no push seen';
  const { length } = story.course.pullRequests;
  const opened = length > 2 ? `${plural(length, 'pull request')}; ` : '';
  const text = `${opened}${countCommits(commits)}, ${state}`;
  return [{ ...itemFor(story, last.event, text), worth: 2 }];
}

export function shippedOf(story: Story): RankedItem[] {
  const { pullRequests } = story.course;
  const unmerged = new Set(unmergedIn(story));
  const opened = pullRequests.map((one, index): RankedItem => {
    const name = one.subject ? asName(one.subject) : 'Pull request';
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
