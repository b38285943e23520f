import { formatWhen } from '../text/format';

/** From one local midnight up to another. An open end is absent. */
export interface Range {
  from?: number;
  until?: number;
}

/** Local midnight, some days after a time. A day need not have 24 hours. */
export function dayStart(time: number, days = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

export function monthStart(time: number, months = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth() + months).getTime();
}

const lastDays = (now: number, count: number): Range => ({
  from: dayStart(now, 1 - count),
  until: dayStart(now, 1),
});

export const PERIODS = {
  today: { title: 'Today', rangeAt: (now) => lastDays(now, 1) },
  yesterday: { title: 'Yesterday', rangeAt: (now) => lastDays(dayStart(now, -1), 1) },
  week: { title: 'Last 7 days', rangeAt: (now) => lastDays(now, 7) },
  month: { title: 'Last 30 days', rangeAt: (now) => lastDays(now, 30) },
  thisMonth: {
    title: 'This month',
    rangeAt: (now) => ({ from: monthStart(now), until: monthStart(now, 1) }),
  },
  lastMonth: {
    title: 'Last month',
    rangeAt: (now) => ({ from: monthStart(now, -1), until: monthStart(now) }),
  },
  all: { title: 'All time', rangeAt: () => ({}) },
} satisfies Record<string, { title: string; rangeAt: (now: number) => Range }>;

export type PeriodName = keyof typeof PERIODS;

/** One that moves with the clock, or fixed days. */
export type Period = PeriodName | Range;

export const rangeOf = (period: Period, now: number): Range =>
  typeof period === 'string' ? PERIODS[period].rangeAt(now) : period;

/** Something without a time belongs only to all time. */
export function isWithin(time: number | undefined, { from, until }: Range): boolean {
  if (time === undefined) return from === undefined && until === undefined;
  return time >= (from ?? -Infinity) && time < (until ?? Infinity);
}

/** "Mar 3", or "Mar 3 – Mar 9". */
export function describeRange({ from, until }: Range): string {
  const first = from === undefined ? '' : formatWhen(from, 'day');
  const last = until === undefined ? '' : formatWhen(until - 1, 'day');
  if (first && last) return first === last ? first : `${first} – ${last}`;
  return first ? `Since ${first}` : last ? `Until ${last}` : PERIODS.all.title;
}

const WEEKDAY = new Intl.DateTimeFormat(undefined, { weekday: 'long' });

/** "Today", "Yesterday" or "Monday, Mar 3". */
export function describeDay(day: number | undefined, now: number): string {
  if (day === undefined || Number.isNaN(day)) return 'No date';
  if (day === dayStart(now)) return 'Today';
  if (day === dayStart(now, -1)) return 'Yesterday';
  return `${WEEKDAY.format(day)}, ${formatWhen(day, 'day')}`;
}
