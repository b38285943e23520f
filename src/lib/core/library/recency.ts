import { HOUR } from '../model/hours';
import type { SessionSummary } from '../model/summary';

const MINUTE = 60_000;
const DAY = 24 * HOUR;

/** A log does not say that its agent was killed, so a state is believed only for a while. */
const BELIEVED_FOR = { working: 15 * MINUTE, waiting: 8 * HOUR, finished: HOUR };

export function presentState(
  { state, end }: Pick<SessionSummary, 'state' | 'end'>,
  now: number,
): SessionSummary['state'] | undefined {
  const isRecent = end !== undefined && now - end < BELIEVED_FOR[state] && end - now < 5 * MINUTE;
  return isRecent ? state : undefined;
}

const THIS_YEAR = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const ANY_YEAR = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** "5 min ago" within a day, else the date. */
export function formatWhen(time: number | undefined, now: number): string {
  const date = new Date(time ?? NaN);
  const age = now - date.getTime();
  if (Number.isNaN(age)) return '';
  if (Math.abs(age) < MINUTE) return 'just now';
  if (age > 0 && age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age > 0 && age < DAY) return `${Math.floor(age / HOUR)} h ago`;
  return (date.getFullYear() === new Date(now).getFullYear() ? THIS_YEAR : ANY_YEAR).format(date);
}
