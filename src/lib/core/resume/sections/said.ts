/** The conversation as items in time order: the user's words, their answers, the agent's reports. */

import { pickedOptions } from '../../facts/decisions/taken';
import type { LinkedEvent } from '../../model/session';
import { clip } from '../../text/excerpt';
import { code, fence } from '../../text/markdown';
import { isBare } from '../../text/request-words';
import type { Filled } from '../../text/template';
import { estimateTokens } from '../../text/tokens';
import type { Call } from '../../tree/work';
import { condenser, type Judge } from '../condense';
import {
  closingReplies,
  isShell,
  isWithinTask,
  type Conversation,
  type Exchange,
} from '../conversation';
import { isObjection, isRule, subjectsOf } from '../cues';
import { firstRank, ordered, type Item, type Section } from '../fit';
import {
  allowances,
  DOCUMENT,
  OWN_WORDS,
  rankOf,
  SHORT_MESSAGE,
  stepsFor,
  taskRoom,
  weightOf,
  type Claim,
  type Position,
} from '../message-ranks';
import { lastReplyItem, replyItem, type Replies, type Reply } from '../replies';
import { hasEnded, tellingLines } from '../runs';
import {
  ageOf,
  loadBodies,
  quoted,
  quotedBy,
  said,
  type Bodies,
  type Source,
  type Step,
} from '../source';
import { outputOf } from './last-calls';
import { callName } from './trouble';
import {
  isSentWithResult,
  lastCallsUntold,
  onlyLooked,
  refusalsIn,
  wentUnanswered,
  wordlessPrompts,
} from './within-turns';

/** The items of some exchanges that follow each other. */
export type Stretch = Required<Pick<Section, 'items' | 'main' | 'needs'>>;

/** How many messages back their fuller forms are made, and a bare "go on" is kept. */
const MOST_FULL = 60;
const MOST_GO_AHEADS = 30;
/** The most that a turn's remarks take of a brief. More would be a diary of the work. */
const REMARKS_SHARE = 0.1;
/** Older answers are read only where their entry has cut them. */
const RECENT_ANSWERS = 8;
const MOST_ANSWERS = 30;
/** The most tokens above a message that count against the room for the user's words. */
const MOST_LEAD = 50;
/** The tag in which an app that hosts the agent, such as Conductor, adds its own orders. */
const FROM_APP = /^system[-_]instruction$/;
/** Such an order, as to rename the branch, was for the agent that first got it. */
const FOR_THE_MOMENT = /^\W*to do immediately\b|\(one time only\)/i;
/** Words of an answer that mean nothing without the options. */
const NAMES_AN_OPTION =
  /\b(?:[1-6]|first|second|third|last|both|all|either|neither|options?)\b|[1-6]번|둘 다|모두/i;
/** Stray keys, mistyped commands and cheers. */
const IDLE =
  /^(?:\/\w{0,5}|(?:wow|yo|hi|hey|lol|thanks?|thank you|nice|cool|great|perfect)?[^\p{L}\p{N}]*)$/iu;

class Writer {
  private readonly stretches: Record<'earlier' | 'task', Stretch> = {
    earlier: { items: [], main: [], needs: new Map() },
    task: { items: [], main: [], needs: new Map() },
  };
  private into = this.stretches.earlier;
  /** The newest message of the user's that has an item. */
  private message: Item | undefined;
  private readonly linesSaid = new Set<string>();
  private readonly ruled = new Set<string>();
  /** Remarks that wait for those that follow them, to be written as one quotation. */
  private readonly remarks: Reply[] = [];
  private readonly refusals: Map<LinkedEvent, Call>;
  private lastReason = '';
  /** What the messages of the task take before any earlier one gets room. */
  private taskTokens = 0;
  private readonly results: Set<LinkedEvent | undefined>;
  /** For a message such as "do c", the reply whose shortest form explains it. */
  private readonly explained = new Map<Exchange, Item>();
  /** Pairs of a message and the reply that explains it. */
  private readonly explanations: [Item, Item][] = [];
  /** Each message that may be left out, and how to write it within a number of tokens. */
  private readonly claims: (Claim & { item: Item; within: (tokens: number) => Item })[] = [];
  /** Pairs of a message and the next one, which may take it back. */
  private readonly withdrawals: [Item, Item][] = [];
  /** Pairs of an item and the message that it stands under. */
  private readonly followers: [Item, Item][] = [];

  constructor(
    private readonly source: Source,
    private readonly talk: Conversation,
    private readonly details: Bodies,
    private readonly replies: Replies,
    private readonly cutShort: Map<Exchange, Call>,
    private readonly told: Set<LinkedEvent | undefined>,
    private readonly lastReply: LinkedEvent | undefined,
  ) {
    this.refusals = new Map(refusalsIn(source).map((one) => [one.call, one]));
    this.results = new Set(source.cut.calls.filter(hasEnded).map(({ result }) => result));
  }

  write(): Writer['stretches'] {
    const { exchanges, taskStart } = this.talk;
    const opener = exchanges.findIndex(
      (one) => !isShell(one) && /\s|\P{ASCII}/u.test(one.text) && !isBare(one.text),
    );
    const lastAnswered = exchanges.findLastIndex(({ ending }) => ending?.state === 'answered');
    exchanges.forEach((exchange, index) => {
      const at = {
        age: exchanges.length - 1 - index,
        isInTask: index >= taskStart,
        opensTask: index === taskStart,
        isOpen: index >= taskStart && index > lastAnswered,
        opensSession: index === opener,
        leans: this.explained.has(exchange),
      };
      if (at.opensTask) [this.into, this.message] = [this.stretches.task, undefined];
      // The user stopped the agent, or met an error, and sent the message again, perhaps in full.
      const isResent =
        !at.opensTask &&
        (exchange.ending?.state === 'interrupted' || wentUnanswered(exchange)) &&
        exchange.text &&
        exchanges[index + 1]?.prompt.entry.input !== 'queued' &&
        exchanges[index + 1]?.text.startsWith(exchange.text);
      const before = exchanges[index - 1];
      const isEcho =
        !at.opensTask && before?.text === exchange.text && exchange.prompt.entry.input === 'queued';
      if (exchange.delegated && before && !before.delegated && !exchange.prompt.startedBy)
        this.into.items.push([[8, this.source.words.forkedHere]]);
      if (isShell(exchange)) this.userRan(exchange, at);
      else if (!isResent && !isEcho) this.userSaid(exchange, before, at);
      this.agentWorked(exchange, exchanges[index + 1], at);
      if (!at.isInTask && !isResent && exchange.ending?.state === 'interrupted')
        this.follow([[13 + at.age * 0.5, this.source.words.wasStopped]]);
    });
    this.settleRanks();
    return this.stretches;
  }

  /** What followed a message, in time order. */
  private agentWorked(exchange: Exchange, next: Exchange | undefined, at: Position): void {
    const { words } = this.source;
    const prompts = wordlessPrompts(exchange);
    const edited = next && this.replies.edited.get(exchange);
    // Where no reply fits, the names of the edited files still show that the request was taken up.
    const edits: Item = edited
      ? [[15 + Math.min(at.age, 30) * 0.45, `${words.agentEdited} ${edited}.`]]
      : [];
    const closing = exchange.events.findLast((one) => this.replies.of.get(one)?.isRemark === false);
    for (const event of exchange.events) {
      const { meaning, note, gist } = event.entry;
      const reply = this.replies.of.get(event);
      if (prompts.has(event)) this.follow([[14 + at.age, `${words.thenCame} ${said(gist, 18)}`]]);
      if (event === this.lastReply && next && reply) this.repliedLast(event, reply);
      if (this.told.has(event)) continue;
      if (meaning === 'ask') this.userAnswered(event, at);
      else if (isSentWithResult(event))
        this.interjected(`${words.user}, ${words.meanwhile}:`, this.details.text(event), at);
      else if (this.refusals.has(event)) this.userRefused(this.refusals.get(event) as Call, at);
      else if (reply?.isRemark) this.remarks.push(reply);
      else if (reply) this.replied(reply, event === closing ? edits : []);
      else if (note === 'decision') this.follow([[24, `${words.decided} ${said(gist, 60)}`]]);
    }
    // Without a closing reply, the remarks are all that tells where the task stands.
    this.writeRemarks(REMARKS_SHARE * (at.isInTask && !closing ? 2 : 1));
    if (!closing) this.follow(edits);
    const last = this.cutShort.get(exchange);
    if (last) {
      const name = `${words.lastCall} ${callName(last, this.details, 30, this.source)}`;
      this.follow([[19 + at.age * 2, name + outputOf(last, this.details)]]);
    }
  }

  private writeRemarks(share = REMARKS_SHARE): void {
    const remarks = this.remarks.splice(0);
    const { words, budget } = this.source;
    if (remarks.length)
      this.follow(replyItem(remarks, words.agentMidway, this.replies.lastRank, budget * share));
  }

  private replied(reply: Reply, standIn: Item): void {
    const { words, budget } = this.source;
    const item = reply.isLatestReport
      ? lastReplyItem(reply, words.agent, budget, true)
      : replyItem([reply], words.agent, this.replies.lastRank);
    if (!reply.answer) return this.follow([...standIn, ...item]);
    this.writeRemarks();
    this.into.items.push(item);
    this.explained.set(reply.answer, item);
  }

  /** The last reply stands in its place within the task. Before the task, a line points to it. */
  private repliedLast(event: LinkedEvent, reply: Reply): void {
    const { words, budget } = this.source;
    if (reply.answer) this.explained.set(reply.answer, []);
    if (!isWithinTask(this.talk, event)) return this.follow([[19, words.seeLastReply]]);
    this.writeRemarks(REMARKS_SHARE * (reply.isRemark ? 2 : 1));
    const lead = reply.isRemark ? words.agentMidway : words.agent;
    this.into.items.push(lastReplyItem(reply, lead, budget, true));
  }

  /** Sets room aside for the user's words, then ranks what depends on a message after it. */
  private settleRanks(): void {
    const allowed = allowances(this.claims, this.source.budget, this.taskTokens);
    for (const claim of this.claims) {
      const tokens = allowed.get(claim);
      if (tokens)
        claim.item.splice(0, Infinity, ...ordered([...claim.item, ...claim.within(tokens)]));
    }
    // What may take a message back is never left out while that message stays.
    for (const [earlier, [form]] of this.withdrawals)
      if (form) form[0] = Math.min(form[0], Math.max(firstRank(earlier) - 0.01, 1));
    for (const [message, [form]] of this.explanations)
      if (form) form[0] = Math.max(firstRank(message) - 0.01, 1);
    for (const [item, message] of this.followers)
      for (const form of item) form[0] = Math.max(form[0], firstRank(message) + 0.01);
  }

  /** Adds an item that makes sense only under the message before it. */
  private follow(item: Item): void {
    this.writeRemarks();
    this.into.items.push(item);
    if (!this.message) return;
    this.into.needs.set(item, this.message);
    this.followers.push([item, this.message]);
  }

  private userRan({ text, events }: Exchange, at: Position): void {
    const ran = `${this.source.words.userRan} ${code(clip(text, 50))}`;
    const output = this.details.text(events.find(({ entry }) => entry.note === 'command-output'));
    const item: Item = [[at.isInTask ? 4 : 40 + at.age * 3, ran]];
    for (const lines of output && at.age <= 2 ? [4, 20] : [])
      item.push([(at.isInTask ? 5 : 30) + lines, `${ran}\n${fence(tellingLines(output, lines))}`]);
    this.into.items.push(item);
    this.message = undefined;
  }

  private leadOf(
    { prompt, filled, delegated }: Exchange,
    before: Exchange | undefined,
    at: Position,
  ): string {
    const { words, budget, cut } = this.source;
    if (delegated) return words.subagentTask;
    if (prompt.entry.kind === 'note') return words.openedWith;
    const stopped = before?.ending?.state === 'interrupted' && before;
    const last = before?.ending?.event.entry;
    const question = last?.kind === 'call' && last.questions?.[0]?.text;
    const images = this.talk.bodies.of(prompt, 'prompt')?.images?.length;
    const remarks = [
      prompt === cut.prompt && !at.opensTask && !at.age && words.actOnThis,
      prompt.entry.input === 'queued' && last?.kind !== 'reply' && words.meanwhile,
      at.isInTask &&
        stopped &&
        (onlyLooked(stopped) ? words.interruptingEarly : words.interrupting),
      question && `${words.replyingTo} ${said(question, Math.min(budget * 0.05, 70))}`,
      filled && `${words.inTemplate} ${said(filled.purpose, 24)}`,
      images && words.images(images),
    ];
    return `${[prompt.entry.relayed ? words.relayed : words.user, ...remarks].filter(Boolean).join(', ')}:`;
  }

  /** Finds the lines of a long message that an earlier one had too: the same output, pasted again. */
  private pastedAgain(text: string): Judge | undefined {
    if (text.length <= SHORT_MESSAGE) return undefined;
    const lines = text
      .split('\n', 200)
      .map((line) => line.trim())
      .filter(Boolean);
    const again = lines.slice(1).filter((line) => this.linesSaid.has(line));
    for (const line of lines) this.linesSaid.add(line);
    if (again.filter((line) => line.length > 20).length < 3) return undefined;
    const repeated = again.join('\n');
    // Short lines go too, or the labels of a paste would be left between its gaps.
    const isRepeated = (passage: string): boolean =>
      passage.length > 20 ? repeated.includes(passage) : again.includes(passage);
    return ({ text: passage }) =>
      isRepeated(passage.trim()) && !isRule(passage) ? 'unwanted' : undefined;
  }

  private userSaid(exchange: Exchange, before: Exchange | undefined, at: Position): void {
    const { words, budget, cut } = this.source;
    const { prompt, text } = exchange;
    if (this.told.has(prompt)) {
      this.into.items.push([[at.isInTask ? 0 : 14, words.handedPlan]]);
      return;
    }
    if (exchange.filled && !text) return this.sentTemplate(exchange.filled, at);
    const explanation = this.explained.get(exchange);
    const event = this.talk.bodies.of(prompt, 'prompt');
    const material = prompt.entry.origin ? [] : (event?.material ?? []);
    const isOpen = prompt === cut.prompt;
    const ending = before?.ending;
    // Without its "proceed", the agent would seem to have acted unasked.
    const isGoAhead =
      at.age < MOST_GO_AHEADS &&
      (ending?.event.entry.kind === 'reply' || ending?.state === 'interrupted');
    const isIdle =
      !material.length &&
      !exchange.filled &&
      exchange.ending?.state !== 'interrupted' &&
      prompt.entry.input !== 'command' &&
      // Without a stray key that the agent answered, its reply would seem to answer the message before.
      ((IDLE.test(text) && !(text && closingReplies(exchange).length)) ||
        (isBare(text) && !explanation && !isGoAhead && ending?.state !== 'asked'));
    if (isIdle && !isOpen && (at.age || !text)) return;

    const ownWithin = condenser(text || '…', 'message', this.pastedAgain(text));
    const own = ownWithin(DOCUMENT);
    const rank = rankOf(exchange, own, at, this.ruled);
    for (const rule of own.length > DOCUMENT ? [] : own.split(/[.!?\n]\s/).filter(isRule))
      for (const word of subjectsOf(rule)) this.ruled.add(word);
    const lead = this.leadOf(exchange, before, at);
    // In a long session the fuller forms of an old message never get room, so they are not made.
    const steps = stepsFor(text, rank, at, budget).slice(
      0,
      at.age > MOST_FULL && !at.opensSession && !at.isInTask ? 1 : undefined,
    );
    const reading = at.isInTask ? 'request' : 'message';
    const item = quotedBy(at.isInTask ? condenser(text || '…', reading) : ownWithin, steps, lead);
    if (!item[0]) item.push(...quoted(text, [[rank + 4, budget * 0.1]], 'request', lead));
    else if (!rank)
      this.taskTokens += Math.min(estimateTokens(item.at(-1)?.[1] ?? ''), taskRoom(at, budget));
    else
      this.claims.push({
        // Each sentence costs a token more than its words.
        tokens: estimateTokens(own) + own.split(/[.!?\n]\s*/).length + 4,
        // The agent's long questions must not push the user's other messages out.
        lead: Math.min(estimateTokens(lead + (explanation?.[0]?.[1] ?? '')), MOST_LEAD) + 2,
        weight: weightOf(own, rank, at),
        rank,
        item,
        within: (tokens) => quotedBy(ownWithin, [[OWN_WORDS + rank / 100, tokens]], lead),
      });
    if (explanation) this.explanations.push([item, explanation]);
    const earlier = this.message;
    if (earlier && (prompt.entry.corrects || isObjection(text))) {
      this.withdrawals.push([earlier, item]);
      this.into.needs.set(earlier, item);
    }
    this.into.items.push(item);
    this.into.main.push(item);
    this.message = item;

    for (const { name, text: body } of material.slice(0, 4)) {
      const isFromApp = FROM_APP.test(name ?? '');
      if (isFromApp && !isOpen && FOR_THE_MOMENT.test(body.slice(0, 120))) continue;
      const title = isFromApp
        ? words.fromApp
        : `${words.pasted}${name ? ` ${code(clip(name, 30))}` : ''}:`;
      const first = at.isInTask ? 6 : at.opensSession ? 14 : text ? 44 + at.age : 14 + at.age * 2;
      const lengths: Step[] = [
        [first, budget * 0.05],
        [first + 6, budget * 0.1],
        [first + 20, budget * 0.18],
        [first + 45, budget * 0.35],
      ];
      this.follow(quoted(body, lengths, reading, title));
    }
  }

  private sentTemplate({ purpose }: Filled, at: Position): void {
    const line = `${this.source.words.sentTemplate} ${said(purpose, 24)}`;
    const item: Item = [[at.isInTask ? 0 : OWN_WORDS + Math.min(at.age, 40) * 0.2, line]];
    this.into.items.push(item);
    this.into.main.push(item);
    this.message = item;
  }

  private userRefused(one: Call, at: Position): void {
    const { words } = this.source;
    const reason = this.details.of(one.result, 'result')?.feedback;
    // Calls that were lined up together are all refused with the same words.
    if (!reason || reason === this.lastReason) return;
    this.lastReason = reason;
    const { meaning, gist } = one.call.entry;
    const what =
      meaning === 'plan'
        ? `${words.sendingBack} ${said(gist, 24)}`
        : `${words.refusing} ${callName(one, this.details, 24, this.source)}`;
    this.interjected(`${words.user}, ${what}:`, reason, at);
  }

  /** Words that reached the agent within a turn. */
  private interjected(lead: string, text: string, at: Position): void {
    const { budget } = this.source;
    const rank = at.isInTask ? 6 : OWN_WORDS + Math.min(at.age, 40) * 0.1;
    const steps: Step[] = [
      [rank, Math.max(budget * 0.04, 60)],
      [rank + 14, budget * 0.15],
    ];
    this.writeRemarks();
    this.into.items.push(quoted(text, steps, 'request', lead));
  }

  private userAnswered(call: LinkedEvent, at: Position): void {
    const { words, cut } = this.source;
    const result = this.results.has(call.result) ? call.result : undefined;
    const answers = this.details.of(result, 'result')?.answers ?? result?.entry.answers;
    const isOpen = !answers && !at.age && !this.details.of(result, 'result')?.feedback;
    if (call === cut.asking || (!answers && !isOpen)) return;
    this.writeRemarks();
    (call.entry.questions ?? []).forEach((summary, index) => {
      const question = this.details.of(call, 'call')?.questions?.[index];
      const [text, answer] = [question?.text ?? summary.text, answers?.[index]];
      if (!answer && !isOpen) return;
      if (answer && answer.length > SHORT_MESSAGE)
        return this.interjected(
          `${words.user}, ${words.replyingTo} ${said(text, 36)}:`,
          answer,
          at,
        );
      const options = summary.options.map((label, n) => `${n + 1}. ${said(label, 25)}`).join(', ');
      const picks = pickedOptions(summary, answer ?? '');
      // An answer in the user's own words may lean on the options: "probably 1 and 3".
      const offer = options && !picks.length && (!answer || NAMES_AN_OPTION.test(answer));
      const details = picks.flatMap((picked) => question?.options[picked]?.description ?? []);
      const write = (asked: number, detail: number): string =>
        `${words.asked} ${said(text, asked)} ` +
        (offer ? `${words.offered} ${options}. ` : '') +
        (answer ? `${words.userChose} ${said(answer, asked * 4)}` : words.unanswered) +
        (detail && details.length
          ? ` (${words.offeredAs} ${said(details.join(' '), detail)})`
          : '');
      const rank = answer ? OWN_WORDS + Math.min(at.age, 40) * 0.1 : 3;
      this.into.items.push([
        [rank, write(36, 0)],
        [rank + 12, write(80, 70)],
      ]);
    });
  }
}

/** `told` holds the events that other sections give, such as the last reply. */
export async function stretchesOf(
  source: Source,
  talk: Conversation,
  replies: Replies,
  told: Set<LinkedEvent | undefined>,
  lastReply: LinkedEvent | undefined,
): Promise<{ earlier: Stretch; task: Stretch }> {
  const asks = source.cut.calls
    .filter(({ call }) => call.entry.meaning === 'ask')
    .filter(
      ({ result }, index, all) =>
        ageOf(index, all) < RECENT_ANSWERS ||
        result?.entry.answers?.some((one) => one.endsWith('…')),
    );
  const outputs = talk.exchanges
    .slice(-3)
    .filter(isShell)
    .map(({ events }) => events.find(({ entry }) => entry.note === 'command-output'));
  const cutShort = lastCallsUntold(source, talk);
  const details = await loadBodies(source.load, [
    ...[...asks.slice(-MOST_ANSWERS), ...refusalsIn(source), ...cutShort.values()].flatMap(
      ({ call, result }) => [call, result],
    ),
    ...outputs,
    ...source.cut.history.filter(isSentWithResult).slice(-MOST_ANSWERS),
  ]);
  return new Writer(source, talk, details, replies, cutShort, told, lastReply).write();
}
