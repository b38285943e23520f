/** Pull requests that a session works on once they are open. */

import { factsOf } from '../../facts/calls';
import { pullNumberIn } from '../../facts/pull-requests';
import type { Shipped } from '../../facts/shipped';
import { groupBy } from '../../model/groups';
import type { RecapItem } from '../../model/recap';
import type { LinkedEvent } from '../../model/session';
import { itemFor, type Story } from './items';

const TAKES_PART = /^gh pr (?:comment|review|edit|ready|checkout)$/;
const READS_REVIEW = /--comments\b|--json \S*(?:comments|reviews)|\/(?:reviews|comments)\b/;

/** A command that names a pull request. */
interface Visit {
  number: number;
  event: LinkedEvent;
  /** The prompt of its turn. */
  prompt?: LinkedEvent;
  takesPart: boolean;
  readsReview: boolean;
  readsChecks: boolean;
}

function visitsIn({ course: { work, line } }: Story): Map<number, Visit[]> {
  const visits: Visit[] = [];
  const main = new Set(line);
  let prompt: LinkedEvent | undefined;
  for (const event of work) {
    if (event.entry.kind === 'prompt' && main.has(event)) prompt = event;
    if (event.entry.meaning !== 'run' || event.result?.entry.status === 'denied') continue;
    const { commands, failure } = factsOf(event);
    for (const command of failure ? [] : commands) {
      const number = pullNumberIn(command);
      if (!number) continue;
      const takesPart = TAKES_PART.test(command.name);
      const readsReview = !takesPart && READS_REVIEW.test(command.text);
      const readsChecks = command.name === 'gh pr checks';
      visits.push({ number, event, prompt, takesPart, readsReview, readsChecks });
    }
  }
  return groupBy(visits, ({ number }) => number);
}

/**
 * Those that the session did not open, but took part in, or committed after it read their reviews or
 * checks. One that it only looked up is left out.
 */
export function joinedPullRequests(story: Story): Shipped[] {
  const { commits, pullRequests } = story.course;
  const opened = new Set(pullRequests.map(({ number }) => number));
  const { work } = story.course;
  const branchings = work.filter(
    (event) => event.entry.meaning === 'run' && factsOf(event).git.some(({ isNew }) => isNew),
  );
  // Commits on a branch that was begun since are for a pull request of their own.
  const isCommittedAfter = ({ order }: LinkedEvent): boolean =>
    (commits.find(({ event }) => event.order > order)?.event.order ?? Infinity) <
    (branchings.find((event) => event.order > order)?.order ?? Infinity);
  return [...visitsIn(story)].flatMap(([number, visits]): Shipped[] => {
    const first = visits.find(
      ({ event, takesPart, readsReview, readsChecks }) =>
        takesPart || ((readsReview || readsChecks) && isCommittedAfter(event)),
    );
    return first && !opened.has(number)
      ? [{ action: 'pull-request', number, event: first.event }]
      : [];
  });
}

/** Pull requests whose review comments the session came back to in several turns. */
export const reviewRounds = (story: Story): RecapItem[] =>
  [...visitsIn(story)].flatMap(([number, visits]) => {
    const reads = visits.filter(({ readsReview }) => readsReview);
    const rounds = new Set(reads.map(({ prompt }) => prompt)).size;
    return reads[0] && rounds > 1
      ? itemFor(
          story,
          reads[0].event,
          `Went through review comments on #${number} in ${rounds} rounds`,
        )
      : [];
  });
