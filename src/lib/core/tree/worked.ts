import type { LinkedEvent } from '../model/session';

/** A longer silence is taken for a pause, such as a permission prompt that nobody answered. */
const LONGEST_SILENCE = 15 * 60_000;
/** A subagent works in a log of its own, so its caller may be silent for much longer. */
const LONGEST_DELEGATION = 2 * 60 * 60_000;

function workBefore({ entry, call }: LinkedEvent, gap: number): number {
  const meaning = call?.entry.meaning;
  if (meaning === 'ask' || meaning === 'plan' || entry.status === 'denied') return 0;
  if (gap <= (meaning === 'delegate' ? LONGEST_DELEGATION : LONGEST_SILENCE)) return gap;
  // A logged duration can include a night spent waiting for a permission.
  const { durationMs = 0 } = entry;
  return durationMs <= LONGEST_DELEGATION ? Math.min(gap, durationMs) : 0;
}

/**
 * The time really worked in a turn or subagent: the gaps between its events, without the waits for
 * the user. `share` is told each event's part of it. Undefined where the log has no times.
 */
export function workedIn(
  events: LinkedEvent[],
  share?: (event: LinkedEvent, ms: number) => void,
): number | undefined {
  let total = 0;
  let clock: number | undefined;
  let isIdle = false;
  for (const event of events) {
    const { time, kind, note, endsTurn } = event.entry;
    if (time && kind !== 'link') {
      const isWaiting = kind === 'prompt' || (isIdle && note !== 'report');
      const ms = isWaiting ? 0 : workBefore(event, Math.max(0, time - (clock ?? time)));
      total += ms;
      if (ms) share?.(event, ms);
      clock = Math.max(clock ?? time, time);
      if (kind !== 'note' && kind !== 'compaction') isIdle = false;
    }
    if (endsTurn || note === 'interrupt') isIdle = true;
  }
  return total || undefined;
}
