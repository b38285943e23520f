import { findQuestion } from '../../facts/decisions/find';
import { endingOf } from '../../facts/ending';
import type { LinkedEvent } from '../../model/session';
import { quote } from '../../text/markdown';
import { isShell, type Conversation } from '../conversation';
import { onlyGoesOn } from '../cues';
import type { Item, Section } from '../fit';
import { BRIEF_BUDGETS, type BriefRequest } from '../request';
import { changesProject, hasWorked } from '../runs';
import { loadBodies, quoted, said, type Source } from '../source';
import type { Stretch } from './said';
import { openTopic } from './topics';

const SETS_GOAL = /^\/goal (?!(?:clear|pause|off)\s*$)/;

const always = (text: string): Item => [[0, text]];

/** Whether the agent had closed its turn before the last message, which asks for more than to go on. */
function followsClosedTurn({ exchanges, taskStart }: Conversation): boolean {
  const [before, last] = exchanges.slice(taskStart).slice(-2);
  return Boolean(
    last &&
    last.prompt.entry.input !== 'queued' &&
    !onlyGoesOn(last.text) &&
    before?.ending?.event.entry.kind === 'reply',
  );
}

function howToGoOn({ cut, words }: Source, talk: Conversation): string {
  const last = talk.exchanges.at(-1);
  if (cut.prompt) return cut.history.includes(cut.prompt) ? words.openAtStep : words.openQuestion;
  if (cut.history.some(({ entry }) => entry.kind === 'topic'))
    return cut.origin.event ? words.fromTopic : words.fromTree;
  if (last && isShell(last) && !last.ending) return words.afterShell;
  const { state, event } = endingOf(cut.history) ?? {};
  if (
    !state &&
    !cut.history.some(({ entry }) => entry.kind === 'compaction' || entry.note === 'summary')
  )
    return words.nothingAsked;
  if (!last) return words.fromRecord;
  if (state === 'denied') return words.afterRefusal;
  // The agent cancels calls too, as when it stops a server that it started.
  if (state === 'interrupted')
    return event?.entry.kind === 'result' ? words.afterCancel : words.stopped;
  if (state === 'asked') return words.awaitsAnswer;
  if (state !== 'answered' || event?.entry.kind !== 'reply') {
    if (last.delegated) return words.midSubagent;
    return followsClosedTurn(talk) ? `${words.midTurn} ${words.ledUp}` : words.midTurn;
  }
  return SETS_GOAL.test(last.text) ? words.goalStands : words.afterReply;
}

/** A goal set with `/goal` stands over the messages after it, until it is cleared. */
function sessionGoal({ cut, words, budget }: Source, { exchanges, taskStart }: Conversation): Item {
  // Clearing is the client's own command, so it is in the history but is no exchange.
  const set = cut.history.findLast(
    ({ entry }) => entry.kind === 'prompt' && entry.gist.startsWith('/goal '),
  );
  const at = exchanges.findIndex(({ prompt }) => prompt === set);
  const goal = exchanges[at]?.text.slice('/goal '.length) ?? '';
  if (at >= taskStart || !SETS_GOAL.test(exchanges[at]?.text ?? '')) return [];
  return quoted(goal, [[3, budget * 0.15]], 'message', words.sessionGoal);
}

/** Plan mode holds until a plan is approved. An edit shows that the user switched it off meanwhile. */
function isInPlanMode(source: Source, { exchanges }: Conversation): boolean {
  const { cut } = source;
  const sent = exchanges.findLast(({ prompt }) =>
    /^(?:typed|plan)$/.test(prompt.entry.input ?? ''),
  );
  const since = exchanges.findLast(
    ({ prompt }) => prompt.entry.inPlanMode || prompt === sent?.prompt,
  )?.prompt;
  let isOn = Boolean(since?.entry.inPlanMode);
  for (const one of cut.calls) {
    if (one.call.order < (since?.order ?? 0)) continue;
    const { meaning, tool } = one.call.entry;
    if (meaning === 'plan' && hasWorked(one)) isOn = tool === 'EnterPlanMode';
    else if (meaning === 'edit' && changesProject(one, source)) isOn = false;
  }
  return isOn;
}

async function explored(
  asking: LinkedEvent,
  source: Source,
  { explore }: BriefRequest,
): Promise<Item[]> {
  const { cut, load, words, budget } = source;
  const bodies = await loadBodies(load, [asking]);
  const found = asking.entry.kind === 'reply' ? findQuestion(bodies.text(asking)) : undefined;
  const questions = bodies.of(asking, 'call')?.questions ?? (found ? [found] : []);
  const [asked = explore?.question ?? 0, picked = -1] =
    cut.origin.option?.split('.').slice(-2).map(Number) ?? [];
  const isPlan = asking.entry.meaning === 'plan';
  const summary = asking.entry.questions?.[asked];
  const choice = questions[asked]?.options[picked];
  const label =
    choice?.label ?? (isPlan ? [words.approve, words.reject] : summary?.options)?.[picked];
  const answer = explore?.answer.trim() || label;
  const question = questions[asked]?.text ?? summary?.text ?? asking.entry.gist;
  // One call may ask several things. Only the explored answer changes; the others stand.
  const others = questions.map(({ text }, index): Item => {
    const given = asking.result?.entry.answers?.[index];
    const line = `${words.alsoAsked} ${said(text, 40)} → ${given ? said(given, 60) : words.unanswered}`;
    return index === asked ? [] : [[7, line]];
  });
  return [
    isPlan
      ? always(words.planAsked)
      : quoted(
          question,
          [
            [0, budget * 0.1],
            [30, 200],
          ],
          'reply',
          words.asked,
        ),
    answer ? always(`${words.answered}\n${quote(answer)}`) : [],
    choice?.description
      ? [[8, `${words.described} ${said(choice.description, budget * 0.08)}`]]
      : [],
    ...others,
    always(explore?.planOnly ? words.planOnly : answer ? words.actOnAnswer : words.afterReply),
  ];
}

/**
 * What the next agent is to do, and the conversation that led there. The messages of the task in
 * hand stand in the first, unless the user gives a new task: a goal, an answer or a topic.
 */
export async function taskSections(
  source: Source,
  request: BriefRequest,
  talk: Conversation,
  { earlier, task }: { earlier: Stretch; task: Stretch },
): Promise<[task: Section, conversation: Section]> {
  const { cut, words } = source;
  const goal = request.goal?.trim();
  const topic = await openTopic(source, request);
  const isReplaced = Boolean(topic || cut.asking || request.added?.length || (goal && !cut.prompt));
  const items: Item[] = [];
  if (topic) items.push(topic);
  else if (cut.asking) items.push(...(await explored(cut.asking, source, request)));
  else if (!isReplaced)
    items.push(
      always(howToGoOn(source, talk)),
      isInPlanMode(source, talk) ? always(words.planMode) : [],
      sessionGoal(source, talk),
      ...task.items,
    );
  else if (!goal) items.push(always(words.fromTopic));
  if (goal) items.push(always(`${items.length ? words.goalFirst : words.goal}\n${quote(goal)}`));

  // Only the task itself may exceed the budget.
  if (isReplaced) for (const form of task.items.flat()) form[0] ||= 1;
  const told = isReplaced ? [earlier, task] : [earlier];
  const main = told.flatMap((stretch) => stretch.main);
  return [
    { title: words.task, layout: 'blocks', ...(isReplaced ? {} : task), items },
    {
      title: words.conversation,
      lead: source.budget > BRIEF_BUDGETS.short ? words.conversationLead : undefined,
      layout: 'blocks',
      items: told.flatMap((stretch) => stretch.items),
      main,
      needs: new Map(told.flatMap((stretch) => [...stretch.needs])),
      total: main.length + talk.unread,
      counted: words.count.messages,
    },
  ];
}
