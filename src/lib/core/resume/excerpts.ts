/** Shortens an agent's reply to the sentences that are worth most, with what they need to make sense. */

import { clip } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';
import { agentPassages, joinedTightly, undecorated } from './agent-text';
import { onlyAnnounces } from './cues';
import { statesSomething } from './dangling';
import { endsInColon, isBetweenSentences, startOf, type Passage } from './passages';
import { termsOf, worthOf, type Setting } from './worth';

/**
 * The rank of a sentence of worth 1, the ranks that a factor of e adds, about the first rank, and the
 * ranks that a factor of e in the length of a quotation adds.
 */
const SCALE = { one: 15.5, step: 7, first: 14, depth: 2 };
/** The rank of the sentences that the user's next message cannot be read without. */
export const LEANED_ON = 0;
/** A shortened reply with fewer characters than this, such as "Done. […]", tells nothing. */
const LEAST_TELLING = { reply: 80, remark: 40 };
/** A reply's opening is its first sentences, up to the one that passes this many characters. */
const OPENING = 80;
/** All of a reply of up to this many tokens comes at most so many ranks after its best sentence. */
const SHORT_REPLY = 150;
const SHORT_DELAY = 3;
/** A reply of more tokens than this is not told by a short opening. */
const LONG_REPLY = 300;
/** Leaving out fewer tokens than this saves too little to be worth the gap. */
const LEAST_GAP = 12;
/** What follows a colon comes with it, up to this many tokens. */
const SHORT_END = 40;

interface Part {
  passage: Passage;
  text: string;
  tokens: number;
  rank: number;
  /** A heading, a table's header or a line that ends in a colon says nothing by itself. */
  onlyLeads: boolean;
  /** What it would be misread without: the sentence before it, its heading, its table's header. */
  needs?: Part;
  /** The item before it in its list. A list is cut at its end, because one with holes reads as scraps. */
  follows?: Part;
}

export interface Excerpts {
  /** Each sentence's rank and tokens, the first rank first. */
  parts: Pick<Part, 'rank' | 'tokens' | 'text'>[];
  /** The sentences up to a rank. */
  upTo(rank: number): string;
  /** The best sentences that fit in a number of tokens. */
  within(tokens: number): string;
}

interface Choices {
  /** Finds the sentences that must stay. */
  leanedOn?: (passages: Passage[]) => Passage[];
  /** Tells the sentences that must go. */
  isUnwanted?: (text: string) => boolean;
  /** No sentence gets room before this rank. */
  notBefore?: number;
}

/** A table's rows get room one by one, as the items of a list do. */
export function withRows(passage: Passage): Passage[] {
  if (passage.kind !== 'table') return [passage];
  const [first = '', second = '', ...rows] = passage.text.trimEnd().split('\n');
  const header = rows.length ? { ...passage, text: `${first}\n${second}\n` } : passage;
  const list: Passage[] = [];
  for (const row of rows) list.push({ ...passage, text: `${row}\n`, under: header, list });
  return [header, ...list];
}

const leadsIn = (passage: Passage, next: Passage | undefined): boolean =>
  passage.kind === 'heading' ||
  (passage.kind === 'table' && next?.under === passage) ||
  (passage.kind === 'item' &&
    next?.under === passage &&
    endsInColon(passage) &&
    passage.text.length < 20) ||
  (passage.kind === 'prose' && !!next && endsInColon(passage) && !statesSomething(passage));

/** For each subheading, its heading. Without that it would seem to stand under the heading before. */
function outerHeadings(passages: Passage[]): Map<Passage, Passage | undefined> {
  const levelOf = ({ text }: Passage): number => /^ *(#+)/.exec(text)?.[1]?.length ?? 7;
  const headings = passages.filter(({ kind }) => kind === 'heading').slice(0, 100);
  const outerOf = (one: Passage, at: number): Passage | undefined =>
    headings.slice(1, at).findLast((other) => levelOf(other) < levelOf(one));
  return new Map(headings.map((one, at) => [one, outerOf(one, at)]));
}

function partsOf(text: string, dropsAnnouncements: boolean): Part[] {
  const passages = agentPassages(text)
    .flatMap(withRows)
    .filter(
      (one, at, all) =>
        !(dropsAnnouncements && one.kind === 'prose' && onlyAnnounces(one.text)) ||
        isBetweenSentences(one, all[at + 1]),
    );
  const lastItems = new Map<Passage[], Part>();
  const closing = passages.findLast(({ opens }) => opens);
  const parts = new Map<Passage | undefined, Part>();
  const outer = outerHeadings(passages);
  passages.forEach((passage, index) => {
    const { kind, opens, under, list } = passage;
    const text = undecorated(passage);
    // The closing paragraph speaks of the whole reply, whichever heading it happens to stand under.
    const closes = passage === closing && kind === 'prose' && under !== passages[index - 1];
    const above = closes ? undefined : (under ?? outer.get(passage));
    const needs = parts.get(opens ? above : passages[index - 1]);
    const follows = list && lastItems.get(list);
    const [tokens, onlyLeads] = [estimateTokens(text) + 1, leadsIn(passage, passages[index + 1])];
    const part = { passage, text, tokens, rank: Infinity, onlyLeads, needs, follows };
    parts.set(passage, part);
    if (list) lastItems.set(list, part);
  });
  return [...parts.values()];
}

const before = (part: Part): Part | undefined => part.follows ?? part.needs;

/** A part and all that it brings along, up to the first that is there already. */
function* withNeeds(part: Part, isThere: (one: Part) => boolean): Generator<Part> {
  for (let at: Part | undefined = part; at && !isThere(at); at = before(at)) yield at;
}

function worthsOf(telling: Part[], setting: Setting): Map<Part, number> {
  return new Map(
    telling.map((part, index) => {
      const { passage, text, tokens } = part;
      const terms = termsOf(text);
      const sentence = { setting, passage, text, tokens, terms, index, count: telling.length };
      return [part, Math.exp(worthOf(sentence))];
    }),
  );
}

/** However much a sentence is worth, it comes after the user's own words. */
function rankOf(worth: number): number {
  const rank = SCALE.one - SCALE.step * Math.log(worth);
  return Math.max(rank, SCALE.first + (rank - SCALE.first) / 20);
}

/**
 * The short opening of a long reply often only greets the question ("This is an important point."),
 * so it gets room together with the next best statement, at the mean of their ranks.
 */
function joinNextBest(telling: Part[], best: number): void {
  const [next] = telling
    .filter(({ rank, text }) => rank > best && rank < Infinity && !/[?？]\s*$/.test(text))
    .sort((a, b) => a.rank - b.rank);
  if (!next) return;
  const mean = (best + next.rank) / 2;
  for (const one of telling) if (one.rank < mean || one === next) one.rank = mean;
}

/** A sentence ranks by its worth together with the sentences that it brings along. */
function rank(parts: Part[], setting: Setting, { isUnwanted, notBefore = 0 }: Choices): void {
  const telling = parts.filter((one) => !one.onlyLeads);
  const worths = worthsOf(telling, setting);
  const chains = new Map<Part | undefined, { tokens: number; titles: number; total: number }>();
  for (const part of parts) {
    const worth = worths.get(part);
    const { tokens = 0, titles = 0, total = 0 } = chains.get(before(part)) ?? {};
    const chain = {
      tokens: tokens + part.tokens,
      titles: titles + (worth ? 0 : part.tokens),
      total: total + part.tokens * (worth ?? 0),
    };
    chains.set(part, chain);
    if (!worth || isUnwanted?.(part.text)) continue;
    // A title tells something of what stands under it.
    const together = (chain.total + (chain.titles * worth) / 2) / chain.tokens;
    part.rank = Math.max(rankOf(Math.min(together, worth)), notBefore);
  }
  // Each sentence of one reply tells less than the one before, so the gist of another comes first.
  let taken = 0;
  for (const part of telling.toSorted((a, b) => a.rank - b.rank || 0)) {
    part.rank += SCALE.depth * Math.log1p(taken / 100);
    taken += part.tokens;
  }
  // A reply's opening answers the message above it, so no other part stands without it.
  const best = parts.reduce((least, one) => Math.min(least, one.rank), Infinity);
  let length = setting.remarksAfter === undefined ? 0 : Infinity;
  for (const part of telling) {
    if (length >= OPENING || part.passage.kind !== 'prose') break;
    length += part.text.length;
    part.rank = best;
  }
  const isReply = setting.remarksAfter === undefined;
  const tokens = parts.reduce((sum, one) => sum + one.tokens, 0);
  if (isReply && tokens > LONG_REPLY && length < 2 * OPENING) joinNextBest(telling, best);
  // A short reply reads better whole, and its last point is as often the one that counts.
  if (isReply && tokens <= SHORT_REPLY)
    for (const one of parts)
      if (one.rank < Infinity) one.rank = Math.min(one.rank, best + SHORT_DELAY);
  for (const part of parts.toReversed()) {
    const needed = before(part);
    if (needed) needed.rank = Math.min(needed.rank, part.rank);
  }
  parts.forEach((one, at) => {
    const next = parts[at + 1];
    // A line that leads in to nothing is kept once both its neighbours are.
    if (one.rank === Infinity && one.onlyLeads)
      one.rank = Math.max(parts[at - 1]?.rank ?? 0, next?.rank ?? Infinity);
    // "Do that only when:" is not left without its end, if that is short.
    const isEnded = next && next.rank < Infinity && next.tokens <= SHORT_END && !next.onlyLeads;
    if (isEnded && one.passage.kind === 'prose' && endsInColon(one.passage))
      next.rank = Math.min(next.rank, one.rank);
  });
}

function written(parts: Part[], chosen: Set<Part>): string {
  if (!chosen.size) return '';
  const kept = new Map<Passage, string>();
  let skipped: Part[] = [];
  for (const part of [...parts, undefined]) {
    if (part && !chosen.has(part)) {
      skipped.push(part);
      continue;
    }
    const isSmall =
      skipped.every((one) => one.rank < Infinity) &&
      skipped.reduce((sum, one) => sum + one.tokens, 0) < LEAST_GAP;
    for (const one of [...(isSmall ? skipped : []), ...(part ? [part] : [])])
      kept.set(one.passage, one.text);
    skipped = [];
  }
  const passages = parts.map(({ passage }) => passage);
  return joinedTightly(passages, kept);
}

export function excerptsOf(
  text: string,
  setting: Setting = { age: 0 },
  choices: Choices = {},
): Excerpts {
  const isRemark = setting.remarksAfter !== undefined;
  const parts = partsOf(text, isRemark && !setting.isOnlyAccount);
  rank(parts, setting, choices);
  const wanted = new Set(choices.leanedOn?.(parts.map(({ passage }) => passage)));
  for (const part of parts.filter(({ passage }) => wanted.has(passage)))
    for (let at: Part | undefined = part; at; at = at.needs) at.rank = LEANED_ON;
  const ranked = parts.filter((one) => one.rank < Infinity).sort((a, b) => a.rank - b.rank);
  return {
    parts: ranked,
    upTo(most) {
      const chosen = ranked.filter((one) => one.rank <= most);
      const length = chosen.reduce((sum, one) => sum + one.text.length, 0);
      const isPartial = isRemark || chosen.length < ranked.length;
      const isScrap =
        length < LEAST_TELLING[isRemark ? 'remark' : 'reply'] && isPartial && !wanted.size;
      return isScrap ? '' : written(parts, new Set(chosen));
    },
    within(tokens) {
      const chosen = new Set<Part>();
      let left = tokens;
      for (const part of ranked.filter((one) => !one.onlyLeads).slice(0, tokens)) {
        const chain = [...withNeeds(part, (one) => chosen.has(one))];
        const cost = chain.reduce((sum, one) => sum + one.tokens, 0);
        // Filling up with whatever is short enough would leave sentences from all over the reply.
        if (cost > left && left < tokens / 2) break;
        if (cost > left) continue;
        left -= cost;
        for (const one of chain) chosen.add(one);
      }
      if (chosen.size) return written(parts, chosen);
      const [first] = parts;
      return first?.passage.kind === 'code'
        ? startOf(first.passage, tokens).trimEnd()
        : clip(parts.map((one) => one.text).join(' '), tokens);
    },
  };
}
