/** What the agent's replies add to the user's words. The repository shows the work, but not the talk. */

import { isAssent } from '../facts/decisions/taken';
import type { LinkedEvent } from '../model/session';
import type { Call } from '../tree/work';
import { agentPassages } from './agent-text';
import { closingReplies, type Conversation, type Exchange } from './conversation';
import { isObjection, isPassing, namesCause, onlyAnnounces, retracts, statesIntent } from './cues';
import { excerptsOf, LEANED_ON, withRows, type Excerpts } from './excerpts';
import { ordered, type Form, type Item } from './fit';
import type { Passage } from './passages';
import { itemsNamed, namesOption, questionAnswered } from './picks';
import { changesProject, editedNames, factsAt } from './runs';
import { quoteUnder, type Source } from './source';
import { shareIn, termsOf, type Setting } from './worth';

/** The user may ask a thing or two about the options before they choose. */
const MOST_BACK = 3;
/** A reply gets a fuller form only where that adds this many tokens, so that it has few forms. */
const LEAST_STEP = 12;
/** A closing reply with fewer characters is not the turn's report, if the turn has another. */
const SMALL_TALK = 160;
/** With this many characters, a reply that closed its turn for a while is a report too. */
const EARLIER_REPORT = 700;
/** Remarks beyond their share of a brief get room this many ranks later. */
const BEYOND_SHARE = 25;
/** A remark adds nothing if the closing reply has more than this share of its terms. */
const REPEATED = 0.7;
/** Of a longer text, only the start gives terms. */
const MOST_READ = 8000;
/** The ranks at which the last reply gets these shares of a brief, whatever its sentences are worth. */
const SURE_OF_ROOM = [
  [5, 0.08],
  [12.5, 0.16],
] as const;
/** The ranks by which the rest of it comes earlier while it is unanswered. */
const HEAD_START = 6;
const NOT_SHIPPED = /\buncommitted|\b(?:not|n['’]t|nothing)\b[\w ]{0,16} (?:committed|pushed)\b/i;

export interface Reply extends Excerpts {
  /** More work followed it in its turn. */
  isRemark: boolean;
  /** It is the last turn's report, and only a short word followed it. */
  isLatestReport: boolean;
  /** The message that cannot be read without some of its sentences. */
  answer?: Exchange;
}

export interface Replies {
  of: Map<LinkedEvent, Reply>;
  /** The names of the files that each exchange edited. */
  edited: Map<Exchange, string>;
  /** Sentences past this rank would get no room even in a brief of nothing else. */
  lastRank: number;
}

const ships = (one: Call): boolean =>
  factsAt(one).git.some(({ action }) => action === 'commit' || action === 'push');

/** For each closing reply, the later messages that name items of it. */
function namers({ exchanges, bodies }: Conversation): Map<LinkedEvent | undefined, Exchange[]> {
  const found = new Map<LinkedEvent | undefined, Exchange[]>();
  exchanges.forEach((one, index) => {
    const back = namesOption(one.text) ? MOST_BACK : 1;
    const replies = exchanges
      .slice(Math.max(index - back, 0), index)
      .map((before) => closingReplies(before).at(-1));
    const reply = replies.findLast(
      (reply) =>
        back === 1 ||
        itemsNamed(one.text, agentPassages(bodies.text(reply)).flatMap(withRows)).length,
    );
    found.set(reply, [...(found.get(reply) ?? []), one]);
  });
  return found;
}

/** The sentences of a reply that later messages lean on, and the last message that does. */
function leaningOn(
  text: string,
  messages: Exchange[],
  next: Exchange | undefined,
): (passages: Passage[]) => Map<Passage, Exchange> {
  return (passages) =>
    new Map(
      messages.flatMap((one) =>
        [
          ...itemsNamed(one.text, passages),
          ...(one === next ? questionAnswered(one.text, text, passages) : []),
        ].map((passage) => [passage, one] as const),
      ),
    );
}

/** "Let me catch the error:" says what the edit after it is for. */
function remarksBeforeEdits({ events }: Exchange): Set<LinkedEvent> {
  const steps = events.filter(({ entry }) => entry.kind === 'reply' || entry.kind === 'call');
  return new Set(steps.filter((_, at) => steps[at + 1]?.entry.meaning === 'edit'));
}

const termsIn = (text: string): string[] => termsOf(text.slice(0, MOST_READ));

/** Reads the replies of a conversation from the newest back, so that each knows what came after it. */
class Reader {
  readonly replies = new Map<LinkedEvent, Reply>();
  private readonly toldElsewhere: Set<string>;
  private readonly task: Set<string>;
  private readonly naming: ReturnType<typeof namers>;
  private age = 0;
  /** In the reply that was read last, the ranks of its opening and of a sentence that takes back a claim. */
  private later = { opening: 0, retraction: 0 };

  constructor(
    private readonly talk: Conversation,
    private readonly lastCommit: LinkedEvent | undefined,
  ) {
    const terms = talk.exchanges.map(({ text }) => termsIn(text));
    this.toldElsewhere = new Set(terms.flat());
    this.task = new Set(terms.slice(talk.taskStart).flat());
    this.naming = namers(talk);
  }

  read(exchange: Exchange, next: Exchange | undefined, effect?: 'edits' | 'shipping'): void {
    const { bodies } = this.talk;
    const { toldElsewhere, task } = this;
    let { age } = this;
    const closing = closingReplies(exchange);
    // A turn that waits for background work closes many times, and may end on a line of small talk.
    const report = closing.findLast((one) => bodies.text(one).length >= SMALL_TALK);
    // Where all are short, the first answered the user, and a hook or a notice brought on the others.
    const answering = report ?? closing.find((one) => !namesCause(bodies.text(one)));
    const lastLong = closing.findLast((one) => bodies.text(one).length >= EARLIER_REPORT);
    const said = exchange.events.filter((one) => bodies.of(one, 'reply')?.text.trim());
    const turn = { toldElsewhere, task, isUnreported: !closing.length, hasActed: !!effect };
    const beforeEdits = remarksBeforeEdits(exchange);
    const concluded = new Set<string>();
    let [remarks, notBefore] = [0, 0];
    // A claim that the user disputed, or that the next reply takes back, never stands without that reply.
    const isDisputed = next && (next.prompt.entry.corrects || isObjection(next.text));
    let corrected = Math.max(isDisputed ? this.later.opening : 0, this.later.retraction);
    let hasLaterCause = false;
    for (const event of said.reverse()) {
      const text = bodies.text(event);
      const isEarlierReport =
        event !== report && text.length >= EARLIER_REPORT && closing.includes(event);
      if (isEarlierReport && event !== closing.at(-1)) age += 0.5;
      const isRemark = event !== answering && event !== closing.at(-1) && !isEarlierReport;
      // The last reply is quoted as it is, also where it only says what the agent does next.
      const isLast = !this.replies.size;
      if (!isLast && !isRemark && onlyAnnounces(text) && !text.includes('. ')) continue;
      const isShipped = event.order < (this.lastCommit?.order ?? -1);
      // In a turn without a closing reply, the newest remark stands as the state of the work.
      const isOld = isRemark && !isLast && (closing.length > 0 || remarks > 0);
      // Of the causes that one turn names on its way, the last is the one that held.
      const isOldTheory = hasLaterCause && namesCause(text);
      hasLaterCause ||= namesCause(text);
      const isOnlyAccount = isRemark && !report && (beforeEdits.has(event) || (!isOld && !isLast));
      const isOvertaken = (sentence: string): boolean =>
        isOld &&
        (isOldTheory ||
          isPassing(sentence) ||
          ((closing.length > 0 || age > 1) && !isOnlyAccount && statesIntent(sentence)) ||
          shareIn(concluded, termsOf(sentence)) > REPEATED);
      const setting: Setting = {
        ...turn,
        age,
        isShipped,
        isOnlyAccount,
        isAgreed: !isRemark && isAssent(next?.text ?? ''),
        remarksAfter: isRemark && !isLast ? remarks++ : undefined,
      };
      const leaning = leaningOn(text, this.naming.get(event) ?? [], next);
      let answer: Exchange | undefined;
      const excerpts = excerptsOf(text, setting, {
        leanedOn(passages) {
          const found = leaning(passages);
          answer = [...found.values()].at(-1);
          return [...found.keys()];
        },
        isUnwanted: (sentence) =>
          (isShipped && NOT_SHIPPED.test(sentence)) || isOvertaken(sentence),
        // What the agent thought on the way would mislead without what it concluded.
        notBefore: Math.max(isRemark ? notBefore : 0, corrected),
      });
      const isLatestReport = !next && event === lastLong && closing.at(-1) !== event;
      this.replies.set(event, { ...excerpts, isRemark, isLatestReport, answer });
      if (isRemark) continue;
      for (const term of termsIn(text)) for (const set of [toldElsewhere, concluded]) set.add(term);
      const opening = excerpts.parts.find(({ rank }) => rank > LEANED_ON)?.rank ?? 0;
      const retraction = excerpts.parts.find((part) => retracts(part.text))?.rank ?? 0;
      notBefore = opening + 0.5;
      corrected = Math.max(corrected, retraction);
      this.later = { opening, retraction };
    }
    // "Commit it" does not make the work before it older.
    if (said.length && (effect !== 'shipping' || !this.age)) this.age++;
  }
}

/** The excerpts of each reply whose text is loaded. */
export function repliesIn(
  source: Source,
  talk: Conversation,
  lastCommit: LinkedEvent | undefined,
): Replies {
  const calls = new Map(source.cut.calls.map((one) => [one.call, one]));
  const reader = new Reader(talk, lastCommit);
  const edited = new Map<Exchange, string>();
  for (const [index, exchange] of [...talk.exchanges.entries()].reverse()) {
    const own = exchange.events.flatMap((event) => calls.get(event) ?? []);
    const edits = own.filter((one) => changesProject(one, source));
    edited.set(exchange, editedNames(edits, source));
    const effect = edits.length ? 'edits' : own.some(ships) ? 'shipping' : undefined;
    reader.read(exchange, talk.exchanges[index + 1], effect);
  }
  let left = source.budget * 1.5;
  const parts = [...reader.replies.values()].flatMap((one) => one.parts);
  const last = parts.sort((a, b) => a.rank - b.rank).find(({ tokens }) => (left -= tokens) < 0);
  return { of: reader.replies, edited, lastRank: last?.rank ?? Infinity };
}

/**
 * Replies that follow each other, as one quotation that grows by rank. Past its `share` of
 * tokens it grows only where there is room to spare.
 */
export function replyItem(
  replies: Excerpts[],
  lead: string,
  lastRank: number,
  share = Infinity,
): Item {
  const parts = replies
    .flatMap((one) => one.parts)
    .filter(({ rank }) => rank <= lastRank)
    .sort((a, b) => a.rank - b.rank);
  const forms: Form[] = [];
  let [added, total] = [0, 0];
  parts.forEach(({ rank, tokens }, at) => {
    added += tokens;
    total += tokens;
    const next = parts[at + 1]?.rank ?? Infinity;
    if (next === rank || (added < Math.max(LEAST_STEP, total / 16) && next < rank + 2)) return;
    added = 0;
    const text = replies.flatMap((one) => one.upTo(rank) || []).join('\n');
    const own = rank + (total > share ? BEYOND_SHARE : 0);
    if (text && total <= 2 * share)
      forms.push([rank === LEANED_ON ? Infinity : own, quoteUnder(lead, text)]);
  });
  return ordered(forms);
}

/** The last reply has room before any other. Until the user has answered it, it is the state of the work. */
export function lastReplyItem(
  reply: Excerpts,
  lead: string,
  budget: number,
  isAnswered: boolean,
): Item {
  const sure = SURE_OF_ROOM.flatMap(([rank, share]): Form[] => {
    const text = reply.within(Math.floor(budget * share));
    return text ? [[rank, quoteUnder(lead, text)]] : [];
  });
  const fuller = replyItem([reply], lead, Infinity, budget * 0.5).map(([rank, text]): Form => [
    isAnswered ? rank : Math.max(rank - HEAD_START, 13),
    text,
  ]);
  return ordered([...sure, ...fuller]);
}
