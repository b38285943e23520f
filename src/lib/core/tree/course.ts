/** Where a session stands at its end. The library row and the summary both read it from here. */

import { factsOf } from '../facts/calls';
import { endingOf, type Ending } from '../facts/ending';
import { shippedIn, type Shipped } from '../facts/shipped';
import { isOpen, todosIn, type TrackedTodo } from '../facts/todos';
import { groupBy } from '../model/groups';
import { historyOf, type LinkedEvent } from '../model/session';
import type { Unfinished } from '../model/summary';
import type { TreeNode } from '../model/tree';
import { plural } from '../text/format';
import { fitted } from '../text/sentences';
import { errorWords } from './outcomes';
import { checkMarkOf, laterCheck } from './totals';
import { walk } from './turns';
import { unsettledCheck } from './unsettled-check';

export interface Course {
  /** The live branch, from its start. */
  line: LinkedEvent[];
  /** The same, with each subagent's events after the call that started it. */
  work: LinkedEvent[];
  /** The commits that stand at the end, and all that were made. */
  commits: Shipped[];
  made: Shipped[];
  pullRequests: Shipped[];
  /** The check whose result stands at the end. */
  check?: { call: LinkedEvent; mark: NonNullable<TreeNode['check']> };
  ending?: Ending;
  /** The open items of the todo list, if the agent was still keeping it. */
  todos: TrackedTodo[];
}

/** A todo list that the agent has not touched for this many turns of work was given up. */
const TODO_TURNS = 2;

function withSubagents(line: LinkedEvent[], all: Iterable<LinkedEvent>): LinkedEvent[] {
  const firsts: LinkedEvent[] = [];
  for (const event of all) if (event.startedBy) firsts.push(event);
  if (!firsts.length) return line;
  const started = groupBy(firsts, ({ startedBy }) => startedBy);
  const work: LinkedEvent[] = [];
  const pending = line.toReversed();
  for (let event = pending.pop(); event; event = pending.pop()) {
    work.push(event);
    for (const first of started.get(event)?.toReversed() ?? [])
      for (const inner of walk([first]).reverse())
        if (inner.thread === first.thread) pending.push(inner);
  }
  return work;
}

function standingCheck(work: LinkedEvent[]): Course['check'] {
  let standing: Course['check'];
  let [start, turnStart] = [0, 0];
  for (const [index, call] of work.entries()) {
    if (call.entry.kind === 'prompt') start = index;
    const mark = call.entry.meaning === 'run' ? checkMarkOf(call) : undefined;
    if (mark && laterCheck(standing?.mark, mark) === mark) standing = { call, mark };
    if (mark) turnStart = start;
  }
  return (standing?.mark.ok && unsettledCheck(work.slice(turnStart))) || standing;
}

/** Items from before the turn whose list the agent last worked off were left behind. */
function ofLatestList(line: LinkedEvent[], todos: TrackedTodo[]): TrackedTodo[] {
  const since = todos.findLast(({ finished }) => finished)?.added.order ?? 0;
  const start = line.findLast(({ entry, order }) => entry.kind === 'prompt' && order < since);
  return todos.filter((todo) => isOpen(todo) && todo.added.order > (start?.order ?? -1));
}

function openTodos(line: LinkedEvent[]): TrackedTodo[] {
  let turns = 0;
  let hasCalls = false;
  for (let index = line.length - 1; index >= 0 && turns < TODO_TURNS; index--) {
    const { todos, kind } = (line[index] as LinkedEvent).entry;
    if (todos) return ofLatestList(line, todosIn(line));
    if (kind === 'prompt' && hasCalls) turns++;
    hasCalls = kind === 'call' || (hasCalls && kind !== 'prompt');
  }
  return [];
}

export function courseOf(tip: LinkedEvent | undefined, all: Iterable<LinkedEvent>): Course {
  const line = historyOf(tip).filter(({ entry }) => !entry.private);
  const work = withSubagents(line, all);
  const check = standingCheck(work);
  return {
    line,
    work,
    ...shippedIn(work),
    check,
    ending: endingOf(line),
    todos: openTodos(line),
  };
}

/**
 * The plan at which the log ends. Claude Code records "clear the context and carry it out" as a
 * refusal and an interruption, so such an ending does not show that the user was against the plan.
 */
export function closingPlanOf({ line }: Course): LinkedEvent | undefined {
  const last = line.findLast(
    ({ entry: { kind, input } }) => kind === 'call' || kind === 'reply' || input === 'typed',
  );
  return last?.entry.meaning === 'plan' || last?.entry.isPlan ? last : undefined;
}

/** How the last turn falls short, if it does. */
export function shortfallOf(course: Course): Unfinished | undefined {
  const { ending } = course;
  if (!ending) return undefined;
  const plan = closingPlanOf(course);
  if (plan && plan.result?.entry.status !== 'ok') {
    const state = plan.result ? 'is not carried out in this log' : 'waits for approval';
    const name = plan.entry.gist && `: ${fitted(plan.entry.gist, 100)}`;
    return { reason: plan.result ? 'plan' : 'question', text: `A plan ${state}${name}` };
  }
  const { questions, gist, kind } = ending.event.entry;
  const stopped = (text: string): Unfinished => ({ reason: 'stopped', text });
  switch (ending.state) {
    case 'asked':
      return { reason: 'question', text: `Asks: ${questions?.[0]?.text || gist}` };
    case 'interrupted':
      return stopped('Interrupted, and not taken up again');
    case 'denied':
      return stopped('Stopped at a refused call');
    case 'api-error':
      return stopped(`Stopped by an API error: ${errorWords(gist)}`);
    case 'unfinished':
      return stopped(
        kind === 'prompt'
          ? 'The last prompt has no answer'
          : 'The log ends in the middle of the work',
      );
    default:
      return undefined;
  }
}

export function failingCheckOf({ check }: Course): Unfinished | undefined {
  if (check?.mark.ok !== false) return undefined;
  const { command = 'The last check' } = factsOf(check.call).check ?? {};
  const count = check.mark.failed ? ` (${plural(check.mark.failed, 'test')})` : '';
  return { reason: 'check', text: `${command} failed on its last run${count}` };
}

/** Agents often close their turn without ticking off the last item, so that one may well be done. */
export const isLeftUnticked = ({ todos, ending }: Course): boolean =>
  todos.length === 1 && Boolean(todos[0]?.started) && ending?.state === 'answered';

/** The most pressing reason for its owner to come back. */
export function unfinishedOf(course: Course): Unfinished | undefined {
  const [next] = isLeftUnticked(course) ? [] : course.todos;
  const todos: Unfinished | undefined = next && {
    reason: 'todos',
    text: `${plural(course.todos.length, 'open task')}: ${next.text}`,
  };
  return shortfallOf(course) ?? failingCheckOf(course) ?? todos;
}
