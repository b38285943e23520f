/** What was asked, done and decided. */

import { todosIn, type TrackedTodo } from '../../facts/todos';
import type { LinkedEvent } from '../../model/session';
import { plural } from '../../text/format';
import { groupBy } from '../../model/groups';
import type { RecapItem } from '../../model/recap';
import type { TreeNode } from '../../model/tree';
import { listsDetails, namesCause, reportsWork } from '../../text/reply-words';
import { nameFromRequest } from '../../text/request-words';
import { fitted, sentencesOf, wordCount } from '../../text/sentences';
import { isChore, leansOnTalk, requestOf } from '../labels';
import { weightOf } from '../names';
import { reportOn } from '../outcomes';
import { reportsFault } from '../trouble';
import type { RankedItem } from './fit';
import {
  eventsOf,
  isSpoken,
  itemAt,
  itemFor,
  leading,
  LINE_LENGTH,
  QUOTE_LENGTH,
  spread,
  type Story,
} from './items';

const MOST_ASKED = 3;
/** Shipped and Done share this many lines. */
const MOST_RESULTS = 8;
const FEWEST_DONE = 2;
/** A commit tells of the changes of its own turn and of this many before it. */
const COMMIT_REACH = 2;

/** The goal, where a log starts with the summary of an earlier part. */
function earlierGoal(story: Story): RecapItem[] {
  const opening = story.course.line.find(
    ({ entry }) => entry.kind === 'call' || entry.request || entry.input === 'typed',
  );
  const goal = opening?.entry.kind !== 'prompt' && opening?.entry.request;
  return goal ? [itemFor(story, opening, `Before this log: ${goal}`)] : [];
}

/** The opening request, and the later ones that led to a large share of the work. */
export function askedOf(story: Story): RecapItem[] {
  const { session, turns } = story;
  const requests = turns.filter(isSpoken).flatMap((node) => {
    const prompt = session.spans.get(node.id)?.prompt?.entry;
    if (!prompt) return [];
    const name = nameFromRequest(requestOf(prompt), LINE_LENGTH);
    const text = name ?? (node.calls && node.input === 'command' && node.label);
    return text ? { node, text, corrects: prompt.corrects } : [];
  });
  const goal = earlierGoal(story);
  const first = goal.length ? [] : requests.splice(0, 1);
  const calls = turns.reduce((sum, turn) => sum + turn.calls, 0);
  const said = new Set(first.map(({ text }) => text));
  const large = requests.filter(
    ({ node, text, corrects }) =>
      node.calls > calls / 20 &&
      node.input !== 'queued' &&
      wordCount(text) > 4 &&
      !(corrects || leansOnTalk(text) || reportsFault(node) || said.has(text)) &&
      said.add(text),
  );
  const main = spread(large, MOST_ASKED - 1, ({ node }) => node.calls);
  return [...goal, ...[...first, ...main].map(({ node, text }) => itemAt(node, text))];
}

/** A report's first sentence, with the second only if that fits whole. */
const firstOf = (report: string): string =>
  fitted(report.length > LINE_LENGTH ? (sentencesOf(report)[0] ?? '') : report, LINE_LENGTH);

/** "All checks pass" and "Fixed and verified" do not say of what. */
const NAMES_NO_WORK =
  /^(?:(?:all|both|everything)\b.{0,30}\b(?:pass(?:es|ed|ing)?|clean|green|fixed|done|implemented|complete|good|verified)\b|(?:fixed|done|implemented|verified|updated)(?: and\b|[.,!])|(?:the )?(?:implementation|fix|refactor(?:ing)?|analysis|work|changes?) (?:is |are )?(?:complete|done|implemented)\.|(?:verification: )?(?:all )?\d+ tests pass)/i;

/** A remark that means nothing without the words that it replies to. */
const ONLY_REPLIES =
  /^(?:not|maybe|so|same|you|you['’]re|that['’]s|this is|now i|good|great|perfect|makes sense)\b|here['’]s what/i;
/** An answer to a question, which is worth a line after that question. */
const ANSWERS = /^(?:short answer: |potentially )?(?:yes|no)(?:[,.]| [—–-]| for)/i;
/** A line that reports no work needs this many words to tell of a finding. */
const FINDING_WORDS = 8;

/** Whether a reader who has not seen the turn learns from this line what was done or found. */
const standsAlone = (line: string, isWork: boolean): boolean =>
  line.includes(' → ') ||
  (!ONLY_REPLIES.test(line) && (isWork || wordCount(line) >= FINDING_WORDS));

/** The next turn threw this turn's work away, or did it again because the user found it wrong. */
function isSuperseded({ files }: TreeNode, next: TreeNode | undefined): boolean {
  if (!files || !next) return false;
  const undoes = next.trouble?.some(({ kind }) => kind === 'reverted');
  const touched = new Set(next.files);
  // A fault in one file of a large piece of work does not take the whole back.
  const isRedone = files.every((path) => touched.has(path));
  return isRedone && Boolean(undoes || reportsFault(next));
}

/** A report as a line that stands alone, after its request where it needs that. */
function doneLine({ label }: TreeNode, report: string): string {
  const sentences = sentencesOf(report);
  const start = sentences.findIndex((one) => !NAMES_NO_WORK.test(one) && reportsWork(one));
  if (ANSWERS.test(report)) return `${fitted(label, 70)} → ${fitted(report, 70)}`;
  if (!NAMES_NO_WORK.test(report)) return firstOf(report);
  if (start > 0) return firstOf(sentences.slice(start).join(' '));
  return `${fitted(label, 80)} → ${fitted(sentences[0] ?? '', 50)}`;
}

/** For a turn that ended without a report: the todos that it finished, or else the subagents. */
function finishedIn(
  events: LinkedEvent[],
  todos: Map<LinkedEvent | undefined, TrackedTodo[]>,
): string {
  const tasks = events.flatMap((event) => todos.get(event) ?? []).map(({ text }) => text);
  const agents = events
    .filter(({ entry, result }) => entry.meaning === 'delegate' && result?.entry.status === 'ok')
    .filter(({ result, report }) => report ?? !result?.entry.background)
    .map(({ entry }) => entry.gist);
  if (tasks.length) return `Finished ${plural(tasks.length, 'task')}: ${tasks.join(', ')}`;
  // Research for a plan is no result of its own.
  if (events.some(({ entry }) => entry.meaning === 'plan')) return '';
  return agents.length ? `${plural(agents.length, 'subagent')} returned: ${agents.join(', ')}` : '';
}

/** The agent's reports from all over the session, on work that no commit tells of. */
export function doneOf(story: Story, shipped: RecapItem[], told: RecapItem[]): RankedItem[] {
  const turns = story.turns.filter(isSpoken);
  const commits = (turn: TreeNode): unknown =>
    turn.pullRequests ?? turn.commits?.some(({ subject }) => subject && !isChore(subject));
  const calls = turns.reduce((sum, turn) => sum + turn.calls, 0);
  const todos = groupBy(todosIn(story.course.line), ({ finished }) => finished);
  const named = shipped.filter(({ ref, minor }) => ref && !minor).length;
  const isSaid = (sentence: string): boolean =>
    namesCause(sentence) || told.some(({ text }) => text.includes(sentence));
  const reports = turns.flatMap((turn, index) => {
    const reach = turn.files ? COMMIT_REACH : 0;
    const isCommitted = turns.slice(index, index + reach + 1).some(commits);
    if (turn.pullRequests || (isCommitted && turn.calls < calls / 10)) return [];
    if (isSuperseded(turn, turns[index + 1])) return [];
    const events = eventsOf(story, turn);
    const report = reportOn(turn, events);
    const outcome = report ?? finishedIn(events, todos);
    const text = sentencesOf(outcome)
      .filter((sentence) => !isSaid(sentence))
      .join(' ');
    if (wordCount(text) < 3) return [];
    const isWork = !report || reportsWork(text);
    // Of committed work, only a large piece with a telling report is worth a second line.
    if (isCommitted && (!report || !isWork || /^.{0,24}\bcommitted\b/i.test(text))) return [];
    const line = doneLine(turn, text);
    if (!standsAlone(line, isWork)) return [];
    return {
      turn,
      text,
      line,
      isWork,
      weight: weightOf(turn) + (isWork && !listsDetails(text) ? 4 : 0),
    };
  });
  // Answers and small steps count only in a session that has little else to show.
  const main = reports.filter(
    ({ turn, text, isWork }) =>
      (turn.files && isWork) || (turn.calls > Math.max(3, calls / 12) && wordCount(text) > 4),
  );
  const isThin = main.length + named < 3;
  const room = isThin ? 4 : Math.max(FEWEST_DONE, MOST_RESULTS - named);
  return spread(isThin && !named ? reports : main, room, ({ weight }) => weight).map(
    ({ turn, line, weight }) => ({ ...itemAt(turn, line), worth: weight }),
  );
}

export function decisionsOf({ session: { nodes } }: Story): RecapItem[] {
  const options = groupBy(
    nodes.filter(({ taken }) => taken),
    ({ parent }) => parent,
  );
  const items = nodes.flatMap((node) => {
    if (node.kind !== 'decision' || node.aside) return [];
    if (node.hint === 'approved' || node.hint === 'sent back')
      return node.label.startsWith('Plan: ') ? itemAt(node, `${node.label} (${node.hint})`) : [];
    const taken = groupBy(options.get(node.id) ?? [], ({ hint }) => hint ?? node.label);
    return [...taken].flatMap(([question, chosen]) => {
      const answer = chosen.map(({ label }) => fitted(label, 80)).join(', ');
      // A yes or no to "Shall I go on?" settles nothing that a reader needs to know.
      return /^(?:yes|no)$/i.test(answer)
        ? []
        : itemAt(node, `${fitted(question, QUOTE_LENGTH)} → ${answer}`);
    });
  });
  return leading(items, items.length > 2 ? 1 : 2);
}
