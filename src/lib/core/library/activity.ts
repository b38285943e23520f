/** What sessions did within a period. A session that spans days gives each day its own part. */

import { costOf, type Cost } from '../cost/cost';
import type { Charge, PriceList } from '../cost/price-list';
import { SHARED_TREE } from '../model/shared';
import type { Marks, SessionSummary, Work } from '../model/summary';
import { formatDuration } from '../text/format';
import { isWithin, type Range } from './periods';
import type { Home } from './projects';

export interface Activity<Session extends SessionSummary = SessionSummary> {
  session: Session;
  home: Home;
  /** When it was last active in the period. */
  last?: number;
  work: Work[];
  workedMs: number;
  charges: Charge[];
  cost: Cost;
  marks: Marks;
}

export interface Totals {
  sessions: number;
  workedMs: number;
  pullRequests: number;
  cost: Cost;
  /** How many sessions have a cost that is unknown, in whole or in part. */
  incomplete: number;
  /** How many are shared trees, which add nothing but to `sessions`. */
  shared: number;
}

/** The last sign of life in a range: undefined if there is none, or the session has no times. */
function lastIn({ start, end, work, bill }: SessionSummary, range: Range): number | undefined {
  if (isWithin(end, range)) return end;
  if ((end ?? -Infinity) < (range.from ?? -Infinity)) return undefined;
  if ((start ?? Infinity) >= (range.until ?? Infinity)) return undefined;
  let last = isWithin(start, range) ? start : undefined;
  for (const { time } of [...(work ?? []), ...(bill?.spends ?? [])])
    if (time && isWithin(time, range)) last = Math.max(last ?? time, time);
  return last;
}

/** A session that lay idle from before a range until after it was not active in it. */
export const wasActive = (session: SessionSummary, range: Range): boolean =>
  isWithin(session.end, range) || lastIn(session, range) !== undefined;

export function activityOf<Session extends SessionSummary>(
  session: Session,
  home: Home,
  range: Range,
  prices?: PriceList,
): Activity<Session> {
  const { end, bill, marks } = session;
  const within = <Item extends { time?: number }>(items: Item[] = []): Item[] =>
    items.filter(({ time = end }) => isWithin(time, range));
  const work = within(session.work);
  // A row that was stored by an older version has no bill until it is made again.
  const all: Charge[] = bill ? (prices?.chargesOf(bill) ?? []) : [{ gap: 'split' }];
  const charges = all.filter(({ time, gap }) => (gap && !time) || isWithin(time ?? end, range));
  return {
    session,
    home,
    last: lastIn(session, range),
    work,
    workedMs: work.reduce((sum, { ms }) => sum + ms, 0),
    charges,
    cost: costOf(charges),
    marks: { ...marks, pullRequests: within(marks?.pullRequests), commits: within(marks?.commits) },
  };
}

/** A shared tree is another person's work, or a copy of a session that is counted already. */
export const isOwn = ({ session }: Activity): boolean => session.format !== SHARED_TREE;

/** Each pull request once, though several sessions may name it. The one that named it first keeps it. */
export function pullRequestsIn(activities: Activity[]): { activity: Activity; time?: number }[] {
  const found = new Map<string, { activity: Activity; time?: number }>();
  for (const activity of activities) {
    for (const { url, number, time = activity.last } of activity.marks.pullRequests ?? []) {
      const key = url ?? `${activity.home.project.key} ${number}`;
      if ((time ?? 0) < (found.get(key)?.time ?? Infinity)) found.set(key, { activity, time });
    }
  }
  return [...found.values()];
}

export function totalsOf(activities: Activity[]): Totals {
  const own = activities.filter(isOwn);
  const charges: Charge[] = [];
  for (const activity of own) for (const charge of activity.charges) charges.push(charge);
  return {
    sessions: activities.length,
    workedMs: own.reduce((sum, { workedMs }) => sum + workedMs, 0),
    pullRequests: pullRequestsIn(own).length,
    cost: costOf(charges),
    incomplete: own.filter(({ cost }) => cost.gaps.length).length,
    shared: activities.length - own.length,
  };
}

/** Work is counted in hours however long it is: "2 days" would read as two working days. */
export function formatWork(ms: number): string {
  const hours = ms / 3_600_000;
  if (hours >= 24) return `${Math.round(hours).toLocaleString('en')} h`;
  return ms ? formatDuration(Math.max(ms, 1000)) : '0 min';
}
