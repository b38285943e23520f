export const HOUR = 3_600_000;

let last = NaN;

/**
 * The start of a time's hour on the local clock. Work and cost are summed by these hours, which add
 * up to local days here and in every zone that is a whole number of hours away.
 */
export function hourOf(time: number): number {
  // Events come in order, and a `Date` for each of them would be slow.
  if (time >= last && time < last + HOUR) return last;
  const date = new Date(time);
  const past = (date.getMinutes() * 60 + date.getSeconds()) * 1000 + date.getMilliseconds();
  return (last = time - past);
}
