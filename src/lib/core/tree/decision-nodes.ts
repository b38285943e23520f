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
}

/** The input that follows an event on its first way onward, if the agent does nothing before it. */
export function nextPrompt(
  event: LinkedEvent,
  isLive: (event: LinkedEvent) => boolean,
): LinkedEvent | undefined {
  let next: LinkedEvent | undefined = event;
  do next = next.after.find(isLive) ?? next.after[0];
  while (
    next &&
    (next.entry.input === 'local' || ['link', 'note', 'result'].includes(next.entry.kind))
  );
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
    return [{ question, taken: approved ? [0] : result?.status === 'denied' ? [1] : [] }];
  }
  if (isPlan && questions[0] && nextPrompt(head, isLive)?.entry.input === 'plan')
    return [{ question: questions[0], taken: [0] }];
  const typed = kind === 'reply' ? nextPrompt(head, isLive)?.entry.gist : undefined;
  return questions.map((question, index) => {
    const answer = typed ?? result?.answers?.[index];
    const choose = kind === 'reply' ? takenOptions : pickedOptions;
    return { question, answer, taken: answer ? choose(question, answer) : [] };
  });
}

function describeOutcome(asked: Asked[], head: LinkedEvent): string {
  const chosen = asked.flatMap(({ question, taken }) =>
    taken.map((index) => question.options[index]),
  );
  if ((head.entry.meaning === 'plan' || head.entry.isPlan) && chosen.length)
    return chosen[0] === 'Approve' ? 'approved' : 'rejected';
  if (chosen.length) return shorten(`chose ${chosen.join(', ')}`, 120);
  const answer = asked.find((item) => item.answer)?.answer;
  if (answer) return `answered “${shorten(answer, 80)}”`;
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
  asked.forEach(({ question, answer, taken }, questionIndex) => {
    // A typed answer that names no option clearly may still mean one, so none is ruled out.
    const isUnclear = head.entry.kind === 'reply' && answer && !taken.length;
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
