import { pickedOptions, takenOptions } from '../facts/decisions/taken';
import type { QuestionSummary } from '../model/shared';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { shorten } from '../text/shorten';
import type { Canvas } from './canvas';
import { nodeOver } from './totals';

interface Asked {
  question: QuestionSummary;
  answer?: string;
  taken: number[];
  /** The answer may mean one of the options, so none is ruled out. */
  isUnclear?: boolean;
}

/** What the user or the agent does next, on an event's first way onward. */
function nextMove(
  event: LinkedEvent,
  isLive: (event: LinkedEvent) => boolean,
): LinkedEvent | undefined {
  let next: LinkedEvent | undefined = event;
  do next = next.after.find(isLive) ?? next.after[0];
  while (
    next &&
    (next.entry.input === 'local' || ['link', 'note', 'result'].includes(next.entry.kind))
  );
  return next;
}

/** The input that follows an event, if the agent does nothing before it. */
export function nextPrompt(
  event: LinkedEvent,
  isLive: (event: LinkedEvent) => boolean,
): LinkedEvent | undefined {
  const next = nextMove(event, isLive);
  return next?.entry.kind === 'prompt' ? next : undefined;
}

function askedBy(head: LinkedEvent, isLive: (event: LinkedEvent) => boolean): Asked[] {
  const { kind, meaning, isPlan, gist, questions = [] } = head.entry;
  const result = head.result?.entry;
  if (meaning === 'plan') {
    const question = {
      text: gist ? `Plan: ${gist}` : 'Approve the plan?',
      options: ['Approve', 'Reject'],
    };
    // Approving with a cleared context is logged as a rejection, then the plan as a new input.
    const approved = result?.status === 'ok' || nextPrompt(head, isLive)?.entry.input === 'plan';
    if (approved || result?.status !== 'denied') return [{ question, taken: approved ? [0] : [] }];
    // That input may be in another log, also where this one goes on. So only a reason shows a rejection.
    return [result.objects ? { question, taken: [1] } : { question, taken: [], isUnclear: true }];
  }
  if (isPlan && questions[0] && nextPrompt(head, isLive)?.entry.input === 'plan')
    return [{ question: questions[0], taken: [0] }];
  const typed = kind === 'reply' ? nextPrompt(head, isLive)?.entry.gist : undefined;
  return questions.map((question, index) => {
    const answer = typed ?? result?.answers?.[index];
    const choose = kind === 'reply' ? takenOptions : pickedOptions;
    const taken = answer ? choose(question, answer) : [];
    return { question, answer, taken, isUnclear: Boolean(typed) && !taken.length };
  });
}

function describeOutcome(asked: Asked[], head: LinkedEvent): string {
  const chosen = asked.flatMap(({ question, taken }) =>
    taken.map((index) => question.options[index]),
  );
  if ((head.entry.meaning === 'plan' || head.entry.isPlan) && chosen.length)
    return chosen[0] === 'Approve' ? 'approved' : 'sent back';
  if (head.entry.meaning === 'plan' && asked[0]?.isUnclear) return 'no approval logged';
  if (chosen.length) return shorten(`chose ${chosen.join(', ')}`, 120);
  const { answer, isUnclear } = asked.find((item) => item.answer) ?? {};
  // The next prompt may ignore the question, so it is called an answer only where it picks an option.
  if (answer) return `${isUnclear ? 'then you said' : 'answered'} “${shorten(answer, 80)}”`;
  if (head.result?.entry.status === 'unknown') return 'answer not recorded';
  if (head.result?.entry.status === 'ok' && !head.result.entry.answers) return 'answer unknown';
  return head.result && head.result.entry.status !== 'ok' ? 'declined' : 'not answered';
}

/** Labels a decision, and hangs its options under it. */
export function drawDecision(
  canvas: Canvas,
  node: TreeNode,
  head: LinkedEvent,
  prompt: LinkedEvent | undefined,
  isLive: (event: LinkedEvent) => boolean,
): void {
  const asked = askedBy(head, isLive);
  const more = asked.length > 1 ? ` (and ${asked.length - 1} more)` : '';
  node.label = (asked[0]?.question.text || head.entry.gist || 'Question') + more;
  node.hint = describeOutcome(asked, head);
  asked.forEach(({ question, taken, isUnclear }, questionIndex) => {
    question.options.forEach((label, index) => {
      const option = nodeOver(`${head.entry.id}.${questionIndex}.${index}`, node.id, 'option', []);
      option.label = label;
      if (more) option.hint = question.text;
      if (taken.includes(index)) option.taken = true;
      else if (!isUnclear) option.aside = 'not-taken';
      canvas.add(option, [], head, prompt);
    });
  });
}
