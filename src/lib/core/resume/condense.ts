/** Shortens a text by leaving whole sentences out, the least telling first. */

import { clip, GAP } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';
import { agentPassages, undecorated } from './agent-text';
import {
  endOfOpening,
  ESSENTIAL,
  FINISHED,
  LEAST_TELLING,
  OPENING,
  ORDERS,
  PASTE,
  type Reading,
} from './orders';
import { endsInColon, isProse, passagesOf, withoutPadding, type Passage } from './passages';

/** The most that one pasted block takes of its message's room. */
const PASTE_SHARE = 0.2;
/** Of a text longer than this, only the two ends are read. */
const MOST_READ = 40_000;
/** A list of up to this many items comes along whole with a rule among them. */
const SHORT_LIST = 6;

/**
 * What the rest of the log shows about a passage:
 * - `finished`: its work is done, so it gets room last.
 * - `unwanted`: it is untrue by now, or a paste that an earlier message has. A gap takes its place.
 * - `repeated`: the next line of the brief has it, so it goes without a gap.
 * - `answered`, `named`: the user's next message answers it by number, or uses its words.
 */
export type Judge = (
  passage: Passage,
) => 'finished' | 'unwanted' | 'repeated' | 'answered' | 'named' | undefined;

/** The start of a passage that is too long. Code and output keep their lines. */
function startOf({ kind, text }: Passage, tokens: number): string {
  if (kind === 'prose' || kind === 'item' || kind === 'heading')
    return `${clip(text, tokens - 4)} `;
  const lines: string[] = [];
  let left = tokens - 8;
  for (const line of text.split('\n', 60)) {
    if (left < 12 || /^\s*(?:```|~~~)/.test(line) || !/[\p{L}\p{N}]/u.test(line)) continue;
    lines.push(clip(line, Math.min(left - 4, 60)));
    left -= estimateTokens(lines.at(-1) ?? '') + 2;
  }
  return `${[...lines, GAP].join('\n')}\n`;
}

/** A heading that changes the meaning of what stands under it, as "Option B" or "Not done" does. */
const QUALIFIES =
  /\b(?:option|approach|alternative|not|no|if|before|old|skip|reject|propos|plan|next|remain|pending|[a-d1-9]\b)|n['’]t/i;

/** A heading, or a line that ends in a colon, says nothing without something under it. */
function dropDangling(passages: Passage[], kept: Map<Passage, string>, hasHeadings: boolean): void {
  const held = new Set<Passage | undefined>();
  // After another heading, a sentence without its own would seem to stand under that one.
  const first = passages.find((one) => one.kind === 'heading' && kept.has(one));
  const closing = passages.findLast(({ opens }) => opens);
  let next: Passage | undefined;
  for (const passage of passages.toReversed()) {
    const { kind, under } = passage;
    const leadsIn = kind === 'heading' ? !hasHeadings : endsInColon(passage);
    const isAlone = next && !kept.has(next) && !held.has(passage);
    if (leadsIn && isAlone && kept.size > 1) kept.delete(passage);
    // A sentence from further down stands without its heading, unless that qualifies it.
    const isFree =
      !hasHeadings &&
      kind === 'prose' &&
      under?.kind === 'heading' &&
      (under === first || passage === closing) &&
      !QUALIFIES.test(under.text);
    if (kept.has(passage) && !isFree) held.add(under);
    next = passage;
  }
}

/** With `isTight`, a gap goes at the end of the line before it, and takes no paragraph of its own. */
function joined(passages: Passage[], kept: Map<Passage, string>, isTight: boolean): string {
  let result = '';
  let isGapShown = false;
  let canTakeGap = false;
  for (const passage of passages) {
    const text = kept.get(passage);
    const ending = /\s*$/.exec(passage.text.slice(-4))?.[0] ?? '';
    if (text !== undefined) result += text;
    else if (!isGapShown)
      result = (canTakeGap ? `${result.trimEnd()} ` : result) + GAP + (ending || ' ');
    else if (ending.includes('\n')) result = result.trimEnd() + ending;
    isGapShown = text === undefined || text.trimEnd().endsWith(GAP);
    canTakeGap = isTight && (isProse(passage) || passage.kind === 'heading');
  }
  return result.replace(/\n{3,}/g, '\n\n').trim();
}

export type Condensed = (tokens: number, essentials?: boolean) => string;

/**
 * Gives a text within about a number of tokens, with `[…]` where something is missing. A list keeps
 * every item before any item keeps its second sentence, but the user's rules come before a long list.
 */
export function condenser(raw: string, reading: Reading, judge?: Judge): Condensed {
  const whole = withoutPadding(raw).trim();
  const text =
    whole.length > MOST_READ
      ? `${whole.slice(0, MOST_READ * 0.75)}\n${GAP}\n${whole.slice(-MOST_READ * 0.25)}`
      : whole;
  const isUsers = reading === 'message' || reading === 'request';
  const isReply = reading === 'reply' || reading === 'earlierReply';
  const passages = isUsers
    ? passagesOf(text, true)
    : agentPassages(text).filter((one) => judge?.(one) !== 'repeated');
  const first = Math.max(isReply ? endOfOpening(passages) : passages.findIndex(isProse), 0);
  const texts = new Map(passages.map((one) => [one, isUsers ? one.text : undecorated(one)]));
  const costs = new Map(passages.map((one) => [one, estimateTokens(texts.get(one) ?? '') + 1]));
  const unwanted = new Set<Passage | undefined>();
  const ordered = passages
    .map((passage, index) => {
      const verdict = unwanted.has(passage.under) ? 'unwanted' : judge?.(passage);
      const order = ORDERS[reading](passage, Math.max(index - first, 0), passages.length - first);
      if (verdict === 'unwanted') unwanted.add(passage);
      const judged = {
        unwanted: Infinity,
        repeated: order,
        finished: order > 2 ? order + FINISHED : order,
        answered: passage.opens || /[?？]/.test(passage.text) ? -1 : order,
        named: isProse(passage) ? Math.min(order, 0.5) : order,
      };
      return { passage, order: verdict ? judged[verdict] : order };
    })
    .filter(({ order }) => order < Infinity)
    .sort((a, b) => a.order - b.order);

  const wholeCost = [...costs.values()].reduce((sum, cost) => sum + cost, 0);
  const condensed: Condensed = (tokens, essentials = false) => {
    const kept = new Map<Passage, string>();
    let left = tokens;
    const take = (wanted: Passage[]): boolean => {
      const parts = new Set<Passage>();
      for (const one of wanted)
        for (let at: Passage | undefined = one; at && !kept.has(at); at = at.under) parts.add(at);
      const cost = [...parts].reduce((sum, one) => sum + (costs.get(one) ?? 0), 0);
      if (cost > left) return false;
      for (const one of parts) kept.set(one, texts.get(one) ?? '');
      left -= cost;
      return true;
    };
    const triedLists = new Set<Passage[]>();
    for (const { passage, order } of ordered) {
      // A reply that opens with "Done." says what was done in what follows.
      if (essentials && order > ESSENTIAL && tokens - left > (isReply ? OPENING / 4 : 0)) break;
      const { list } = passage;
      const waits = isUsers
        ? order === 0 && (list?.length ?? 0) > SHORT_LIST
        : isReply && order <= ESSENTIAL;
      if (list && !waits && !triedLists.has(list) && triedLists.add(list))
        take(list.filter((one) => !unwanted.has(one)));
      const isPaste = order === PASTE && isUsers;
      const room = isPaste ? Math.min(left, tokens * PASTE_SHARE) : left;
      if ((costs.get(passage) ?? 0) <= room && take([passage])) continue;
      // Filling up with whatever is short enough would leave sentences from all over a reply.
      if (isReply && kept.size && order > ESSENTIAL && isProse(passage)) break;
      if (kept.size ? !(isPaste && room > 40) : reading === 'earlierReply') continue;
      const start = startOf(passage, Math.max(Math.floor(room), 12));
      kept.set(passage, start);
      left -= estimateTokens(start);
    }
    if (!isUsers) dropDangling(passages, kept, reading === 'plan' || reading === 'instructions');
    const told = [...kept.keys()].filter((one) => one.kind !== 'heading' && !endsInColon(one));
    const length = told.reduce((sum, { text }) => sum + text.length, 0);
    const isScrap =
      reading === 'earlierReply' && length < (kept.size < ordered.length ? LEAST_TELLING : 1);
    return kept.size && !isScrap ? joined(passages, kept, !isUsers) : '';
  };
  // Most texts fit whole in every size that is asked for. A paste takes only its share of the room.
  const ample = reading === 'request' ? wholeCost / PASTE_SHARE : wholeCost;
  let fullest: string | undefined;
  return (tokens, essentials) =>
    essentials || tokens < ample ? condensed(tokens, essentials) : (fullest ??= condensed(tokens));
}
