/** What the agent's replies add to the user's words. The repository shows the work, but not the talk. */

import { isAssent } from '../facts/decisions/taken';
import type { LinkedEvent } from '../model/session';
import type { Call } from '../tree/work';
import { agentPassages } from './agent-text';
import type { Judge } from './condense';
import { closingReplies, type Conversation, type Exchange } from './conversation';
import { isLooseEnd, isObjection, isRelief, onlyAnnounces, standsAlone, subjectsOf } from './cues';
import type { Item } from './fit';
import { endsInColon, passagesOf, type Passage } from './passages';
import type { Picked } from './picks';
import { knownFrom } from './repeats';
import { changesProject, editedNames, factsAt } from './runs';
import { quoted, type Bodies, type Source, type Step } from './source';

/** A reply between calls that is shorter than this only says what the agent does next. */
const SUBSTANTIAL = 450;
const SMALL_TALK = 160;
/** With its message, no reply takes less, so a brief has no room for older ones. */
const TOKENS_A_REPLY = 50;
/** A longer message brings its own subject, and does not lean on the reply before it. */
const LEANING = 600;
const NUMBER = /(?:^|[\s,;])(\d{1,2})[.):] /g;
const NOT_SHIPPED = /\buncommitted|\b(?:not|n['’]t|nothing)\b[\w ]{0,16} (?:committed|pushed)\b/i;

const numberOf = ({ text }: Passage): number => Number(/^\W*(\d{1,2})[.)]/.exec(text)?.[1]);

/** The items of a reply that a message answers by number: "1. no 2. the last 50". */
export function itemsAnswered(reply: string, message: string): string[] {
  const numbers = [...message.matchAll(NUMBER)].map(([, number]) => Number(number));
  if (numbers.length < 2 || !/^.{0,40}?\b\d[.):] /s.test(message)) return [];
  const lists = new Set(passagesOf(reply, false).flatMap(({ list }) => (list ? [list] : [])));
  const list = [...lists].findLast((items) =>
    numbers.every((number) => items.some((item) => numberOf(item) === number)),
  );
  return (list ?? []).filter((item) => numbers.includes(numberOf(item))).map(({ text }) => text);
}

/** Finds the passages of a reply that the user's next message takes up, by number or by their words. */
export function takenUpBy(message: string, reply: string): Judge {
  const answered = new Set(itemsAnswered(reply, message));
  const text = reply.toLowerCase();
  // A word that is all over the reply points at no passage.
  const pointers = [...new Set(message.length > LEANING ? [] : subjectsOf(message))].filter(
    (word) => word.length > 3 && text.split(word, 6).length < 6,
  );
  return (passage) => {
    if (answered.has((passage.opens ? passage : passage.under)?.text ?? '')) return 'answered';
    const words = new Set(subjectsOf(passage.text));
    return pointers.filter((word) => words.has(word)).length > 1 ? 'named' : undefined;
  };
}

const unmarked = (text: string): string => text.replace(/[*`]/g, '');

/** "Want me to do that?" and "Proceed?" mean nothing without the sentence before them. */
const leansBack = (question = ''): boolean =>
  /\b(?:that|it|this|these|those|them|so)\b(?: \w+)?\W*$|^(?:\S+ ){0,2}\S+$/i.test(question);

/** As `takenUpBy`, for a reply right above the message, whose first line quotes the `question`. */
export function answeredBy(message: string, reply: string, question?: string): Judge {
  const takenUp = takenUpBy(message, reply);
  const end = question && unmarked(question).slice(-24);
  const asks = ({ text }: Passage): boolean => Boolean(end && unmarked(text).includes(end));
  const passages = leansBack(question) ? agentPassages(reply) : [];
  const meant = passages[passages.findLastIndex(asks) - 1]?.text;
  return (passage) =>
    asks(passage) ? 'repeated' : passage.text === meant ? 'named' : takenUp(passage);
}

/** The lengths of the last reply, which has more room than any other. */
export const lastReplySteps = (budget: number, isAnswered: boolean): Step[] => [
  [5, budget * 0.08],
  [13, budget * 0.16],
  [18, budget * 0.28],
  [isAnswered ? 25 : 32, budget * 0.45],
];

/** What came of an exchange: only words, edits, or only a commit or push of earlier edits. */
type Effect = 'talk' | 'edits' | 'shipping';

interface Work {
  effect: Effect;
  /** The names of the files that it edited. */
  edited: string;
}

function workIn(source: Source): (exchange: Exchange | undefined) => Work {
  const calls = new Map(source.cut.calls.map((one) => [one.call, one]));
  const ships = (one: Call): boolean =>
    factsAt(one).git.some(({ action }) => action === 'commit' || action === 'push');
  return (exchange) => {
    const own = (exchange?.events ?? []).flatMap((event) => calls.get(event) ?? []);
    const edits = own.filter((one) => changesProject(one, source));
    return {
      effect: edits.length ? 'edits' : own.some(ships) ? 'shipping' : 'talk',
      edited: editedNames(edits, source),
    };
  };
}

/** How many ranks later a reply gets room, where git or a later reply tells much of it. */
const DELAY = { talk: 0, edits: 4, shipping: 8, earlier: 10, midway: 30 };

/** The replies of an exchange that are worth quoting, each with the ranks by which it is put back. */
function repliesOf(
  exchange: Exchange,
  effect: Effect,
  isOver: boolean,
  bodies: Bodies,
): Map<LinkedEvent, number> {
  const all = exchange.events.filter(({ entry }) => entry.kind === 'reply');
  const lengthOf = (reply: LinkedEvent): number => bodies.of(reply, 'reply')?.text.length ?? 0;
  const tells = (reply: LinkedEvent | undefined): boolean =>
    standsAlone(reply?.entry.outcome ?? '');
  // Where the agent was stopped, its last remark says what it was about to do, and why.
  const closing = closingReplies(exchange).at(-1) ?? (isOver ? all.findLast(tells) : undefined);
  // An agent answers a question first and edits then, and its report need not repeat the answer.
  const first = all.find(({ entry }) => entry.gist);
  const answer = effect === 'edits' && /[?？]/.test(exchange.text) && tells(first) && first;
  const replies = all.filter(
    (one) => one === closing || one === answer || lengthOf(one) >= SUBSTANTIAL,
  );
  // A turn may close with a line of small talk after its real report.
  const main = replies.findLast((one) => lengthOf(one) >= SMALL_TALK);
  const delayOf = (one: LinkedEvent): number => {
    if (one === main || one === closing) return 0;
    return one === answer || one.entry.endsTurn ? DELAY.earlier : DELAY.midway;
  };
  return new Map(replies.map((one) => [one, delayOf(one)]));
}

/** Every reply gets its opening and its open ends before any gets more. `late` puts all of that back. */
function stepsOf(late: number, age: number, budget: number): Step[] {
  const steps: Step[] = [
    [15 + late * 0.7, budget * 0.025, true],
    [17 + late * 0.9, budget * 0.05, true],
    [19 + late * 2, budget * 0.055],
    [27 + late * 2.4, budget * 0.1],
    [46 + late * 2.4, budget * 0.22],
  ];
  return age > budget / TOKENS_A_REPLY / 3 ? steps.slice(0, 2) : steps;
}

/** An item for each reply worth telling. `told` holds those that other sections give. */
export function replyItems(
  source: Source,
  { exchanges, bodies }: Conversation,
  told: Set<LinkedEvent | undefined>,
  lastCommit: LinkedEvent | undefined,
  picks: Map<Exchange, Picked | undefined>,
): Map<LinkedEvent, Item> {
  const { words, budget } = source;
  const workOf = workIn(source);
  const items = new Map<LinkedEvent, Item>();
  const newest = exchanges.flatMap(closingReplies).at(-1);
  const isKnown = knownFrom([bodies.text(newest)]);
  let age = 0;
  let nextEffect: Effect = 'talk';
  for (const [index, exchange] of [...exchanges.entries()].reverse()) {
    if (age > budget / TOKENS_A_REPLY) break;
    const next = exchanges[index + 1];
    const { effect, edited } = workOf(exchange);
    const replies = repliesOf(exchange, effect, Boolean(next), bodies);
    const last = [...replies.keys()].at(-1);
    for (const [reply, putBack] of replies) {
      const body = bodies.of(reply, 'reply')?.text || reply.entry.outcome;
      if (told.has(reply) || !body) continue;
      const answer = reply === last ? next : undefined;
      const takenUp = answer && answeredBy(answer.text, body, picks.get(answer)?.question);
      const isShipped = reply.order < (lastCommit?.order ?? -1);
      // Where the user stopped the agent, what it was about to do explains why.
      const isStopped = reply === last && exchange.ending?.state === 'interrupted';
      const judge: Judge = (passage) => {
        const { text } = passage;
        if (isShipped && NOT_SHIPPED.test(text)) return 'unwanted';
        const isFiller =
          onlyAnnounces(text) && (!endsInColon(passage) || body.trimEnd().endsWith(text.trim()));
        if (isFiller && !isStopped && !passage.list) return 'repeated';
        return takenUp?.(passage) ?? (reply !== newest && isKnown(text) ? 'finished' : undefined);
      };
      // A proposal that the user let the agent carry out is nearly as good as their own words.
      const isProposal = answer && effect === 'talk' && nextEffect === 'edits';
      // Git tells of a commit, but not why some files were left out of it.
      const kind = effect === 'shipping' && isLooseEnd(body) ? 'talk' : effect;
      const delay = Math.min(age * 1.5, 12 + age * 0.25) + DELAY[kind] + putBack;
      const late = isRelief(answer?.text ?? '') ? 0 : isProposal ? delay * 0.7 : delay;
      // The details of a reply that the user objected to are likely to be out of date.
      const isDisputed = answer && (answer.prompt.entry.corrects || isObjection(answer.text));
      const steps = stepsOf(late, age, budget).slice(0, isDisputed ? 3 : undefined);
      // A plain "yes" makes the reply's advice the user's own choice.
      if (isProposal && isAssent(answer.text)) steps.push([15 + late, budget * 0.12, true]);
      if (answer && leansBack(picks.get(answer)?.question))
        steps.push([14 + late * 0.5, budget * 0.04, true]);
      // Numbered answers mean nothing without their questions, so those rank with the user's words.
      if (answer && itemsAnswered(body, answer.text).length) steps.push([12, budget * 0.07, true]);
      items.set(reply, quoted(body, steps, 'earlierReply', words.agent, judge));
    }
    // Where no reply fits, the names of the edited files still show that the request was taken up.
    const place = [...replies].find(([, putBack]) => !putBack)?.[0] ?? exchange.events.at(-1);
    if (next && place && edited && !told.has(place)) {
      const line = `${words.agentEdited} ${edited}.`;
      items.set(place, [[14 + Math.min(age, 40) * 0.6, line], ...(items.get(place) ?? [])]);
    }
    nextEffect = effect;
    if (replies.size && effect !== 'shipping') age++;
  }
  return items;
}
