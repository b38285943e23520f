/** Finds what a short answer such as "yes" or "do c" stands for. */

import { findQuestion, type FoundQuestion } from '../facts/decisions/find';
import { findLists, toChoice, toLines } from '../facts/decisions/lists';
import { isAssent, takenOptions } from '../facts/decisions/taken';
import type { Choice } from '../model/events';
import { closingReplies, type Exchange } from './conversation';
import type { Bodies } from './source';

export interface Picked {
  question?: string;
  options: Choice[];
  /** The answer speaks of the options, and may or may not take them: "all except 9". */
  onlyNames?: true;
}

/** A message up to this long leans on the question before it. */
const SHORT_ANSWER = 160;
/** The user may ask a thing or two about the options before they choose. */
const MOST_BACK = 3;
const NAMES_OPTION = /\b(?:option|approach) \w\b|^\W*(?:\w+,? ){0,3}\(?[a-h]\)?(?:[.,!]|$)/i;
const HAS_MARKER = /(?<![\w.'’-])(?:\d{1,2}|[a-h])(?![\w'’-])/i;

/** A short statement, which is the whole answer or its first sentence. */
const OPENS_SHORT = /^(?:[^?？]{1,60}$|[^?？.!\n]{1,40}[.!\n])/;

const NAMED_NUMBER =
  /(?:^|#|\b(?:issues?|items?|points?|findings?|options?|except|but|skip|fix|do|and) #?|\d, ?)(\d{1,2})(?![\w%]|\.\d)/gi;

const chosenFrom = ({ options, ...asked }: FoundQuestion, answer: string): Choice[] =>
  takenOptions({ ...asked, options: options.map(({ label }) => label) }, answer).flatMap(
    (index) => options[index] ?? [],
  );

/** The items of a reply's list, if it has just one that the answer can mean. */
function listFor(reply: string, answer: string): Choice[] {
  const isLetter = !/\d/.test(answer.slice(0, 30));
  const lists = findLists(toLines(reply)).filter(
    ({ style }) => style === 'named' || style === (isLetter ? 'letter' : 'number'),
  );
  // Beside "Option A" and "Option B", a number may as well mean an item of another list.
  const isLettered = /\b(?:option|approach) [a-h]\b/i.test(reply);
  const named = lists.filter(({ style }) => style === 'named');
  const [list, other] = named.length && isLettered === isLetter ? named : lists;
  return list && !other ? list.items.map(toChoice) : [];
}

/** `before` holds the exchanges before the answer, the nearest last. */
export function pickIn(answer: string, before: Exchange[], bodies: Bodies): Picked | undefined {
  const asking = before.at(-1)?.ending;
  const isShort = answer.length <= SHORT_ANSWER;
  if (asking?.event.entry.kind === 'call') {
    const [question] = asking.event.entry.questions ?? [];
    return question && { question: question.text, options: [] };
  }
  const question = asking?.state === 'asked' ? findQuestion(bodies.text(asking.event)) : undefined;
  const isYesOrNo = question?.options.length === 2 && isAssent(question.options[0]?.label ?? '');
  let options = question && !isYesOrNo ? chosenFrom(question, answer) : [];
  const back = NAMES_OPTION.test(answer.slice(0, SHORT_ANSWER)) ? MOST_BACK : 1;
  if (HAS_MARKER.test(answer.slice(0, 40)) && (isShort || back > 1))
    for (const exchange of before.slice(-back).reverse()) {
      const reply = closingReplies(exchange).at(-1);
      if (reply && !options.length)
        options = chosenFrom({ text: '', options: listFor(bodies.text(reply), answer) }, answer);
    }
  if (options.length) return { options };
  const reply = asking?.event.entry.kind === 'reply' ? bodies.text(asking.event) : '';
  const numbers = isShort ? [...answer.matchAll(NAMED_NUMBER)].map(([, at]) => Number(at)) : [];
  const named = numbers.length
    ? listFor(reply, '1').filter((_, at) => numbers.includes(at + 1))
    : [];
  if (named.length) return { options: named, onlyNames: true };
  // An offer such as "Say the word." is found too, but it is no question to quote.
  const asks = question && /[?？]/.test(question.text);
  return asks && (isAssent(answer) || (isShort && OPENS_SHORT.test(answer)))
    ? { question: question.text, options }
    : undefined;
}
