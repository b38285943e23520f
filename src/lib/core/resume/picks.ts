/**
 * Finds the sentences of a reply that a short answer such as "yes" or "do c" leans on. They are
 * quoted above the answer, and the reader judges what it chose, so a wrong guess only costs room.
 */

import { findQuestion, isQuestion, TITLED_QUESTION } from '../facts/decisions/find';
import { isAssent, takenOptions } from '../facts/decisions/taken';
import { isBare } from '../text/request-words';
import { isProse, type Passage } from './passages';

/** A message up to this long leans on the reply before it. */
const SHORT_ANSWER = 160;
/** How many characters of an option's description come along with its title. */
const DESCRIPTION = 320;
const MOST_OFFERS = 5;
/** A short statement, which is the whole answer or its first sentence. */
const OPENS_SHORT = /^(?:[^?？]{1,60}$|[^?？.!\n]{1,40}[.!\n])/;
/** A number or letter by itself. "a" before a word is the article. */
const MARKER = /(?<![\w.'’/-])(?:\d{1,2}|[b-h]|a(?! \w))(?![\w%'’/-]|\.\w)/gi;
/** The markers that count in a longer message too: "option c", or "1. no 2. fifty". */
const PLAIN_MARKER = /(?<=\b(?:option|approach) )\w\b|(?<=^|[\s,;])\d{1,2}(?=[.):] )/gi;
const NUMBERED_PICK = /\bq?(\d)[:.)= ] ?([a-h])\b(?! \p{L}{2})/giu;
const ITEM_MARKER = /^[\s#*(|-]*(?:(?:option|approach) (\w)\b|(\d{1,2}|[a-h])(?:[.):]| [|—–]))/i;
/** "That set is fine" leans on the question however long it goes on. */
const POINTS_BACK = /^(?:that|those|these|both|either|neither)\b/i;
/** "Want me to do that?" and "Proceed?" mean nothing without the sentence before them. */
const LEANS_BACK = /\b(?:that|it|this|these|those|them|so)\b(?: \w+)?\W*$|^(?:\S+ ){0,2}\S+$/i;

/** Whether a message names an option, which may be that of a reply some turns back. */
export const namesOption = (message: string): boolean =>
  /\b(?:option|approach) \w\b|^\W*(?:\w+,? ){0,3}\(?[a-h]\)?(?:[.,!]|$)/i.test(
    message.slice(0, SHORT_ANSWER),
  );

const markersIn = (message: string): Set<string> =>
  new Set(
    [
      ...(message.slice(0, 2000).match(PLAIN_MARKER) ?? []),
      ...((message.length <= SHORT_ANSWER && message.match(MARKER)) || []),
    ].map((marker) => marker.toLowerCase()),
  );

const plain = (text: string): string => text.replace(/[*`]/g, '').trim();

/** An option's title and the start of what stands under it. */
function described(title: Passage, passages: Passage[]): Passage[] {
  let left = DESCRIPTION;
  const isUnder = ({ under }: Passage): boolean => under === title || under?.under === title;
  return [title, ...passages.filter((one) => isUnder(one) && (left -= one.text.length) > 0)];
}

/** The items with the numbers or letters that a message names. Of several lists, the last two count. */
export function itemsNamed(message: string, passages: Passage[]): Passage[] {
  const markers = markersIn(message);
  if (!markers.size) return [];
  const markerOf = ({ text, opens }: Passage): string | undefined =>
    ((opens && ITEM_MARKER.exec(text)) || []).slice(1).find(Boolean)?.toLowerCase();
  const marked = (marker: string): Passage[] => passages.filter((one) => markerOf(one) === marker);
  // In "q1: d, q2: a", each letter is of the list that follows its question.
  const picked = [...message.slice(0, SHORT_ANSWER).matchAll(NUMBERED_PICK)].flatMap(
    ([, number, letter = '']) => {
      const first = marked('a')[Number(number) - 1];
      return marked(letter.toLowerCase()).find((one) => one.list && one.list === first?.list) ?? [];
    },
  );
  const titles = picked.length
    ? picked
    : [...markers].flatMap((marker) => marked(marker).slice(markers.size > 1 ? -1 : -2));
  // A table's row, such as "B | 60 seconds", means little without its question.
  const askedAbove = (row: Passage): Passage[] => {
    const above = row.kind === 'table' ? passages.slice(0, passages.indexOf(row)) : [];
    return above
      .filter(
        ({ kind, text }) =>
          kind !== 'table' &&
          (isQuestion(plain(text)) || TITLED_QUESTION.test(plain(text.replace(/^#+ /, '')))),
      )
      .slice(-1);
  };
  if (titles.length < 3 || picked.length)
    return titles.flatMap((title) => [...askedAbove(title), ...described(title, passages)]);
  const asks = ({ under, text }: Passage): boolean =>
    titles.includes(under as Passage) && /[?？]/.test(text);
  return [...titles, ...passages.filter(asks)];
}

/** The closing question of a reply, if a message answers it, and the option that it takes by words. */
export function questionAnswered(message: string, reply: string, passages: Passage[]): Passage[] {
  const isShort = message.length <= SHORT_ANSWER && OPENS_SHORT.test(message);
  const question =
    isShort || isAssent(message) || POINTS_BACK.test(message) ? findQuestion(reply) : undefined;
  // "If you want, I can…" asks without a question, and a short yes takes it up.
  if (!question && isShort && isAssent(message)) return passages.slice(-1).filter(isProse);
  // A bare letter answers the last question, also where a word on how to reply follows that.
  if (!question)
    return isBare(message) ? passages.filter(({ text }) => isQuestion(plain(text))).slice(-1) : [];
  const holding = (words: string): number =>
    passages.findLastIndex(({ text }) => plain(text).includes(words));
  const at = holding(plain(question.text).slice(-24));
  const labels = question.options.map(({ label }) => label);
  const taken = takenOptions({ ...question, options: labels }, message)
    // The two options of an offer stand nowhere in its reply.
    .filter((index) => !/^(?:Yes|No)$/.test(labels[index] ?? ''))
    .flatMap((index) => passages[holding(plain(labels[index] ?? '').slice(0, 30))] ?? [])
    .filter(({ opens }) => opens);
  const from = at > 0 && LEANS_BACK.test(question.text) ? at - 1 : at;
  // "Would you like me to:" goes on in its list.
  const offers = passages.filter(({ under, opens }) => opens && at >= 0 && under === passages[at]);
  return [
    ...passages.slice(from, at + 1),
    ...offers.slice(0, MOST_OFFERS),
    ...taken.flatMap((one) => described(one, passages)),
  ];
}
