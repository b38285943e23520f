import { HOUR, hourOf } from '../model/hours';
import { isOwn, pullRequestsIn, type Activity } from './activity';
import { dayStart, describeRange, monthStart, type Range } from './periods';

export type Measure = 'sessions' | 'workedMs' | 'pullRequests' | 'cost';
export type Split = 'project' | 'agent' | 'model';

export interface Bar extends Required<Range> {
  /** Under the bar. */
  label: string;
  title: string;
  /** By the index of the series. */
  values: number[];
  total: number;
}

export interface Chart {
  unit: (typeof UNITS)[number]['name'];
  /** The largest first. Small ones are summed up as "Other". */
  series: { name: string; total: number }[];
  bars: Bar[];
}

const MOST_BARS = 62;
const MOST_SERIES = 5;
const DAY = 24 * HOUR;

function weekStart(time: number, weeks: number): number {
  return dayStart(time, 7 * weeks - ((new Date(time).getDay() + 6) % 7));
}

const UNITS = [
  {
    name: 'hour',
    longest: 25 * HOUR,
    start: (time: number, next: number) => hourOf(time) + next * HOUR,
  },
  { name: 'day', longest: MOST_BARS * DAY, start: dayStart },
  { name: 'week', longest: 52 * 7 * DAY, start: weekStart },
  { name: 'month', longest: Infinity, start: monthStart },
] as const;

const formatter = (options: Intl.DateTimeFormatOptions): ((time: number) => string) =>
  new Intl.DateTimeFormat(undefined, options).format;

function barsOver({ from, until }: Required<Range>): Pick<Chart, 'unit' | 'bars'> {
  const { name, start } = UNITS.find(({ longest }) => until - from <= longest) ?? UNITS[3];
  const label = formatter(
    name === 'hour'
      ? { hour: 'numeric' }
      : name === 'month'
        ? { month: 'short', year: 'numeric' }
        : until - from < 8 * DAY
          ? { weekday: 'short' }
          : { month: 'short', day: 'numeric' },
  );
  const bars: Bar[] = [];
  // From the end, so that one log with a clock at 1970 costs only its own bar.
  for (
    let end = start(until - 1, 1);
    end > from && bars.length < MOST_BARS;
    end = start(end - 1, 0)
  ) {
    const range = { from: Math.max(start(end - 1, 0), from), until: Math.min(end, until) };
    const text = label(range.from);
    const title = name === 'hour' || name === 'month' ? text : describeRange(range);
    bars.push({ ...range, label: text, title, values: [], total: 0 });
  }
  return { unit: name, bars: bars.reverse() };
}

type Add = (activity: Activity, value: number, time?: number, model?: string) => void;

/** A callback, because a large library has some 50,000 amounts and a list of them is slow. */
function eachAmount(activities: Activity[], measure: Measure, add: Add): void {
  const own = activities.filter(isOwn);
  if (measure === 'pullRequests')
    for (const { activity, time } of pullRequestsIn(own)) add(activity, 1, time);
  else if (measure === 'workedMs')
    for (const one of own) for (const { ms, time, model } of one.work) add(one, ms, time, model);
  else if (measure === 'cost') {
    for (const one of own)
      for (const { usd, time, model } of one.charges) if (usd) add(one, usd, time, model);
  } else
    for (const one of activities) {
      add(one, 1);
      for (const { time } of one.work) add(one, 1, time);
    }
}

function nameOf({ session, home }: Activity, split: Split, model = session.model): string {
  if (split === 'model') return model?.replace(/-\d{8}$/, '') ?? 'Unknown model';
  return split === 'agent' ? session.agent : home.project.name;
}

/** Bars by day. One day is drawn by the hour, and a long period by week or month. */
export function chartOf(
  activities: Activity[],
  range: Range,
  measure: Measure,
  split: Split,
  now = Date.now(),
): Chart | undefined {
  let [first, last] = [Infinity, -Infinity];
  for (const { session, last: time } of activities) {
    // A log from a clock that runs ahead would leave years of empty bars.
    if (time === undefined || time > now + DAY) continue;
    first = Math.min(first, session.start ?? time);
    last = Math.max(last, time);
  }
  const { from = dayStart(first), until = dayStart(last, 1) } = range;
  if (!(from < until)) return undefined;
  const { unit, bars } = barsOver({ from, until });

  const sums = new Map<string, { total: number; values: number[] }>();
  const counted = new Set<string>();
  const isFirst = (key: string): boolean => !counted.has(key) && !!counted.add(key);
  eachAmount(activities, measure, (activity, value, time = activity.last ?? NaN, model) => {
    const at = bars.findLastIndex((bar) => bar.from <= time);
    if (at < 0 || time >= until) return;
    const name = nameOf(activity, split, model);
    const sum = sums.get(name) ?? { total: 0, values: bars.map(() => 0) };
    sums.set(name, sum);
    // A session counts once in each bar in which it was active, and once in all.
    const { id } = activity.session;
    if (measure !== 'sessions' || isFirst(id)) sum.total += value;
    if (measure !== 'sessions' || isFirst(`${id} ${at}`))
      sum.values[at] = (sum.values[at] ?? 0) + value;
  });

  const ranked = [...sums].sort(([, a], [, b]) => b.total - a.total);
  const named = ranked.length > MOST_SERIES ? MOST_SERIES - 1 : MOST_SERIES;
  const series: Chart['series'] = [];
  ranked.forEach(([name, { total, values }], rank) => {
    const index = Math.min(rank, named);
    (series[index] ??= { name: rank < named ? name : 'Other', total: 0 }).total += total;
    bars.forEach((bar, at) => {
      bar.values[index] = (bar.values[index] ?? 0) + (values[at] ?? 0);
      bar.total += values[at] ?? 0;
    });
  });
  return { unit, series, bars };
}
