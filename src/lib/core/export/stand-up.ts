import { activityOf, formatWork, isOwn, totalsOf, type Activity } from '../library/activity';
import { describeRange, type Range } from '../library/periods';
import { findHomes } from '../library/projects';
import { groupBy } from '../model/groups';
import type { OutgoingRow } from '../outgoing/rows';
import { plural } from '../text/format';
import { inline } from '../text/markdown';

export interface StandUpRequest {
  range?: Range;
  /** The sessions that are listed as unfinished: the user may have dismissed others. */
  unfinished?: string[];
}

/** An address that cannot end its link early, and that masking left whole. */
const PLAIN_URL = /^https:\/\/[\w.:/-]+$/;

function linesOf({ session, marks, workedMs, last }: Activity, isUnfinished: boolean): string[] {
  const { title, outcome, unfinished, end } = session;
  const { pullRequests = [], commits = [] } = marks;
  const facts = [
    workedMs >= 60_000 && formatWork(workedMs),
    commits.length && plural(commits.length, 'commit'),
  ].filter(Boolean);
  // The outcome tells how the whole session ended, which may lie after the period.
  const subjects = commits.flatMap(({ subject }) => subject ?? []);
  const result = last === end ? outcome : subjects.slice(0, 3).join('; ');
  return [
    `- **${inline(title)}**${facts.length ? ` (${facts.join(', ')})` : ''}`,
    ...(result && !pullRequests.some((one) => one.title) ? [`  - ${inline(result)}`] : []),
    ...pullRequests.map(({ number, title, url }) => {
      const name = url && PLAIN_URL.test(url) ? `[PR #${number}](${url})` : `PR #${number}`;
      return `  - ${name}${title ? `: ${inline(title)}` : ''}`;
    }),
    ...(isUnfinished && unfinished ? [`  - Unfinished: ${inline(unfinished.text)}`] : []),
  ];
}

/** A period's work by project, the oldest first, and the ids of the sessions that it tells of. */
export function standUp(
  rows: OutgoingRow<'others'>[],
  { range = {}, unfinished }: StandUpRequest,
): { markdown: string; ids: string[] } {
  const activities = Array.from(findHomes(rows), ([row, home]) => activityOf(row, home, range))
    .filter(isOwn)
    .sort((a, b) => (a.last ?? 0) - (b.last ?? 0));
  const { sessions, workedMs, pullRequests } = totalsOf(activities);
  const totals = [
    plural(sessions, 'session'),
    workedMs && `${formatWork(workedMs)} of work`,
    pullRequests && plural(pullRequests, 'pull request'),
  ];
  const open = unfinished && new Set(unfinished);
  const projects = [...groupBy(activities, ({ home }) => home.project.name).values()].map((group) =>
    [
      `### ${inline(group[0]?.home.project.name ?? '')}\n`,
      ...group.flatMap((one) => linesOf(one, open?.has(one.session.id) ?? true)),
    ].join('\n'),
  );
  const parts = [`## ${describeRange(range)}`, totals.filter(Boolean).join(' · '), ...projects];
  return { markdown: `${parts.join('\n\n')}\n`, ids: activities.map(({ session }) => session.id) };
}
