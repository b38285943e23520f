import { isAssent, takenOptions } from '../../facts/decisions/taken';
import type { LinkedEvent } from '../../model/session';
import { clip, ruleTokens } from '../../text/excerpt';
import type { Item, Section } from '../fit';
import { code } from '../../text/markdown';
import { ageOf, loadBodies, quoted, said, type Bodies, type Source, type Step } from '../source';

interface Message {
  prompt: LinkedEvent;
  /** The reply that it directly follows. */
  reply?: LinkedEvent;
  interrupts: boolean;
  /** A subagent's task, which the agent wrote. */
  delegated: boolean;
}

/** No brief has room for more, and the first ones say what the work is for. */
const MOST_RECENT = 400;
const MOST_OPENING = 10;
/** A message this short leans on the question before it. */
const BRIEF_ANSWER = 60;

export const isSpoken = ({ entry }: LinkedEvent): boolean =>
  entry.kind === 'prompt' && entry.input !== 'local' && entry.input !== 'shell';

function messagesOf({ cut }: Source): Message[] {
  const messages: Message[] = [];
  let reply: LinkedEvent | undefined;
  let interrupts = false;
  let delegated = false;
  for (const event of cut.history) {
    const { kind, note, input } = event.entry;
    delegated ||= Boolean(event.startedBy);
    if (kind === 'reply') reply = event;
    if (kind === 'call') reply = undefined;
    if (kind === 'reply' || kind === 'call') interrupts = false;
    if (note === 'interrupt') interrupts = true;
    if (kind !== 'prompt' || input === 'local') continue;
    if (input !== 'plan' && event !== cut.prompt)
      messages.push({ prompt: event, reply, interrupts, delegated });
    [reply, interrupts] = [undefined, false];
  }
  return messages;
}

/** The question behind a bare "yes" or "2", with the option that it took. */
export function questionBehind(
  answer: string,
  reply: LinkedEvent | undefined,
  bodies: Bodies,
  { words }: Source,
): string {
  if (!reply) return '';
  const [question] = reply.entry.questions ?? [];
  if (question && (answer.length <= BRIEF_ANSWER || isAssent(answer))) {
    const taken =
      question.options.length > 2 || !isAssent(answer) ? takenOptions(question, answer) : [];
    const labels = taken.map((index) => said(question.options[index] ?? '', 30)).join(', ');
    return `${words.replyingTo} ${said(question.text, 60)}${labels && `, ${words.choosing} ${labels}`}:`;
  }
  if (!leansOnReply(answer)) return '';
  const ending = bodies.text(reply).trim().split('\n').at(-1) ?? '';
  return `${words.replyingTo} ${said(ending, 50)}:`;
}

const leansOnReply = (answer: string): boolean => answer.length <= 20 && isAssent(answer);

/** A brief pasted into a session that now hangs under its origin repeats this history: its task is new. */
export function ownWords(prompt: LinkedEvent, bodies: Bodies): string {
  const text = bodies.text(prompt);
  if (!prompt.entry.origin || !prompt.before) return text;
  const task = /^## .*\n([^]*?)(?=^## |^\(coppice origin )/m.exec(text)?.[1];
  const typedAfter = text.slice(text.indexOf(')', text.lastIndexOf('(coppice origin ')) + 1);
  return task ? `${text.slice(0, Math.max(text.indexOf('# '), 0))}${task}${typedAfter}` : text;
}

function stepsFor(text: string, age: number, opens: boolean, budget: number): Step[] {
  if (age === 0)
    return [
      [1, budget * 0.14],
      [34, budget * 0.3],
      [75, budget * 0.5],
    ];
  const rules = Math.min(ruleTokens(text), budget * 0.1);
  const least = Math.min(opens ? 100 : 50, budget * 0.06);
  const late = Math.min(age, 60);
  const rank = opens ? 7.5 : rules ? 16 + late * 0.3 : 20 + late * (text.length < 20 ? 1.2 : 0.7);
  return [
    ...(opens ? [[rank, least] as Step] : []),
    [opens ? 14 : rank, least + rules],
    [opens ? 36 : 44 + late * 0.6, budget * 0.07 + rules],
    [opens ? 70 : 82 + late * 0.2, budget * 0.25],
  ];
}

export async function messagesSection(source: Source): Promise<Section> {
  const { cut, load, words, budget } = source;
  const all = messagesOf(source);
  const messages = all.filter(
    (_, index) => index < MOST_OPENING || ageOf(index, all) < MOST_RECENT,
  );
  const bodies = await loadBodies(
    load,
    messages.flatMap(({ prompt, reply }) => [
      prompt,
      leansOnReply(prompt.entry.gist) ? reply : undefined,
    ]),
  );
  const latest = cut.prompt
    ? messages.length
    : messages.findLastIndex(({ prompt }) => isSpoken(prompt));
  const opener = messages.findIndex(
    ({ prompt }) => isSpoken(prompt) && prompt.entry.gist.length > 8,
  );
  const items = messages.map(({ prompt, reply, interrupts, delegated }, index): Item => {
    const text = ownWords(prompt, bodies);
    if (prompt.entry.input === 'shell') {
      return [[30 + ageOf(index, messages) * 3, `${words.userRan} ${code(clip(text, 40))}`]];
    }
    const lead = [
      delegated && words.subagentTask,
      interrupts && words.interrupting,
      questionBehind(text, reply, bodies, source),
      bodies.of(prompt, 'prompt')?.images?.length && words.image,
    ].filter(Boolean);
    if (index < latest && !lead.length && leansOnReply(text)) return quoted(text, [[85, 20]]);
    const steps = stepsFor(text, latest - index, index === opener, budget);
    return quoted(text || '…', steps, 'rules', lead.join(' '));
  });
  return {
    title: words.messages,
    layout: 'blocks',
    marksGaps: true,
    items,
    total: all.length,
    counted: words.count.messages,
  };
}
