/**
 * Each progress report makes the page draw a frame, which takes processor time from the work
 * itself.
 */
const EVERY_MS = 150;

/** Drops the reports that come too soon after the last. */
export function throttled<Value>(report: (value: Value) => void): (value: Value) => void {
  let reportedAt = -Infinity;
  return (value) => {
    if (performance.now() - reportedAt < EVERY_MS) return;
    reportedAt = performance.now();
    report(value);
  };
}
