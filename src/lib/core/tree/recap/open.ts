/** How a session ended, and what it left open. */

import { factsOf } from '../../facts/calls';
import { concludesMerge, mergesUnsettled, pullRequestEnds, saidPushed } from '../../facts/delivery';
import type { RecapItem } from '../../model/recap';
import type { LinkedEvent } from '../../model/session';
import { ROOT_ID, type TreeNode } from '../../model/tree';
import { plural } from '../../text/format';
import { saysWhatToDo } from '../../text/request-words';
import { fitted, sentencesOf } from '../../text/sentences';
import { closingPlanOf, failingCheckOf, isLeftUnticked, shortfallOf } from '../course';
import { nameFiles, requestOf } from '../labels';
import { lastReportIn } from '../outcomes';
import {
  eventsOf,
  isSpoken,
  itemAt,
  itemFor,
  lastSaid,
  leading,
  quoted,
  type Story,
} from './items';
import type { RankedItem } from './fit';
import { joinedPullRequests } from './reviews';
import { countCommits, pushesOf } from './shipped';

const MOST_SHOWN = 6;
const MOST_TODOS = 3;
const WORDS_LENGTH = 150;

const SAYS_COMMITTED =
  /\b(?:(?:i|we)(?:['’]ve| have| just)? committed|commits? created)\b|^committed\b/i;
const SAYS_MERGED = /\bmerged\b|マージ(?:は|を)?し[たま]/i;

/** The last turn of real work. A closing "thanks" tells nothing of where the work stands. */
const lastWorked = ({ turns }: Story): TreeNode | undefined =>
  turns.findLast((turn) => turn.calls && isSpoken(turn)) ?? turns.findLast(isSpoken);

/** The last request that says what to do, which "continue" does not. */
function lastRequest({ session, turns }: Story): string | undefined {
  const spoken = turns.filter(isSpoken);
  const says = ({ id, input }: TreeNode): unknown => {
    const prompt = session.spans.get(id)?.prompt?.entry;
    return input === 'command' || (prompt && saysWhatToDo(requestOf(prompt)));
  };
  return (spoken.findLast(says) ?? spoken.at(-1))?.label;
}

export function endedOf(story: Story): RecapItem[] {
  const { course, turns } = story;
  const { ending } = course;
  const turn = lastWorked(story);
  if (!ending || !turn) return [];
  const say = (text: string): RecapItem[] => [itemFor(story, ending.event, text)];
  if (closingPlanOf(course)) return say('With a plan put up for approval');
  if (shortfallOf(course)?.reason === 'stopped') {
    const events = eventsOf(story, turns.findLast(isSpoken) ?? turn);
    const running = events.filter(({ entry, result }) => entry.meaning === 'delegate' && !result);
    const tasks = running.map(({ entry }) => entry.gist).join('; ');
    if (tasks)
      return say(
        `Unfinished, with ${plural(running.length, 'subagent')} at work: ${quoted(tasks)}`,
      );
    const words = events.findLast(({ entry }) => entry.kind === 'reply')?.entry.gist;
    if (words) return say(`Unfinished. Its last words: ${quoted(words, WORDS_LENGTH)}`);
  }
  const isRed = course.check?.mark.ok === false;
  const state =
    ending.state === 'answered'
      ? `The agent ${isRed ? 'stopped with a check failing' : 'finished'}`
      : ending.state === 'asked'
        ? 'The agent waits for an answer'
        : 'Unfinished';
  const report = lastReportIn(eventsOf(story, turn));
  if (!report?.entry.outcome) return say(state);
  const words = quoted(report.entry.outcome, WORDS_LENGTH);
  return [itemFor(story, report, `${state}. Its last report: ${words}`)];
}

function uncommitted(story: Story): RecapItem[] {
  const { work, commits } = story.course;
  const last = commits.at(-1);
  const folder = story.session.summary.folder ?? '';
  const isOutside = (path: string): boolean =>
    /^(?:[/~]|\w:)/.test(path) && !path.startsWith(folder);
  const said = lastSaid(story, SAYS_COMMITTED, true);
  const committed = work.findLastIndex(
    (event) =>
      event === last?.event ||
      event.order === said ||
      (event.entry.meaning === 'run' && concludesMerge(event)),
  );
  const edits = work
    .slice(committed + 1)
    .flatMap((event) =>
      event.entry.meaning === 'edit'
        ? factsOf(event).changes.flatMap(({ path }) => (isOutside(path) ? [] : { event, path }))
        : [],
    );
  if (!edits[0]) return [];
  const files = nameFiles(edits.map(({ path }) => path));
  const text =
    committed >= 0 ? `Changed after the last commit: ${files}` : `No commit seen for ${files}`;
  return [itemFor(story, edits[0].event, text)];
}

/** The numbers of the pull requests that the agent says are merged. */
const reportedMerged = ({ course }: Story): Set<number | undefined> =>
  new Set(
    course.line
      .flatMap(({ entry }) => (entry.outcome ? sentencesOf(entry.outcome) : []))
      .filter(
        (one) => SAYS_MERGED.test(one) && !/\b(?:not|once|after|until|when|be)\b|n['’]t/i.test(one),
      )
      .flatMap((one) => [...one.matchAll(/#(\d+)/g)].map(([, number]) => Number(number))),
  );

/** The user may have pushed or merged by hand, so these say only what the log does not show. */
function undelivered(story: Story): RecapItem[] {
  const merged = lastSaid(story, SAYS_MERGED);
  const { unpushed } = pushesOf(story);
  const pullRequests = [...story.course.pullRequests, ...joinedPullRequests(story)];
  const ends = pullRequestEnds(story.course.work, pullRequests);
  const reported = reportedMerged(story);
  const tried = mergesUnsettled(story.course.work, pullRequests);
  const unmerged = pullRequests.filter(
    (one) =>
      one.event.order > merged && !ends.has(one) && !tried.has(one) && !reported.has(one.number),
  );
  const numbers = unmerged.flatMap(({ number }) => (number ? `#${number}` : []));
  const which = numbers.length > 4 ? plural(numbers.length, 'pull request') : numbers.join(', ');
  const missing =
    pullRequests.length || saidPushed(story.course.line) >= 0 ? 'push' : 'push or pull request';
  return [
    ...unpushed
      .slice(0, 1)
      .map(({ event }) =>
        itemFor(story, event, `No ${missing} seen for ${countCommits(unpushed)}`),
      ),
    ...(unmerged[0] && which
      ? [itemFor(story, unmerged[0].event, `No merge seen for ${which}`)]
      : []),
  ];
}

/** What the agent said is left when it last worked, or since. */
function leftByAgent({ course: { line } }: Story): LinkedEvent | undefined {
  const lastWork = line.findLastIndex(({ entry }) => entry.kind === 'call');
  return line.slice(lastWork + 1).findLast(({ entry }) => entry.left);
}

export function openOf(story: Story): RankedItem[] {
  const { course } = story;
  const { ending, check, todos } = course;
  if (!ending) return [];
  const [shortfall, failing] = [shortfallOf(course), failingCheckOf(course)];
  // A todo in progress says better than the last prompt what was under way.
  const isTold = todos.some(({ started }) => started);
  const request = shortfall?.reason === 'stopped' && !isTold && lastRequest(story);
  const stop = request && ending.state === 'api-error' ? 'Not finished' : shortfall?.text;
  const closing = leftByAgent(story);
  const tasks = todos.map(({ text, started, added }, index) => {
    const place = todos.length > 1 ? ` ${index + 1} of ${todos.length}` : '';
    return itemFor(
      story,
      started ?? added,
      `${isLeftUnticked(course) ? 'Not ticked off' : 'Todo'}${place}: ${text}`,
    );
  });
  const items = [
    ...(stop ? [itemFor(story, ending.event, request ? `${stop}: ${quoted(request)}` : stop)] : []),
    ...(check && failing ? [itemFor(story, check.call, failing.text)] : []),
    ...tasks.slice(0, MOST_TODOS),
    ...(closing?.entry.left?.map((text) => itemFor(story, closing, fitted(text, WORDS_LENGTH))) ??
      []),
  ];
  // How far the work got in git is short, and outranks all but the first two items.
  const delivery = [...uncommitted(story), ...undelivered(story)].map((item) => ({
    ...item,
    worth: -1.5,
  }));
  const all = [
    ...leading(items, MOST_SHOWN - delivery.length),
    ...leading(tasks.slice(MOST_TODOS), 0),
    ...delivery,
  ];
  const last = story.turns.at(-1);
  const text = 'Nothing that the log shows';
  return all.length
    ? all
    : [last ? { ...itemAt(last, text), at: undefined } : { text, node: ROOT_ID }];
}
