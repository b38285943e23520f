const GROUPED = new Intl.NumberFormat('en');

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count < 1000 ? count : GROUPED.format(count)} ${count === 1 ? noun : many}`;

/** The last part of a POSIX or Windows path. */
export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.round(hours / 24)} days`;
  return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

export const formatCount = (count: number): string => COMPACT.format(count).replace('K', 'k');

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${BYTE_UNITS[power]}`;
}

const DAY = { month: 'short', day: 'numeric' } as const;
const CLOCK = { hour: 'numeric', minute: '2-digit' } as const;
const WHEN = { day: DAY, clock: CLOCK, both: { ...DAY, ...CLOCK } };
const whenFormats = new Map<string, Intl.DateTimeFormat>();

/** "Mar 3", "14:32" or both, in the user's locale. A day of another year says which. */
export function formatWhen(time: number, parts: keyof typeof WHEN): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return '';
  const isOld = parts !== 'clock' && date.getFullYear() !== new Date().getFullYear();
  const key = `${parts} ${isOld}`;
  const format =
    whenFormats.get(key) ??
    new Intl.DateTimeFormat(undefined, { ...WHEN[parts], year: isOld ? 'numeric' : undefined });
  whenFormats.set(key, format);
  return format.format(date);
}
