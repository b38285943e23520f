/** The conversation as items in time order: the user's words, their answers, the agent's reports. */

import { isAssent, pickedOptions } from '../../facts/decisions/taken';
import type { LinkedEvent } from '../../model/session';
import { clip } from '../../text/excerpt';
import { code, fence } from '../../text/markdown';
import { isBare } from '../../text/request-words';
import { asSentence, proseLines, sentencesOf } from '../../text/sentences';
import { condenser } from '../condense';
import { closingReplies, isShell, type Conversation, type Exchange } from '../conversation';
import {
  isDeadEnd,
  isDiagnosis,
  isFinding,
  isObjection,
  isRelief,
  isRule,
  namesCause,
  standsAlone,
  subjectsOf,
} from '../cues';
import type { Item, Section } from '../fit';
import { DOCUMENT, rankOf, SHORT_MESSAGE, stepsFor, type Position } from '../message-ranks';
import { pickIn, type Picked } from '../picks';
import { factsAt, tellingLines } from '../runs';
import { loadBodies, quoted, said, type Bodies, type Source, type Step } from '../source';

/** The items of some exchanges that follow each other. */
export type Stretch = Required<Pick<Section, 'items' | 'main' | 'needs'>>;

const MOST_ANSWERS = 60;
const MOST_REMARKS = 12;
/** Stray keys, mistyped commands and cheers. */
const IDLE =
  /^(?:\/\w{0,5}|(?:wow|yo|hi|hey|lol|thanks?|thank you|nice|cool|great|perfect)?[^\p{L}\p{N}]*)$/iu;

/** Of the lines that the agent wrote between calls, its findings and the latest news. */
function tellingRemarks({ cut }: Source): Set<LinkedEvent> {
  const checked = cut.calls.findLast((one) => factsAt(one).check);
  const failedAt =
    checked && factsAt(checked).check?.outcome === 'failed' ? checked.call.order : -1;
  const tells = ({ entry: { outcome = '' }, order }: LinkedEvent): boolean =>
    standsAlone(outcome) && !(order < failedAt && isDiagnosis(outcome));
  const remarks = cut.history.filter(({ entry }) => entry.outcome);
  const findings = remarks.filter((one) => isDeadEnd(one.entry.outcome ?? '') && tells(one));
  // A line that is left out, such as "Both are up.", may have overruled the news before it.
  const latest = remarks.slice(-4);
  const news = latest.slice(latest.findLastIndex((one) => !tells(one)) + 1);
  return new Set([...findings.slice(-MOST_REMARKS), ...news]);
}

class Writer {
  private readonly stretches: Record<'earlier' | 'task', Stretch> = {
    earlier: { items: [], main: [], needs: new Map() },
    task: { items: [], main: [], needs: new Map() },
  };
  private into = this.stretches.earlier;
  /** The newest message of the user's that has an item. */
  private message: Item | undefined;
  private readonly ruled = new Set<string>();
  private readonly remarks: Set<LinkedEvent>;
  private readonly results: Set<LinkedEvent | undefined>;
  private readonly lastCommit: number;

  constructor(
    private readonly source: Source,
    private readonly talk: Conversation,
    private readonly details: Bodies,
    private readonly told: Set<LinkedEvent | undefined>,
    lastCommit: LinkedEvent | undefined,
  ) {
    const { calls } = source.cut;
    this.remarks = tellingRemarks(source);
    this.results = new Set(calls.map(({ result }) => result));
    this.lastCommit = lastCommit?.order ?? -1;
  }

  write(): Writer['stretches'] {
    const { exchanges, taskStart } = this.talk;
    const opener = exchanges.findIndex(
      (one) => !isShell(one) && /\s|\P{ASCII}/u.test(one.text) && !isBare(one.text),
    );
    exchanges.forEach((exchange, index) => {
      const at = {
        age: exchanges.length - 1 - index,
        isInTask: index >= taskStart,
        opensTask: index === taskStart,
        opensSession: index === opener,
        isSolved: isRelief(exchanges[index + 1]?.text ?? ''),
      };
      if (at.opensTask) [this.into, this.message] = [this.stretches.task, undefined];
      // The user sent a message too early, stopped the agent and sent it again in full.
      const isResent =
        !at.opensTask &&
        exchange.ending?.state === 'interrupted' &&
        exchanges[index + 1]?.text.startsWith(exchange.text);
      if (isShell(exchange)) this.userRan(exchange, at);
      else if (!isResent)
        this.userSaid(exchange, exchanges.slice(Math.max(index - 3, 0), index), at);
      const closing = new Set(closingReplies(exchange));
      const isAgreed = isAssent(exchanges[index + 1]?.text ?? '');
      const last = [...closing].at(-1);
      for (const event of exchange.events) {
        if (this.told.has(event)) continue;
        if (event.entry.meaning === 'ask') this.userAnswered(event, at);
        else if (closing.has(event)) this.concluded(event, at, event === last, isAgreed);
        else if (this.remarks.has(event)) this.remarked(event, at);
        else if (event.entry.note === 'decision')
          this.follow([[24, `${this.source.words.decided} ${said(event.entry.gist, 60)}`]]);
      }
    });
    return this.stretches;
  }

  /** Adds an item that makes sense only under the message before it. */
  private follow(item: Item): void {
    const least = this.message?.[0]?.[0] ?? 0;
    const held: Item = item.map(([rank, text]) => [Math.max(rank, least + 0.01), text]);
    this.into.items.push(held);
    if (this.message) this.into.needs.set(held, this.message);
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
    { prompt, delegated }: Exchange,
    before: Exchange[],
    at: Position,
    pick?: Picked,
  ): string {
    const { words, budget } = this.source;
    if (delegated) return words.subagentTask;
    const chosen = (pick?.options ?? []).map(({ label, description }, _, all) => {
      const detail =
        description && said(description.replaceAll('**', ''), (budget * 0.04) / all.length);
      return said(label, 40) + (detail && all.length < 4 ? ` (${detail})` : '');
    });
    const remarks = [
      prompt.entry.input === 'queued' && words.meanwhile,
      at.isInTask && before.at(-1)?.ending?.state === 'interrupted' && words.interrupting,
      pick?.question && `${words.replyingTo} ${said(pick.question, Math.min(budget * 0.05, 70))}`,
      chosen.length &&
        `${pick?.onlyNames ? words.naming : words.choosing} ${chosen.slice(0, budget / 250).join(', ')}`,
      this.talk.bodies.of(prompt, 'prompt')?.images?.length && words.image,
    ];
    return `${[words.user, ...remarks].filter(Boolean).join(', ')}:`;
  }

  private userSaid(exchange: Exchange, before: Exchange[], at: Position): void {
    const { words, budget, cut } = this.source;
    const { prompt, text } = exchange;
    if (this.told.has(prompt)) {
      if (at.isInTask) this.into.items.push([[0, words.handedPlan]]);
      return;
    }
    const pick = pickIn(text, before, this.talk.bodies);
    const event = this.talk.bodies.of(prompt, 'prompt');
    const material = prompt.entry.origin ? [] : (event?.material ?? []);
    const isOpen = prompt === cut.prompt;
    const isIdle =
      !material.length &&
      prompt.entry.input !== 'command' &&
      (IDLE.test(text) || (isBare(text) && !pick));
    if (isIdle && !isOpen && (at.age || !text)) return;

    const own = condenser(text, 'message')(DOCUMENT);
    const rank = rankOf(exchange, own, at, this.ruled, pick);
    for (const rule of own.length > DOCUMENT ? [] : own.split(/[.!?\n]\s/).filter(isRule))
      for (const word of subjectsOf(rule)) this.ruled.add(word);
    const lead = this.leadOf(exchange, before, at, pick);
    const steps = stepsFor(text, rank, at, budget);
    const reading = at.isInTask ? 'request' : 'message';
    const item = quoted(text || '…', steps, reading, lead);
    if (!item[0]) item.push([rank + 30, words.onlyPasted]);
    const earlier = this.message;
    // What may take a message back is never left out while that message stays.
    if (earlier?.[0] && item[0] && (prompt.entry.corrects || isObjection(text))) {
      item[0][0] = Math.max(Math.min(rank, earlier[0][0] - 0.01), Math.min(rank, 1));
      this.into.needs.set(earlier, item);
    }
    this.into.items.push(item);
    this.into.main.push(item);
    this.message = item;

    for (const { name, text: body } of material.slice(0, 4)) {
      const title = `${words.pasted}${name ? ` ${code(clip(name, 30))}` : ''}:`;
      const first = at.isInTask ? 6 : at.opensSession || !text ? 18 : 44 + at.age;
      const lengths: Step[] = [
        [first, budget * 0.05],
        [first + 14, budget * 0.15],
        [first + 45, budget * 0.35],
      ];
      this.follow(quoted(body, lengths, reading, title));
    }
  }

  private userAnswered(call: LinkedEvent, at: Position): void {
    const { words, cut } = this.source;
    const result = this.results.has(call.result) ? call.result : undefined;
    const answers = this.details.of(result, 'result')?.answers ?? result?.entry.answers;
    if (call === cut.asking || (!answers && (result || at.age))) return;
    (call.entry.questions ?? []).forEach((summary, index) => {
      const question = this.details.of(call, 'call')?.questions?.[index];
      const [text, answer] = [question?.text ?? summary.text, answers?.[index]];
      if (!answer && result) return;
      const options = summary.options.map((label) => said(label, 25)).join(', ');
      const details = pickedOptions(summary, answer ?? '').flatMap(
        (picked) => question?.options[picked]?.description ?? [],
      );
      const write = (asked: number, detail: number): string =>
        `${words.asked} ${said(text, asked)} ` +
        (answer
          ? `${words.userChose} ${said(answer, asked * 4)}`
          : `${words.unanswered} ${options}`) +
        (detail && details.length ? ` (${said(details.join(' '), detail)})` : '');
      const rank = answer ? 13 + Math.min(at.age, 40) * 0.2 : 3;
      this.into.items.push([
        [rank, write(36, 0)],
        [rank + 22, write(80, 70)],
      ]);
    });
  }

  private concluded(reply: LinkedEvent, at: Position, isLast: boolean, isAgreed: boolean): void {
    const { words, budget } = this.source;
    const { outcome, left = [] } = reply.entry;
    // "Not committed yet" stops being true at the next commit.
    const open = left.filter((one) => reply.order > this.lastCommit || !/commit|push/i.test(one));
    const body = this.talk.bodies.of(reply, 'reply')?.text ?? '';
    // While it waits for background work, an agent hands control back with a line of small talk.
    if (!isLast && body.length < SHORT_MESSAGE) return;
    const cause = proseLines(body.slice(0, 6000))
      .flatMap(({ kind, text }) => (kind === 'heading' ? [] : sentencesOf(text)))
      .find((sentence) => namesCause(sentence) && !/[:：?]$/.test(sentence));
    const more = [cause, ...open].filter((one) => one && !outcome?.includes(one.slice(0, 40)));
    const line = [outcome, ...more].flatMap((one) => (one ? asSentence(one) : []));
    const late = Math.min(at.age * 1.6, 20 + at.age * 0.1) + (isLast ? 0 : 12);
    const rank =
      20 +
      late -
      (at.isSolved && isLast ? late : cause ? 10 : open.length || isFinding(outcome ?? '') ? 5 : 0);
    // A proposal that the user agreed to is as good as their own words.
    const fuller =
      34 + Math.min(at.age * 3, 36) + (isLast ? 0 : 22) - (isAgreed && isLast ? 10 : 0);
    const steps: Step[] = [
      [fuller + 4, budget * 0.06],
      [fuller + 18, budget * 0.12],
      [fuller + 36, budget * 0.22],
    ];
    const short: Item = line.length ? [[rank, `${words.agent} ${said(line.join(' '), 110)}`]] : [];
    const longer = quoted(body, steps, 'reply', words.agent).filter(
      ([, text]) => text.length > (short[0]?.[1].length ?? -20) + 20,
    );
    this.follow([...short, ...longer]);
  }

  /** What the agent noticed in the middle of its work. */
  private remarked({ entry }: LinkedEvent, at: Position): void {
    const outcome = entry.outcome ?? '';
    const isUnderWay = !at.age && this.talk.exchanges.at(-1)?.ending?.state !== 'answered';
    if (!isUnderWay && !isDeadEnd(outcome)) return;
    const rank = isUnderWay ? 36 : 62 + Math.min(at.age, 20);
    this.follow([[rank, `${this.source.words.agentMidway} ${said(outcome, 70)}`]]);
  }
}

/** `told` holds the events that other sections give, such as the last reply. */
export async function stretchesOf(
  source: Source,
  talk: Conversation,
  told: Set<LinkedEvent | undefined>,
  lastCommit: LinkedEvent | undefined,
): Promise<{ earlier: Stretch; task: Stretch }> {
  const asks = source.cut.calls.filter(({ call }) => call.entry.meaning === 'ask');
  const outputs = talk.exchanges
    .slice(-3)
    .filter(isShell)
    .map(({ events }) => events.find(({ entry }) => entry.note === 'command-output'));
  const details = await loadBodies(source.load, [
    ...asks.slice(-MOST_ANSWERS).flatMap(({ call, result }) => [call, result]),
    ...outputs,
  ]);
  return new Writer(source, talk, details, told, lastCommit).write();
}
