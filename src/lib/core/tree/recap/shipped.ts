/** The summary's pull requests and commits, and how far they got. */

import { factsOf } from '../../facts/calls';
import { pullRequestEnds, pushesIn } from '../../facts/delivery';
import { repositoryIn } from '../../facts/pull-requests';
import { releaseBy } from '../../facts/roles';
import type { Shipped } from '../../facts/shipped';
import type { LinkedEvent } from '../../model/session';
import { plural } from '../../text/format';
import { asName, isChore } from '../labels';
import type { RankedItem } from './fit';
import { itemFor, spread, type Story } from './items';
import { joinedPullRequests } from './reviews';

const MOST_SHOWN = 6;
const MOST_PULL_REQUESTS = 20;

/** A commit that is made again, as in a rebuilt branch, counts once, where it was made last. */
function distinctCommits({ course }: Story): Shipped[] {
  const keyOf = (commit: Shipped): unknown => commit.subject ?? commit.hash ?? commit;
  const last = new Map(course.commits.map((commit) => [keyOf(commit), commit]));
  return course.commits.filter((commit) => last.get(keyOf(commit)) === commit);
}

export const pushesOf = (story: Story): ReturnType<typeof pushesIn> =>
  pushesIn(story.course, { ...story.course, commits: distinctCommits(story) });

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

const MOST_RELEASES = 4;

/** One line for the latest of those that are shown to have worked. */
function released(story: Story): RankedItem[] {
  const found = story.course.work.flatMap((event) => {
    const result = event.result?.entry;
    if (event.entry.meaning !== 'run' || result?.status !== 'ok') return [];
    const { commands, failure, git } = factsOf(event);
    if (failure || result.background || result.exitUnknown || git.some((act) => act.elsewhere))
      return [];
    return commands.flatMap((command) => {
      const name = command.ownsExit && releaseBy(command);
      return name ? { event, name } : [];
    });
  });
  const last = found.at(-1);
  const names = [...new Set(found.map(({ name }) => name))].slice(-MOST_RELEASES);
  return last ? [{ ...itemFor(story, last.event, names.join('. ')), worth: 1.5 }] : [];
}

function tally(story: Story, commits: Shipped[]): RankedItem[] {
  const last = commits.at(-1);
  if (!last) return [];
  const { pushed, unpushed } = pushesOf(story);
  const isExact = pushed.length + unpushed.length === commits.length;
  const share =
    pushed.length < commits.length ? `${isExact ? '' : 'at least '}${pushed.length} ` : '';
  const state = pushed.length
    ? `, ${share}pushed`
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
  const ends = pullRequestEnds(story.course.work, pullRequests);
  const homes = new Set(pullRequests.flatMap(({ url }) => repositoryIn(url ?? '') ?? []));
  const opened = pullRequests.map((one, index): RankedItem => {
    const untitled = joined.includes(one) ? 'Worked on an existing pull request' : 'Pull request';
    const name = one.subject ? asName(one.subject) : untitled;
    const end = ends.get(one);
    const home = repositoryIn(one.url ?? '');
    const remarks = [homes.size > 1 && home, end].filter(Boolean).join(', ');
    return {
      ...itemFor(story, one.event, remarks ? `${name} (${remarks})` : name),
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
