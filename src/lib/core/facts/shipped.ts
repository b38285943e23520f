import type { GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';

/** A commit or pull request, with the call or note that shows it. */
export interface Shipped extends GitAct {
  event: LinkedEvent;
}

/** The project's commits and pull requests among some events, in order and each once. */
export function shippedIn(events: LinkedEvent[]): { commits: Shipped[]; pullRequests: Shipped[] } {
  const acts = events
    .filter(({ entry }) => entry.kind === 'call')
    .flatMap((event) => factsOf(event).git.map((act) => ({ ...act, event })))
    .filter(({ elsewhere }) => !elsewhere);
  return {
    commits: acts.filter(({ action }) => action === 'commit'),
    pullRequests: acts.filter(({ action }) => action === 'pull-request'),
  };
}
