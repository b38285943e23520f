/** What the agent noted between its calls. A closing reply often leaves out what it met on the way. */

import type { LinkedEvent } from '../model/session';
import { quote } from '../text/markdown';
import { closingReplies, type Conversation, type Exchange } from './conversation';
import {
  isDeadEnd,
  isDiagnosis,
  isFinding,
  isObstacle,
  namesCause,
  retracts,
  standsAlone,
  tellsProgress,
} from './cues';
import type { Item } from './fit';
import { knownFrom } from './repeats';
import { factsAt } from './runs';
import type { Source } from './source';

/** How many exchanges back, and how many events back in each, remarks are sought. */
const REACH = { exchanges: 20, events: 600 };
/** Up to this many exchanges back, any finding is worth room. Further back only a setback is. */
const RECENT = 2;
const MOST_IN_EXCHANGE = 6;
const MOST_NEWS = 4;

const textOf = ({ entry }: LinkedEvent): string => entry.outcome ?? '';

/** The last remarks of work that is under way. One that is left out may overrule those before it. */
function latestNews(remarks: LinkedEvent[], tells: (one: LinkedEvent) => boolean): LinkedEvent[] {
  const latest = remarks.slice(-MOST_NEWS);
  return latest.slice(latest.findLastIndex((one) => !tells(one)) + 1);
}

/** The remarks whose next call is an edit. */
function leadingToEdits({ events }: Exchange): Set<LinkedEvent> {
  const steps = events.filter(({ entry }) => entry.kind === 'call' || entry.outcome);
  return new Set(steps.filter((_, at) => steps[at + 1]?.entry.meaning === 'edit'));
}

/** The remarks that are worth quoting, each with its rank. */
export function rankedRemarks(
  { cut }: Source,
  { exchanges, bodies }: Conversation,
): Map<LinkedEvent, number> {
  const checked = cut.calls.findLast((one) => factsAt(one).check);
  const failedAt =
    checked && factsAt(checked).check?.outcome === 'failed' ? checked.call.order : -1;
  // A diagnosis before a check that still fails may be wrong.
  const tells = (one: LinkedEvent): boolean =>
    standsAlone(textOf(one)) && !(one.order < failedAt && isDiagnosis(textOf(one)));

  const rankedIn = (exchange: Exchange, age: number): [LinkedEvent, number][] => {
    const closing = closingReplies(exchange).at(-1);
    const remarks = exchange.events
      .slice(-REACH.events)
      .filter((one) => one.entry.kind === 'reply' && textOf(one) && one !== closing);
    const news = closing || age > RECENT ? [] : latestNews(remarks, tells);
    const isKnown = knownFrom([bodies.text(closing)]);
    const beforeEdits = leadingToEdits(exchange);
    const rankOf = (one: LinkedEvent): number => {
      const text = textOf(one);
      if (news.includes(one)) return 17 + age * 3;
      // The closing reply names the cause that held, which may be another.
      if (closing && namesCause(text)) return Infinity;
      if (isKnown(text) || tellsProgress(text)) return Infinity;
      if (isDeadEnd(text) || isObstacle(text) || retracts(text)) return 17 + age * 2;
      // A fault that the agent went on to mend would read as if it were still there.
      if (age > RECENT || beforeEdits.has(one)) return Infinity;
      return (isFinding(text) ? 20 : 55) + age * 2;
    };
    return remarks
      .filter(tells)
      .map((one): [LinkedEvent, number] => [one, rankOf(one)])
      .filter(([, rank]) => rank < Infinity)
      .reverse()
      .sort((a, b) => a[1] - b[1])
      .slice(0, MOST_IN_EXCHANGE)
      .map(([one, rank], place) => [one, rank + place * 2.5]);
  };
  return new Map(exchanges.slice(-REACH.exchanges).reverse().flatMap(rankedIn));
}

/** Remarks that follow each other, as one list in time order that grows by rank. */
export function remarksItem(remarks: [LinkedEvent, number][], lead: string): Item {
  const ranks = [...new Set(remarks.map(([, rank]) => rank))].sort((a, b) => a - b);
  return ranks.map((rank) => {
    const texts = remarks.filter(([, own]) => own <= rank).map(([one]) => textOf(one));
    const lines = texts.length > 1 ? texts.map((text) => `- ${text}`) : texts;
    return [rank, `${lead}\n${quote(lines.join('\n'))}`];
  });
}
