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
