/** For each kind of text, the order in which its passages get room. */

import { awaitsUser, forbids, forbidsShipping, isFinding, isRule, setsLimits } from './cues';
import { isFencedWords, isProse, type Passage } from './passages';

/** Lower goes in first. Up to `ESSENTIAL` it is in a text's shortest form, and `Infinity` never is. */
type Order = (passage: Passage, index: number, count: number) => number;

export const ESSENTIAL = 1;
export const PASTE = 6;
/** Code or output up to this many characters is part of what the person says. */
export const SHORT_PASTE = 280;

/** A message of more passages than this is mostly a document. */
const LONG_MESSAGE = 30;

/** Prohibitions without "not": "No new packages", "Wait for my review". */
const FORBIDS_WITHOUT_NOT = /^\W*No \w+ |\b[Ww]ait for (?:me|my)\b/;

const isLimit = ({ kind, under, opens }: Passage): boolean =>
  (kind === 'item' || (kind === 'prose' && Boolean(opens) && under?.kind === 'heading')) &&
  setsLimits(under?.text ?? '');

const ofMessage =
  (pasted: number): Order =>
  (passage, index, count) => {
    const { kind, text } = passage;
    if (isFencedWords(passage)) return 1;
    if (kind === 'pasted' || kind === 'code')
      return text.length <= SHORT_PASTE && !/\.png\b/.test(text) ? 4 : pasted;
    // Without its first sentence, nobody could tell what a message's rules are about.
    if (index === 0 && isProse(passage) && text.length < 300) return -2;
    // People say what they want below what they have pasted, such as a prepared prompt.
    if (passage.closes && count > LONG_MESSAGE) return -1.8;
    if (isProse(passage) && text.length < 600 && (isRule(text) || isLimit(passage)))
      // A long specification has more rules than room, and breaking a prohibition does most harm.
      return isLimit(passage) ? -1 : forbids(text) || FORBIDS_WITHOUT_NOT.test(text) ? -1.5 : 0;
    if (index === 0 || kind === 'item' || kind === 'heading') return 1;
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

/** Titles of the parts of a plan that are still ahead when all of its edits are made. */
const CLOSING =
  /verif|validation\W*(?:$|plan|steps)|acceptance|success criteria|test plan|testing|out of scope|검증/i;
const AGREED = /decisions?\b|constraints|requirements|결정/i;
/** What Claude Code adds under a plan. It speaks of the old session's own tools. */
const PLAN_FOOTER =
  /^If (?:you need specific details from before exiting|this plan can be broken down)/;
/** Where a plan's step stands once the files that it names have been edited. Its rules stay. */
export const FINISHED = 8;

export const ORDERS = {
  /** The user's words, without what they pasted. */
  message: ofMessage(Infinity),
  /** A message that is still to be acted on, so what was pasted into it matters too. */
  request: ofMessage(PASTE),
  plan(passage, index) {
    const { kind, text, under, title = '' } = passage;
    if (PLAN_FOOTER.test(text)) return Infinity;
    // The outline comes first, but a label such as "**Schema:**" only with what stands under it.
    if (kind === 'heading') return /^\*\*\D{1,30}$/.test(text) ? 7 : -0.5;
    if (index < 3) return 0;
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
    // A short block is most often the form that a result has to take.
    if (kind === 'code' || kind === 'table') return text.length <= SHORT_PASTE ? 2 : 6;
    if (isLimit(passage) || forbids(text) || awaitsUser(text)) return 0.5;
    if (/^\s*(?:\d+\.|- \[ \])/.test(text)) return 1;
    if (isRule(text) && text.length < 120) return 0.9;
    return isRule(text) ? 2 : opens ? 3 : 4;
  },
  /** What the body of a finished command forbids about shipping, or in capitals. */
  limits(passage) {
    const { text } = passage;
    const outlasts = forbidsShipping(text) || /\bNEVER\b/.test(text);
    return isProse(passage) && outlasts ? text.length / 1000 : Infinity;
  },
  summary: ofSummary(0),
  /** A summary after which so much happened that its pending work is no longer pending. */
  oldSummary: ofSummary(Infinity),
} satisfies Record<string, Order>;

export type Reading = keyof typeof ORDERS;
