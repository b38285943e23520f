import { modelCallsIn, spendsOf } from '../cost/spends';
import type { Bill } from '../model/bill';
import type { LinkedEvent } from '../model/session';
import type { Thread, ThreadDetails } from '../model/thread';
import type { Joined, SessionThread } from './join';

/** The forks and their subagents. Another process ran them, so the session's own total lacks them. */
function forkedThreads({ threads, named }: Joined): Set<Thread> {
  const forked = new Set<Thread>();
  for (const { thread, isMain } of threads.slice(1)) {
    const parent: SessionThread | undefined = named.get(thread.parent?.thread ?? '');
    if (isMain || (parent && forked.has(parent.thread))) forked.add(thread);
  }
  return forked;
}

/**
 * Every model call of a session once, with its forks and subagents. A fork's own logged total is not
 * used, because it may or may not include the history that the fork copied.
 */
export function billOf(
  joined: Joined,
  { costUsd, costTime = Infinity }: ThreadDetails,
  lacksSubagents: boolean,
): Bill {
  const calls = modelCallsIn(joined.events.values());
  if (costUsd) {
    const forked = forkedThreads(joined);
    const isInTotal = ({ thread, entry }: LinkedEvent): boolean =>
      !forked.has(thread) && (entry.time ?? 0) <= costTime;
    return { spends: spendsOf(calls, isInTotal), loggedUsd: costUsd };
  }
  const isAnswer = ({ entry }: LinkedEvent): boolean =>
    entry.kind === 'reply' || entry.kind === 'call';
  if (!calls.length && joined.threads[0].events.some(isAnswer))
    return { spends: [], lacks: 'tokens' };
  return { spends: spendsOf(calls), lacks: lacksSubagents ? 'subagents' : undefined };
}
