/** Which of the user's messages get room first, and in what lengths. */

import { isAssent } from '../facts/decisions/taken';
import type { Exchange } from './conversation';
import { isRule, isWish, mayOverrule, onlyAsks } from './cues';
import type { Step } from './source';

/** A message up to this many characters is never shortened. */
export const SHORT_MESSAGE = 450;
/** A message past this many characters is mostly a document, such as a review that the user passes on. */
export const DOCUMENT = 2000;
/** Messages from this rank on show no sign of a rule, a list or a pick. */
const ORDINARY = 23;
const HAS_LIST = /^\s*(?:[-*•]|\d{1,2}[.)]) .*\n+(?:.+\n+){0,3}\s*(?:[-*•]|\d{1,2}[.)]) /m;

/** Where an exchange stands. `age` counts the exchanges after it. */
export interface Position {
  age: number;
  isInTask: boolean;
  opensTask: boolean;
  /** It belongs to the task, and no reply has closed the work on that. */
  isOpen: boolean;
  opensSession: boolean;
  /** It cannot be read without a part of a reply before it. */
  leans: boolean;
}

/**
 * Rules come before all else that is old, because nothing in the repository shows them. `own` is the
 * message without what was pasted, and `ruled` is what the rules before it are about.
 */
export function rankOf(
  { prompt }: Exchange,
  own: string,
  at: Position,
  ruled: Set<string>,
): number {
  if (at.isInTask) return at.opensTask || !at.age ? 0 : 4 + Math.min(at.age, 30) * 0.2;
  if (at.opensSession) return 7;
  const late = Math.min(at.age, 100) / 100;
  if (own.length > DOCUMENT) return at.age <= 2 ? 12 : isRule(own) ? 18 + late * 4 : 24 + late * 24;
  if (at.age <= 2) return 8;
  if (isRule(own) || prompt.entry.corrects || prompt.entry.origin) return 11 + late * 4;
  if (mayOverrule(own, ruled)) return 11 + late * 4;
  // People break in on an agent to add what it must mind.
  if (prompt.entry.input === 'queued' && !onlyAsks(own)) return 15 + late * 4;
  if ((at.leans && !isAssent(own)) || HAS_LIST.test(own)) return 16 + late * 6;
  const worth = isWish(own) ? -6 : own.length < 30 ? 14 : onlyAsks(own) ? 12 : 0;
  return 24 + late * 24 + worth - Math.min(own.length / 100, 3);
}

/** The rank of the room that is set aside for the user's words, whatever they say. */
export const OWN_WORDS = 11;
/** That room's share of a brief, and the share that it and the task's messages have together. */
const OWN_SHARE = { most: 0.7, withTask: 0.85 };
/** The share that the task's message gets before any earlier one, and while its work is under way. */
const TASK_SHARE = { answered: 0.3, open: 0.5 };

export const taskRoom = ({ isOpen }: Position, budget: number): number =>
  budget * TASK_SHARE[isOpen ? 'open' : 'answered'];
/** No message is cut shorter than this to make room for another, in tokens. */
const LEAST_KEPT = 110;

export interface Claim {
  /** The tokens of the message without what was pasted. */
  tokens: number;
  /** The tokens of the line above it. */
  lead: number;
  rank: number;
  /** Its length, where messages are cut, relative to the others'. */
  weight: number;
}

/**
 * How many tokens of each message are sure of room. Most sessions' messages all fit whole, so no rule
 * depends on its wording. Otherwise the longest are cut to one length. Only where not even the short
 * ones fit do the ranks, and so the cue words, decide which get none.
 */
export function allowances(
  claims: Claim[],
  budget: number,
  taskTokens: number,
): Map<Claim, number> {
  const room = Math.min(budget * OWN_SHARE.most, budget * OWN_SHARE.withTask - taskTokens);
  const within = ({ tokens, weight }: Claim, level: number): number =>
    Math.min(tokens, level * weight);
  let left = room;
  const served = claims
    .toSorted((a, b) => a.rank - b.rank)
    .filter((claim) => (left -= within(claim, LEAST_KEPT) + claim.lead) >= 0);
  const fits = (level: number): boolean =>
    served.reduce((sum, claim) => sum + within(claim, level) + claim.lead, 0) <= room;
  let level = LEAST_KEPT;
  while (level < room && fits(level + 10)) level += 10;
  return new Map(served.map((claim) => [claim, within(claim, level)]));
}

/**
 * The opening request or a recent document often is the specification, and a rule or a list loses
 * most by a cut. Of a long request that lies far back, little but its rules still matters.
 */
export function weightOf(own: string, rank: number, at: Position): number {
  if (at.opensSession || (own.length > DOCUMENT && at.age <= 3)) return 3;
  if (own.length > DOCUMENT || (own.length > 2 * SHORT_MESSAGE && at.age > 12)) return 0.9;
  return rank < ORDINARY ? 2 : 1;
}

export function stepsFor(text: string, rank: number, at: Position, budget: number): Step[] {
  if (at.isInTask && !rank)
    return [
      [0, budget * 0.1],
      [at.age ? 3.5 : 2.5, budget * TASK_SHARE.answered],
      [OWN_WORDS - 0.5, taskRoom(at, budget)],
      [at.opensTask ? 28 : 30, budget * TASK_SHARE.open],
      [60, budget * 0.7],
    ];
  if (text.length <= SHORT_MESSAGE) return [[rank, SHORT_MESSAGE * 1.4]];
  if (text.length > DOCUMENT && !at.opensSession)
    return [
      [rank, budget * 0.04, true],
      [rank + 24, budget * 0.12],
      [rank + 55, budget * 0.4],
    ];
  return [
    [rank, Math.max(budget * 0.04, 60), true],
    [rank + 8, budget * 0.12, true],
    [Math.min(rank + 9, 26), budget * 0.2],
    [Math.min(rank + 13, 36), budget * 0.4],
    [at.opensSession ? 23 : rank + 40, budget * 0.6],
  ];
}
