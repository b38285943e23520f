import type { GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import { CommitLine, type Shipped } from './commits';
import { pullRequestAt } from './git-lines';

export type { Shipped };

function actsOf(event: LinkedEvent): GitAct[] {
  const { kind, note, gist } = event.entry;
  const linked = note === 'pull-request' && pullRequestAt(gist);
  return linked ? [linked] : kind === 'call' ? factsOf(event).git : [];
}

/** The command that changed to a branch, which shows whether it began the branch anew. */
const checkoutOf = (call: LinkedEvent, { branch }: GitAct): string | undefined =>
  factsOf(call).commands.find(
    ({ name, text }) => /^git (?:checkout|switch)$/.test(name) && text.includes(` ${branch} `),
  )?.text;

/**
 * The project's commits and pull requests among some events, in order and each once. `commits` are
 * those that stand at the end. `made` also has those that were amended, reset away or rebuilt.
 */
export function shippedIn(
  events: LinkedEvent[],
): Record<'commits' | 'made' | 'pullRequests', Shipped[]> {
  const made: Shipped[] = [];
  const standing = new Set<Shipped>();
  const lines = new Map<string | undefined, CommitLine>();
  const pullRequests = new Map<unknown, Shipped>();
  // A quiet commit does not name its branch, but a checkout earlier in the turn does.
  let checkout: GitAct | undefined;
  let recorded: string | undefined;
  for (const event of events) {
    const now = event.entry.place?.branch;
    if (now && now !== recorded) lines.get(undefined)?.movedTo(now);
    recorded = now ?? recorded;
    if (event.entry.kind === 'prompt') checkout = undefined;
    for (const act of actsOf(event)) {
      if (act.action === 'pull-request') {
        const key = act.url ?? act.number ?? act;
        // The call that opened it knows its title, which the client's link to it does not.
        if (!pullRequests.get(key)?.subject && (act.subject || !pullRequests.has(key)))
          pullRequests.set(key, { ...act, event });
      }
      if (act.elsewhere) continue;
      const line = lines.get(act.folder) ?? new CommitLine(standing);
      lines.set(act.folder, line);
      if (act.action === 'push') line.push(act);
      if (act.action === 'reset') line.move(act);
      if (act.action === 'branch') line.checkOut((checkout = act), checkoutOf(event, act));
      if (act.action !== 'commit') continue;
      const branch = act.branch ?? (checkout?.folder === act.folder ? checkout?.branch : undefined);
      made.push({ ...act, branch, event });
      line.commit({ ...act, branch, event });
    }
  }
  return { commits: [...standing], made, pullRequests: [...pullRequests.values()] };
}
