/** Pull requests that a session works on once they are open. */

import { factsOf } from '../../facts/calls';
import { isInside } from '../../facts/paths';
import { pullNumberIn, repositoryIn } from '../../facts/pull-requests';
import { partInReview } from '../../facts/roles';
import type { Shipped } from '../../facts/shipped';
import { groupBy } from '../../model/groups';
import type { RecapItem } from '../../model/recap';
import type { LinkedEvent } from '../../model/session';
import { itemFor, type Story } from './items';

/** A command that names a pull request. */
interface Visit {
  number: number;
  event: LinkedEvent;
  /** The prompt of its turn. */
  prompt?: LinkedEvent;
  part: ReturnType<typeof partInReview>;
  /** Its repository, or else the folder outside the project in which it ran. */
  home?: string;
}

function visitsIn({ session, course: { work, line, pullRequests } }: Story): Visit[] {
  const root = session.summary.folder;
  let own = repositoryIn(pullRequests.find(({ url, elsewhere }) => url && !elsewhere)?.url ?? '');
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
      const { text, folder } = command;
      const isOutside = root && folder && !isInside(folder, root);
      const home = repositoryIn(text) ?? (isOutside ? folder : undefined);
      // `gh api` must name the project's own repository too, while `--repo` is for another.
      if (command.name === 'gh api' && !isOutside) own ??= home;
      visits.push({ number, event, prompt, part: partInReview(command), home });
    }
  }
  return visits.map((visit) => ({ ...visit, home: visit.home ?? own }));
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
  const numbered = groupBy(visitsIn(story), ({ number }) => number);
  return [...numbered].flatMap(([number, visits]): Shipped[] => {
    const first = visits.find(
      ({ event, part }) => part === 'takes part' || (part && isCommittedAfter(event)),
    );
    return first && !opened.has(number)
      ? [{ action: 'pull-request', number, event: first.event }]
      : [];
  });
}

/** Pull requests whose review comments the session came back to in several turns. */
export function reviewRounds(story: Story): RecapItem[] {
  const reads = visitsIn(story).filter(({ part }) => part === 'reads review');
  // Two repositories can each have a #12.
  return [...groupBy(reads, ({ home, number }) => `${home} ${number}`).values()].flatMap((same) => {
    const [first] = same;
    const rounds = new Set(same.map(({ prompt }) => prompt)).size;
    if (!first || rounds < 2) return [];
    const text = `Went through review comments on #${first.number} in ${rounds} rounds`;
    return itemFor(story, first.event, text);
  });
}
