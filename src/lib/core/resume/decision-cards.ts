import type { QuestionSummary } from '../model/shared';
import type { Choice, Question } from '../model/events';
import { groupBy } from '../model/groups';
import type { LinkedEvent, LoadEvents, Session } from '../model/session';
import type { TreeNode } from '../model/tree';
import { askingEvent, spanOf } from '../tree/cut';
import { loadBodies } from './source';
import { findQuestion } from '../facts/decisions/find';
import { recommendedOption, weigh, withoutRecommendation } from '../facts/decisions/weigh';

export interface OptionCard {
  /** The option node's id. */
  id: string;
  label: string;
  /** What the agent said of it, apart from the pros and cons. Markdown. */
  description: string;
  pros: string[];
  cons: string[];
  recommended: boolean;
  taken: boolean;
  /** How many imported sessions explore it. */
  explored: number;
}

export interface QuestionCards {
  text: string;
  /** None for an open question. */
  options: OptionCard[];
  /** What the person answered, in their words. */
  answer?: string;
}

export type DecisionKind = 'question' | 'plan' | 'reply';
export type DecisionState = 'answered' | 'declined' | 'open' | 'unknown';

export interface Decision {
  /** The decision node's id. */
  node: string;
  kind: DecisionKind;
  state: DecisionState;
  /** The plan, or the whole reply that asked. Markdown. */
  context?: string;
  questions: QuestionCards[];
}

/** A row of the session's list of decisions, from the skeleton alone. */
export interface DecisionRow extends Pick<TreeNode, 'number' | 'label' | 'aside' | 'start'> {
  node: string;
  kind: DecisionKind;
  state: DecisionState;
  /** `question` is set where one call asked several. */
  options: { id: string; label: string; question?: string; taken: boolean; explored: number }[];
  /** The start of the answer. */
  answer?: string;
}

const PLAN_OPTIONS: Choice[] = [{ label: 'Approve' }, { label: 'Reject' }];

const kindOf = ({ entry }: LinkedEvent): DecisionKind =>
  entry.kind === 'reply' ? 'reply' : entry.meaning === 'plan' ? 'plan' : 'question';

/** A call's result, or the prompt after a reply on the reply's own line. */
function answerTo(session: Session, asking: LinkedEvent): LinkedEvent | undefined {
  if (asking.entry.kind === 'call') return asking.result;
  const asideOf = ({ node }: LinkedEvent): unknown => session.spans.get(node ?? '')?.node.aside;
  const prompts: LinkedEvent[] = [];
  const ahead = new Set(asking.after);
  for (const event of ahead) {
    const { kind, input } = event.entry;
    if (kind === 'prompt' && input !== 'local' && input !== 'shell') prompts.push(event);
    else if (kind !== 'reply' && kind !== 'call') for (const next of event.after) ahead.add(next);
  }
  const answers = prompts.filter(
    (prompt) => prompt.thread === asking.thread || asideOf(prompt) !== 'explored',
  );
  return answers.findLast((prompt) => asideOf(prompt) === asideOf(asking)) ?? answers.at(-1);
}

function stateOf(asking: LinkedEvent, answer: LinkedEvent | undefined): DecisionState {
  if (!answer) return 'open';
  if (answer.entry.status === 'unknown') return 'unknown';
  return kindOf(asking) === 'question' && answer.entry.status !== 'ok' ? 'declined' : 'answered';
}

/** The first turns of the sessions that explore each option. */
const explorations = ({ nodes }: Session): Map<string | null, TreeNode[]> =>
  groupBy(
    nodes.filter(({ kind }) => kind === 'turn'),
    ({ parent }) => parent,
  );

export function listDecisions(session: Session): DecisionRow[] {
  const [children, explored] = [
    groupBy(session.nodes, ({ parent }) => parent),
    explorations(session),
  ];
  return session.nodes.flatMap(({ id, kind, number, label, aside, start }) => {
    const asking = kind === 'decision' && askingEvent(spanOf(session, id));
    if (!asking) return [];
    const answer = answerTo(session, asking);
    const options = (children.get(id) ?? [])
      .filter((child) => child.kind === 'option')
      .map((option) => ({
        id: option.id,
        label: option.label,
        question: option.hint,
        taken: Boolean(option.taken),
        explored: explored.get(option.id)?.length ?? 0,
      }));
    const said =
      answer?.entry.kind === 'prompt'
        ? answer.entry.gist
        : answer?.entry.answers?.filter(Boolean).join('; ');
    return {
      node: id,
      number,
      label,
      aside,
      start,
      kind: kindOf(asking),
      state: stateOf(asking, answer),
      options,
      answer: said || undefined,
    };
  });
}

const fromSummary = ({ text, options }: QuestionSummary): Question => ({
  text,
  options: options.map((label) => ({ label })),
});

/** The cards of a decision node, or of the decision that an option node belongs to. */
export async function decisionCards(
  session: Session,
  load: LoadEvents,
  nodeId: string,
): Promise<Decision | undefined> {
  const span = spanOf(session, nodeId);
  const asking = askingEvent(span);
  if (!asking) return undefined;
  const kind = kindOf(asking);
  const answer = answerTo(session, asking);
  const bodies = await loadBodies(load, [asking, answer]);
  const [call, result] = [bodies.of(asking, 'call'), bodies.of(answer, 'result')];
  const context = kind === 'reply' ? bodies.text(asking) : call?.text;
  const stored = asking.entry.questions?.map(fromSummary) ?? [];
  const found = kind === 'reply' ? findQuestion(context ?? '') : undefined;
  // Option ids count by what the import found, which an older version may have read otherwise.
  const sameOptions = found?.options.length === stored[0]?.options.length;
  const questions =
    kind === 'plan'
      ? [{ text: 'Approve this plan?', options: PLAN_OPTIONS }]
      : (call?.questions ?? (found && sameOptions ? [found] : stored));
  const explored = explorations(session);

  const cardsOf = ({ text, options }: Question, at: number): QuestionCards => {
    const said =
      kind === 'reply'
        ? bodies.text(answer)
        : (result?.answers ?? answer?.entry.answers)?.[at] || result?.feedback;
    const recommended = recommendedOption(
      options,
      kind === 'reply' ? context : undefined,
      found?.unnumbered,
    );
    return {
      text,
      answer: said || undefined,
      options: options.map(({ label, description }, index) => {
        const id = `${asking.entry.id}.${at}.${index}`;
        return {
          id,
          label: withoutRecommendation(label),
          ...weigh(description ?? ''),
          recommended: index === recommended,
          taken: Boolean(session.spans.get(id)?.node.taken),
          explored: explored.get(id)?.length ?? 0,
        };
      }),
    };
  };
  const node = span.node.kind === 'option' ? (span.node.parent ?? nodeId) : nodeId;
  return { node, kind, state: stateOf(asking, answer), context, questions: questions.map(cardsOf) };
}
