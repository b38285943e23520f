import type { SessionSummary, Unfinished } from '../model/summary';
import { presentState } from './recency';

/** Changes when the user or the agent does more. A new title or a second import leaves it. */
export const progressOf = ({ stats }: SessionSummary): string =>
  `${stats.prompts} ${stats.toolCalls} ${stats.outputTokens}`;

/**
 * Why a session needs its owner, unless its agent is still at work or the user dismissed it as it
 * now stands. `dismissed` holds each session's `progressOf` at its dismissal.
 */
export function needsOwner(
  session: SessionSummary,
  dismissed: Readonly<Record<string, string>>,
  now: number,
): Unfinished | undefined {
  if (!session.unfinished || presentState(session, now) === 'working') return undefined;
  return dismissed[session.id] === progressOf(session) ? undefined : session.unfinished;
}
