import type { LinkedEvent } from '../model/session';

export interface Ending {
  /**
   * `asked`: the agent waits for an answer or an approval. `denied`: the user refused its last call.
   * `unfinished`: the log stops in the middle of the work, which may still be going on.
   */
  state: 'answered' | 'asked' | 'interrupted' | 'api-error' | 'denied' | 'unfinished';
  event: LinkedEvent;
}

function stateAfter({ entry }: LinkedEvent): Ending['state'] | undefined {
  switch (entry.kind) {
    case 'note':
      if (entry.note === 'interrupt') return 'interrupted';
      return entry.note === 'error' ? 'api-error' : undefined;
    case 'reply':
      return entry.questions ? 'asked' : 'answered';
    case 'call':
      return entry.meaning === 'ask' || entry.meaning === 'plan' ? 'asked' : 'unfinished';
    case 'result':
      if (entry.status === 'cancelled') return 'interrupted';
      return entry.status === 'denied' ? 'denied' : 'unfinished';
    case 'prompt':
      return entry.input === 'local' || entry.input === 'shell' ? undefined : 'unfinished';
    default:
      return undefined;
  }
}

/** Claude Code may write the notice of a retry only after the reply that the retry brought. */
function wasOvertaken(events: LinkedEvent[], index: number): boolean {
  const time = events[index]?.entry.time ?? Infinity;
  for (let at = index - 1; at >= 0; at--) {
    const { kind, time: then = -Infinity } = (events[at] as LinkedEvent).entry;
    if (kind === 'reply' || kind === 'call' || kind === 'prompt') return then > time;
  }
  return false;
}

/** How a turn, or any line of events, ends. Undefined where the agent had no part in it. */
export function endingOf(events: LinkedEvent[]): Ending | undefined {
  let gaveControlBack = false;
  for (let index = events.length - 1; index >= 0; index--) {
    const event = events[index] as LinkedEvent;
    gaveControlBack ||= event.entry.endsTurn === true;
    const state = stateAfter(event);
    if (state === 'api-error' && wasOvertaken(events, index)) continue;
    if (state)
      return { state: state === 'unfinished' && gaveControlBack ? 'answered' : state, event };
  }
  return undefined;
}
