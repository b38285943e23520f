/** Shortens a text by leaving whole sentences out, the least telling first. */

import { clip, GAP } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';
import { agentPassages, joinedTightly, undecorated } from './agent-text';
import { ERROR_LINE } from './cues';
import { dropDangling, dropEmptyLabels } from './dangling';
import { ESSENTIAL, FINISHED, ORDERS, PASTE, SHORT_PASTE, type Reading } from './orders';
import {
  endsOf,
  isProse,
  passagesOf,
  startOf,
  unwrapped,
  withMarkupFenced,
  withoutMargin,
  withoutPadding,
  withTypingApart,
  type Passage,
} from './passages';

/** The most that one pasted block takes of its message's room. */
const PASTE_SHARE = 0.2;
/** A list of up to this many items comes along whole with a rule among them. */
const SHORT_LIST = 6;

/**
 * What the rest of the log shows about a passage:
 * - `finished`: its work is done, so it gets room last.
 * - `unwanted`: it is untrue by now, or a paste that an earlier message has. A gap takes its place.
 */
export type Judge = (passage: Passage) => 'finished' | 'unwanted' | undefined;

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
  // A paragraph for each gap would make a long message read as scraps.
  return result
    .replace(/\n{3,}/g, '\n\n')
    .replace(/(?<!`)\n\n\[…\](?:\n(?=\n)|(?=\n|$))/g, ` ${GAP}`)
    .trim();
}

export type Condensed = (tokens: number, essentials?: boolean) => string;

/**
 * Gives a text within about a number of tokens, with `[…]` where something is missing. A list keeps
 * every item before any item keeps its second sentence, but the user's rules come before a long list.
 */
export function condenser(raw: string, reading: Reading, judge?: Judge): Condensed {
  const text = endsOf(withoutPadding(withMarkupFenced(raw)).trim());
  const isUsers = reading === 'message' || reading === 'request';
  const all = isUsers
    ? passagesOf(withTypingApart(withoutMargin(text)), true)
    : agentPassages(text);
  const passages = reading === 'message' ? withErrorLine(all) : all;
  const first = Math.max(passages.findIndex(isProse), 0);
  const texts = new Map(passages.map((one) => [one, isUsers ? unwrapped(one) : undecorated(one)]));
  const costs = new Map(passages.map((one) => [one, estimateTokens(texts.get(one) ?? '') + 1]));
  const unwanted = new Set<Passage | undefined>();
  const seen = new Set<string>();
  const ordered = passages
    .map((passage, index) => {
      const words = passage.text.trim();
      const isRepeated = isUsers && isProse(passage) && words.length > 20 && seen.has(words);
      seen.add(words);
      const verdict = unwanted.has(passage.under) ? 'unwanted' : judge?.(passage);
      const order = ORDERS[reading](passage, Math.max(index - first, 0), passages.length - first);
      if (verdict === 'unwanted') unwanted.add(passage);
      const isLate =
        isRepeated || (verdict === 'finished' && (order > 2 || passage.kind === 'heading'));
      return {
        passage,
        order: verdict === 'unwanted' ? Infinity : order + (isLate ? FINISHED : 0),
      };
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
      if (essentials && order > ESSENTIAL && kept.size) break;
      const { list } = passage;
      const waits = isUsers ? order <= 0 && (list?.length ?? 0) > SHORT_LIST : order < ESSENTIAL;
      if (list && !waits && !triedLists.has(list) && triedLists.add(list))
        take(list.filter((one) => !unwanted.has(one)));
      const isPaste = order === PASTE && isUsers;
      const room = isPaste ? Math.min(left, tokens * PASTE_SHARE) : left;
      if ((costs.get(passage) ?? 0) <= room && take([passage])) continue;
      // Filling up with whatever is short enough would leave shreds from all over the message.
      if (reading === 'message' && kept.size && order > 0 && left < tokens / 3) break;
      if (kept.size && !(isPaste && room > 40)) continue;
      const start = startOf(passage, Math.max(Math.floor(room), 12));
      kept.set(passage, start);
      left -= estimateTokens(start);
    }
    if (isUsers) dropEmptyLabels(passages, kept);
    else dropDangling(passages, kept, reading === 'plan' || reading === 'instructions');
    return kept.size ? (isUsers ? joined : joinedTightly)(passages, kept) : '';
  };
  // Most texts fit whole in every size that is asked for. A paste takes only its share of the room.
  const ample = reading === 'request' ? wholeCost / PASTE_SHARE : wholeCost;
  let fullest: string | undefined;
  return (tokens, essentials) =>
    essentials || tokens < ample ? condensed(tokens, essentials) : (fullest ??= condensed(tokens));
}
