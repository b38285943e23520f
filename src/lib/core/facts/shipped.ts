import type { GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import { pullRequestAt } from './output';

/** A commit or pull request, with the call or note that shows it. */
export interface Shipped extends GitAct {
  event: LinkedEvent;
}

function actsOf(event: LinkedEvent): GitAct[] {
  const { kind, note, gist } = event.entry;
  const linked = note === 'pull-request' && pullRequestAt(gist);
  return linked ? [linked] : kind === 'call' ? factsOf(event).git : [];
}

/**
 * The project's commits and pull requests among some events, in order and each once. An amended
 * commit stands in the place of the one that it replaced.
 */
export function shippedIn(events: LinkedEvent[]): { commits: Shipped[]; pullRequests: Shipped[] } {
  const commits: Shipped[] = [];
  const pullRequests = new Map<unknown, Shipped>();
  let head: Shipped | undefined;
  // A quiet commit does not name its branch, but a checkout earlier in the turn does.
  let checkout: GitAct | undefined;
  for (const event of events) {
    if (event.entry.kind === 'prompt') checkout = undefined;
    for (const act of actsOf(event)) {
      if (act.action === 'pull-request') {
        const key = act.url ?? act.number ?? act;
        // The call that opened it knows its title, which the client's link to it does not.
        if (!pullRequests.get(key)?.subject && (act.subject || !pullRequests.has(key)))
          pullRequests.set(key, { ...act, event });
      }
      if (act.elsewhere) continue;
      if (act.action === 'reset' || act.action === 'branch') head = undefined;
      if (act.action === 'branch') checkout = act;
      if (act.action !== 'commit') continue;
      const branch = act.branch ?? (checkout?.folder === act.folder ? checkout?.branch : undefined);
      const replaced = act.amends && head && head.folder === act.folder ? commits.pop() : undefined;
      commits.push((head = { ...act, branch, subject: act.subject ?? replaced?.subject, event }));
    }
  }
  return { commits, pullRequests: [...pullRequests.values()] };
}
