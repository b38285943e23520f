/** Shortens a text by leaving whole sentences out, the least telling first. */

import { clip, GAP } from '../text/excerpt';
import { estimateTokens } from '../text/tokens';
import { isFinding, isLooseEnd, isRule, setsLimits } from './cues';
import { endsInColon, passagesOf, withoutPadding, type Passage } from './passages';

/** Lower goes in first. Up to `ESSENTIAL` it is in a text's shortest form, and `Infinity` never is. */
type Order = (passage: Passage, index: number, count: number) => number;

const ESSENTIAL = 1;
const PASTE = 6;
/** The most that one pasted block takes of its message's room. */
const PASTE_SHARE = 0.2;
/** Of a text longer than this, only the two ends are read. */
const MOST_READ = 40_000;
/** Code or output up to this many characters is part of what the person says. */
const SHORT_PASTE = 160;

/** A list of up to this many items comes along whole with a rule among them. */
const SHORT_LIST = 6;

/** A link to a file says its path twice. */
const FILE_LINK = /(?<!!)\[([^[\]\n]{1,200})\]\((?!https?:)[^()\s]{1,400}\)/g;
/** Orders to the client, thinking aloud, and the lessons that Claude Code's explanatory style sets between drawn lines. */
const ASIDE =
  /^::git-[\w-]+\{.*$|^<thinking>[^]{0,8000}?<\/thinking>|^`?★ Insight ─+`?\n[^]{0,3000}?\n`?─{20,}`?$/gm;
/** Openings of a reply that praise the question or announce the answer. */
const SMALL_TALK =
  /^\W*(?:(?:perfect|excellent|great|you['’]re (?:absolutely )?right|(?:\w+ )?(?:good|great|sharp|fair|nice) (?:questions?|catch|point|idea|call|findings))[.!]\s*$|(?:now I|I now) (?:have|understand|see)\b.{0,60}\s*$|(?:now )?let me \w.{0,100}\s*$|here(?:['’]s| is| are) (?:a |the |my )?(?:\w+ ){0,2}(?:summary|analysis|assessment|breakdown|picture)\b.{0,24}\s*$)/i;
/** A reply's opening is its sentences up to this many characters. */
const OPENING = 70;
/** A shortened reply with fewer characters than this, such as "Done. […]", tells nothing. */
const LEAST_TELLING = 30;

const isProse = ({ kind }: Passage): boolean => kind === 'prose' || kind === 'item';

const isLimit = ({ kind, under }: Passage): boolean =>
  kind === 'item' && setsLimits(under?.text ?? '');

const ofMessage =
  (pasted: number): Order =>
  (passage, index, count) => {
    const { kind, text } = passage;
    if (kind === 'pasted' || kind === 'code')
      return text.length <= SHORT_PASTE && !/\.png\b/.test(text) ? 4 : pasted;
    if (isProse(passage) && text.length < 600 && (isRule(text) || isLimit(passage))) return 0;
    // Without its titles, the parts of a long request would run into each other.
    if (kind === 'heading' && /^ *#/.test(text)) return 0;
    if (index === 0 || kind === 'item') return 1;
    return index === count - 1 ? 2 : kind === 'table' ? 5 : 3;
  };

const AIM = /request|intent|goal|objective|overview|constraint|prefer|instruction|목표|요청/i;
const PENDING =
  /pending|next step|current (?:work|state|status)|in progress|remaining|blocked|to-?do|남은/i;
const LEARNED = /decision|error|problem|learn|context|done|complete/i;

const ofSummary =
  (pending: number): Order =>
  (passage, index) => {
    const { kind, title = '', text } = passage;
    if (kind === 'code' || kind === 'heading' || /^This session is being continued/.test(text))
      return Infinity;
    if (PENDING.test(title)) return pending;
    if (AIM.test(title)) return isRule(text) ? 0 : kind === 'item' ? 1 : 0.5;
    if (!title) return index < 3 ? 1 : isRule(text) || isFinding(text) ? 2 : 4;
    return LEARNED.test(title) ? (kind === 'item' ? 2 : 3) : isRule(text) ? 3 : 5;
  };

/** Titles of a review's parts: what was found to be fine, and what was not. */
const ALL_WELL =
  /non-?issues?|no (?:issues|problems)|not (?:a |an )?(?:bug|issue|problem)|looks? good|false positives?/i;
const FAULT =
  /\b(?:bugs?|critical|blockers?|regressions?|(?:issues?|problems?) (?:found|fixed))\b/i;
/** Titles of the parts of a report that tell what is left. */
const OPEN_ENDS =
  /\b(?:notes?|caveats?|remain\w*|next steps?|not (?:done|fixed)|skipped|deferred|limitations?|follow-ups?|known|still|to know|recommend\w*|verdict)\b/i;
/** Titles of the parts of a plan that are still ahead when all of its edits are made. */
const CLOSING = /verif|validation|acceptance|success criteria|test plan|testing|out of scope|검증/i;
const AGREED = /decisions?\b|constraints|requirements|결정/i;
/** What Claude Code adds under a plan. It speaks of the old session's own tools. */
const PLAN_FOOTER =
  /^If (?:you need specific details from before exiting|this plan can be broken down)/;
/** Where a plan's step stands once the files that it names have been edited. Its rules stay. */
const FINISHED = 8;

/** `index` is 0 all through the opening. `offer` is the order of a closing question. */
const ofReply =
  (offer: number): Order =>
  (passage, index, count) => {
    const { kind, text, opens, under, title = '' } = passage;
    const asks = /[?？][\s*]*$/.test(text.slice(-6));
    if (ALL_WELL.test(title) && index > 0 && !asks) return 6;
    if (!isProse(passage)) return kind === 'table' ? 3 : kind === 'code' ? 6 : 7;
    if (asks && index >= count - 3) return offer;
    // A line that leads in to a list or to code comes along with that.
    if (endsInColon(passage) && text.length < OPENING) return 7;
    if (!index && kind === 'prose') return 0;
    if (isLooseEnd(text) || (FAULT.test(title) && opens)) return 1;
    if (index === count - 1 && kind === 'prose') return Math.max(offer, 1);
    // A report lists what git can show, and closes with what it cannot.
    if (
      opens &&
      under?.kind !== 'item' &&
      (OPEN_ENDS.test(title) || (kind === 'prose' && index > count * 0.7))
    )
      return 2;
    if (under?.kind === 'item') return isFinding(text) ? 3 : opens ? 4 : 5;
    return opens || isFinding(text) ? 3 : 5;
  };

const ORDERS = {
  /** The user's words, without what they pasted. */
  message: ofMessage(Infinity),
  /** A message that is still to be acted on, so what was pasted into it matters too. */
  request: ofMessage(PASTE),
  reply: ofReply(0),
  /** A reply that the user has answered since, so its closing offer is no longer open. */
  earlierReply: ofReply(3),
  plan(passage, index) {
    const { kind, text, under, title = '' } = passage;
    if (PLAN_FOOTER.test(text)) return Infinity;
    if (kind === 'heading' || index < 3) return 0;
    if (isLimit(passage)) return 0.5;
    if (AGREED.test(title) && isProse(passage)) return passage.opens ? 0.5 : 2;
    if (CLOSING.test(title)) return passage.opens ? 1 : 2;
    if (!isProse(passage)) return kind === 'table' ? 5 : 6;
    if (isRule(text)) return 2;
    return kind === 'item' ? (/^\S/.test(text) ? 3 : 4) : under?.kind === 'heading' ? 3 : 4;
  },
  /** A slash command's body. Its outline and its closing checklist show which steps are left. */
  instructions(passage, index) {
    const { kind, text, opens } = passage;
    if (/^<\/?\w+>\s*$/.test(text)) return Infinity;
    if (kind === 'heading' || index < 3) return 0;
    if (kind === 'code' || kind === 'table') return 6;
    if (isLimit(passage)) return 0.5;
    if (/^\s*(?:\d+\.|- \[ \])/.test(text)) return 1;
    return isRule(text) ? 2 : opens ? 3 : 4;
  },
  summary: ofSummary(0),
  /** A summary after which so much happened that its pending work is no longer pending. */
  oldSummary: ofSummary(Infinity),
} satisfies Record<string, Order>;

export type Reading = keyof typeof ORDERS;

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

/** A code span, which stays as it is, or a mark of bold. */
const BOLD = /(`[^`\n]+`)|(?<![\w/*])\*\*(?=[^\s/.*])|(?<=[^\s/*])\*\*(?![\w/*])/g;

/** Marks of Markdown that take room and tell an agent nothing. */
function undecorated({ kind, text }: Passage): string {
  if (kind === 'code') return text;
  const plain = text.replace(BOLD, '$1');
  if (kind === 'table')
    return plain
      .replace(/^[ |:-]+$/m, (rule) => rule.replace(/[ :-]+/g, '-'))
      .replace(/ {2,}/g, ' ');
  return kind === 'heading' ? asLeadIn(plain.replace(/^#+ /, '')) : plain;
}

function asLeadIn(title: string): string {
  const words = title.trimEnd();
  return /[.:?!]$|: /.test(words) ? title : `${words}:${title.slice(words.length)}`;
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

function withoutSmallTalk(passages: Passage[]): Passage[] {
  const kept: Passage[] = [];
  for (const [index, one] of passages.entries()) {
    const last = kept.at(-1);
    if (index > 3 || passages.length < 4 || !SMALL_TALK.test(one.text)) kept.push(one);
    // The sentence may have ended a paragraph.
    else if (last && !one.opens)
      last.text = last.text.trimEnd() + one.text.slice(one.text.trimEnd().length);
  }
  return kept;
}

/** The index of the sentence with which a reply has said its first real thing. */
function endOfOpening(passages: Passage[]): number {
  let [length, end] = [0, -1];
  for (const [index, one] of passages.slice(0, 8).entries()) {
    if (
      length >= OPENING ||
      (length && (one.kind !== 'prose' || endsInColon(one)) && length >= LEAST_TELLING)
    )
      break;
    if (one.kind === 'item' || one.kind === 'table') break;
    if (one.kind === 'prose') [length, end] = [length + one.text.length, index];
  }
  return end;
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
    : withoutSmallTalk(passagesOf(text.replace(FILE_LINK, '$1').replace(ASIDE, ''), false)).filter(
        (one) => judge?.(one) !== 'repeated',
      );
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
