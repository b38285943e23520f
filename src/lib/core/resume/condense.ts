/** Shortens a text by leaving whole sentences out, the least telling first. */

import { clip, GAP } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';
import { agentPassages, joinedTightly, undecorated } from './agent-text';
import { dropDangling, dropEmptyLabels, statesSomething } from './dangling';
import {
  endOfOpening,
  ESSENTIAL,
  FINISHED,
  LEAST_TELLING,
  OPENING,
  ORDERS,
  PASTE,
  SHORT_PASTE,
  type Reading,
} from './orders';
import {
  endsInColon,
  isProse,
  passagesOf,
  unwrapped,
  withoutMargin,
  withoutPadding,
  type Passage,
} from './passages';

/** The most that one pasted block takes of its message's room. */
const PASTE_SHARE = 0.2;
/** Of a text longer than this, only the two ends are read. */
const MOST_READ = 40_000;
/** A list of up to this many items comes along whole with a rule among them. */
const SHORT_LIST = 6;

/**
 * What the rest of the log shows about a passage:
 * - `finished`: its work is done or a later reply repeats it, so it gets room last.
 * - `unwanted`: it is untrue by now, or a paste that an earlier message has. A gap takes its place.
 * - `repeated`: the next line of the brief has it, or it is filler, so it goes without a gap.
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

/** A numbered list that starts at 2, or jumps to 4, reads as scraps. */
const isShortAndNumbered = (list: Passage[] = []): boolean =>
  list.length < SHORT_LIST && /^\W*\d/.test(list[0]?.text ?? '');

const ERROR_LINE =
  /^.{0,120}?\b(?:error|fail(?:ed|ure)|fatal|exception|panic|conflict|denied|cannot|unable|not found)\b.*(?<![;{])$/im;

/**
 * Of the output in an earlier message, the first error stays, because "I get this:" says nothing
 * without it. It is short enough to count as part of what the user says.
 */
function withErrorLine(passages: Passage[]): Passage[] {
  const paste = passages.find(
    ({ kind, text }) => /pasted|code/.test(kind) && ERROR_LINE.test(text),
  );
  if (!paste || paste.text.length <= SHORT_PASTE) return passages;
  const line = clip(ERROR_LINE.exec(paste.text)?.[0] ?? '', 36);
  const error: Passage = { ...paste, kind: 'pasted', text: `${line}\n` };
  return passages.flatMap((one) => (one === paste ? [error, paste] : one));
}

/** The user's text keeps its layout, and a gap takes the place of what is missing. */
function joined(passages: Passage[], kept: Map<Passage, string>): string {
  let result = '';
  let isGapShown = false;
  for (const passage of passages) {
    const text = kept.get(passage);
    const ending = /\s*$/.exec(passage.text.slice(-4))?.[0] ?? '';
    if (text !== undefined) result += text;
    else if (!isGapShown) result += GAP + (ending || ' ');
    else if (ending.includes('\n')) result = result.trimEnd() + ending;
    isGapShown = text === undefined || text.trimEnd().endsWith(GAP);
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
  const all = isUsers
    ? passagesOf(withoutMargin(text), true)
    : agentPassages(text).filter((one) => judge?.(one) !== 'repeated');
  const passages = reading === 'message' ? withErrorLine(all) : all;
  const first = Math.max(isReply ? endOfOpening(passages) : passages.findIndex(isProse), 0);
  const texts = new Map(passages.map((one) => [one, isUsers ? unwrapped(one) : undecorated(one)]));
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
      const around = isReply && isShortAndNumbered(passage.under?.list) && !passage.opens;
      const list = around ? passage.under?.list : passage.list;
      const waits = isUsers
        ? order === 0 && (list?.length ?? 0) > SHORT_LIST
        : isReply && order <= ESSENTIAL && !isShortAndNumbered(list);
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
    if (isUsers) dropEmptyLabels(passages, kept);
    else dropDangling(passages, kept, reading === 'plan' || reading === 'instructions');
    const told = [...kept.keys()].filter(
      (one) => one.kind !== 'heading' && (!endsInColon(one) || statesSomething(one)),
    );
    const length = told.reduce((sum, { text }) => sum + text.length, 0);
    const isScrap =
      reading === 'earlierReply' && length < (kept.size < ordered.length ? LEAST_TELLING : 1);
    return kept.size && !isScrap ? (isUsers ? joined : joinedTightly)(passages, kept) : '';
  };
  // Most texts fit whole in every size that is asked for. A paste takes only its share of the room.
  const ample = reading === 'request' ? wholeCost / PASTE_SHARE : wholeCost;
  let fullest: string | undefined;
  return (tokens, essentials) =>
    essentials || tokens < ample ? condensed(tokens, essentials) : (fullest ??= condensed(tokens));
}
