import { findQuestion } from '../../facts/decisions/find';
import type { LinkedEvent } from '../../model/session';
import type { Item, Section } from '../fit';
import { quote } from '../../text/markdown';
import type { BriefRequest } from '../request';
import { loadBodies, quoted, said, type Source } from '../source';
import { isSpoken, ownWords, questionBehind } from './messages';
import { openTopic } from './topics';

const always = (text: string): Item => [[0, text]];

const isAction = (event: LinkedEvent): boolean =>
  isSpoken(event) ||
  event.entry.note === 'interrupt' ||
  ['reply', 'call', 'result', 'topic'].includes(event.entry.kind);

function howToGoOn({ cut, words }: Source): string {
  const last = cut.history.findLast(isAction)?.entry;
  if (!last || !cut.origin.event) return words.fromTree;
  if (last.kind === 'topic') return words.fromTopic;
  if (last.note === 'interrupt' || last.status === 'denied') return words.stopped;
  if (cut.history.some(({ startedBy }) => startedBy)) return words.midSubagent;
  return last.kind === 'reply' ? words.afterReply : words.midTurn;
}

async function restated(prompt: LinkedEvent, source: Source): Promise<Item> {
  const { cut, load, words, budget } = source;
  const at = cut.history.indexOf(prompt);
  const before = (at < 0 ? cut.history : cut.history.slice(0, at)).findLast(isAction);
  const reply = before?.entry.kind === 'reply' ? before : undefined;
  const bodies = await loadBodies(load, [prompt, reply]);
  const text = ownWords(prompt, bodies);
  const lead = [
    at < 0 ? words.openQuestion : words.openAtStep,
    questionBehind(text, reply, bodies, source),
    bodies.of(prompt, 'prompt')?.images?.length && words.image,
  ].filter(Boolean);
  return quoted(
    text || '…',
    [
      [0, budget * 0.2],
      [18, budget * 0.4],
      [60, budget * 0.7],
    ],
    'rules',
    lead.join(' '),
  );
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
          'end',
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

/** What the next agent is to do. It stands first, and is always there. */
export async function taskSection(source: Source, request: BriefRequest): Promise<Section> {
  const { cut, words } = source;
  const goal = request.goal?.trim();
  const topic = await openTopic(source, request);
  const items: Item[] = [];
  if (topic) items.push(topic);
  else if (cut.asking) items.push(...(await explored(cut.asking, source, request)));
  else if (cut.prompt) items.push(await restated(cut.prompt, source));
  else if (!goal) items.push(always(request.added?.length ? words.fromTopic : howToGoOn(source)));
  if (goal) items.push(always(`${items.length ? words.goalFirst : words.goal}\n${quote(goal)}`));
  return { title: words.task, layout: 'blocks', items };
}
