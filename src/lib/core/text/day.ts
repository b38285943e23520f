const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** The local day of a time, as in 2026-03-12. */
export function dayOf(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}
