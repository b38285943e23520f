/**
 * Estimates how much a sentence of the agent's tells the next agent for each token that it takes.
 * All of the agent's words compete for a brief's room by this one number.
 */

import { citesUser, isFinding, isLooseEnd, isSetback, recommends } from './cues';
import type { Passage } from './passages';

/** Where a reply stands in its session. */
export interface Setting {
  /** How many turns came after it. */
  age: number;
  /** For a remark between calls: how many more remarks its turn has. */
  remarksAfter?: number;
  /** Its turn has no closing reply. */
  isUnreported?: boolean;
  /** It tells what the agent then did, and no report does. */
  isOnlyAccount?: boolean;
  /** Its turn edited, committed or pushed. */
  hasActed?: boolean;
  /** The user's next message said yes to it. */
  isAgreed?: boolean;
  /** A commit followed it. */
  isShipped?: boolean;
  /** The terms of all that the user said and of the agent's later replies. */
  toldElsewhere?: Set<string>;
  /** The terms of the task in hand. */
  task?: Set<string>;
}

interface Sentence {
  setting: Setting;
  passage: Passage;
  text: string;
  terms: string[];
  tokens: number;
  /** Its place among the reply's sentences, from 0, and how many those are. */
  index: number;
  count: number;
}

/** The starts of words, so that "cached" matches "caches", and pairs of characters in Asian scripts. */
export const termsOf = (text: string): string[] => [
  ...new Set(
    text
      .toLowerCase()
      .match(/(?<![a-z\d])[a-z\d]{4,5}|[\p{sc=Han}\p{sc=Hangul}\p{sc=Katakana}]{2}/gu),
  ),
];

export const shareIn = (known: Set<string> | undefined, terms: string[]): number =>
  known ? terms.filter((term) => known.has(term)).length / (terms.length + 1) : 0;

const isRemark = ({ setting }: Sentence): boolean => setting.remarksAfter !== undefined;

const LIMITS = /\b(?:not?|never|only|without|must)\b|n['’]t|ない|ません|のみ|않|없|[不没只]/i;
const ALL_WELL = /non-?issues?|no (?:issues|problems)|looks? good/i;

/** A line of a list of what was changed, which the diff tells as well. */
const isInventory = ({ passage, text }: Sentence): boolean =>
  [passage.kind, passage.under?.kind].includes('item') && text.includes('`') && !isFinding(text);

/** Commands for the user to run, which are often the whole answer. */
const isCommand = ({ passage, text, tokens }: Sentence): boolean =>
  passage.kind === 'code' &&
  tokens < 250 &&
  /^\s*```(?:(?:ba|z)?sh|shell|console|powershell)\b/.test(text);

type Sign = [weight: number, strength: (sentence: Sentence) => number | boolean | undefined];

/**
 * What makes a sentence worth more or less, as logarithms. The weights are a Poisson regression of
 * model-labelled facts on these signs, rounded. The last ten are set by judgement, and some others
 * are adjusted by it. docs/resuming.md has the method.
 */
const SIGNS = Object.values<Sign>({
  age: [-0.7, ({ setting }) => Math.log1p(setting.age)],
  remarksAfter: [-0.6, ({ setting }) => Math.log1p(setting.remarksAfter ?? 0)],
  unreported: [0.4, ({ setting }) => setting.isUnreported],
  acted: [0.4, ({ setting }) => setting.hasActed],
  shipped: [-0.3, ({ setting }) => setting.isShipped],
  toldElsewhere: [-1.1, (one) => shareIn(one.setting.toldElsewhere, one.terms)],
  onTask: [0.5, (one) => shareIn(one.setting.task, one.terms)],
  longReply: [-0.25, ({ count }) => Math.log(count)],
  long: [-0.15, ({ tokens }) => Math.log(tokens / 20)],
  tiny: [-0.4, ({ terms }) => terms.length < 3],
  opening: [0.8, (one) => !isRemark(one) && one.index < 2],
  late: [0.6, (one) => !isRemark(one) && one.index / one.count],
  opens: [0.2, ({ passage }) => passage.opens],
  item: [-0.4, ({ passage }) => passage.kind === 'item'],
  detail: [-0.5, ({ passage }) => passage.under?.kind === 'item'],
  table: [-0.6, ({ passage }) => passage.kind === 'table'],
  code: [-1.6, ({ passage }) => passage.kind === 'code'],
  digits: [0.3, ({ text }) => /.{4}\d/.test(text)],
  limits: [0.25, ({ text }) => LIMITS.test(text)],
  asks: [1.2, ({ text, setting }) => !setting.age && /[?？]\s*$/.test(text)],
  report: [0.3, (one) => isRemark(one) && one.count > 4],
  looseEnd: [0.8, ({ text }) => isLooseEnd(text)],
  setback: [0.6, ({ text }) => isSetback(text)],
  oldAsk: [-0.4, ({ text, setting }) => setting.age > 0 && /[?？]\s*$/.test(text)],
  oldOpening: [0.2, (one) => !isRemark(one) && !one.index && Math.log1p(one.setting.age)],
  listing: [-0.6, ({ passage, tokens }) => passage.kind === 'code' && tokens > 60],
  command: [2, (one) => !one.setting.age && !isRemark(one) && isCommand(one)],
  agreed: [0.3, ({ setting }) => setting.isAgreed],
  advice: [0.7, ({ setting, text }) => setting.isAgreed && recommends(text)],
  inventory: [-0.7, (one) => one.setting.hasActed && isInventory(one)],
  onlyAccount: [0.6, ({ setting }) => setting.isOnlyAccount],
  citesUser: [2, ({ text }) => citesUser(text)],
  allWell: [-1.5, ({ passage }) => ALL_WELL.test(passage.title ?? '')],
});

/** The logarithm of a sentence's worth for each token. */
export const worthOf = (sentence: Sentence): number =>
  SIGNS.reduce((sum, [weight, of]) => sum + weight * Number(of(sentence) ?? 0), 0);
