import type { SessionSummary } from '../model/summary';

type Progress = Pick<SessionSummary, 'state' | 'stats' | 'lastPrompt' | 'lastReply'>;

/**
 * A key that changes when the user or the agent says or does something, but not at a compaction or
 * retry.
 */
const workOf = ({ stats, lastPrompt, lastReply }: Progress): string =>
  JSON.stringify([stats.prompts, stats.toolCalls, lastPrompt, lastReply]);

/** Tells, once for each turn, that an agent has stopped. */
export class TurnEnds {
  /** Each session's `workOf` key when its agent last stopped. */
  private readonly stoppedAt = new Map<string, string | undefined>();

  /** `before` is the session as it was stored before this change, if it was. */
  isNew(id: string, before: Progress | undefined, now: Progress): boolean {
    if (!this.stoppedAt.has(id))
      this.stoppedAt.set(id, before && before.state !== 'working' ? workOf(before) : undefined);
    const hasBegun = now.lastPrompt !== undefined || now.lastReply !== undefined;
    if (now.state === 'working' || !hasBegun || this.stoppedAt.get(id) === workOf(now))
      return false;
    this.stoppedAt.set(id, workOf(now));
    return true;
  }
}
