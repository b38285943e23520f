import { anyOfInAnyCase } from '../text/pattern';

/** Openings with which people tell an agent that it did wrong. A bare "no" may be an answer, so it is none. */
const CORRECTION = anyOfInAnyCase(
  /^(?:no|nope)[,.!]* +(?:no\b|not (?:that|like|what|there|this)|that'?s not|i (?:meant|said|asked|told)|you )/,
  /^(?:(?:no|wait|hmm|but|dude)[,.!]* +)?(?:that|this|it)(?:'?s| is) (?:(?:all|still|just|completely) )?(?:wrong|incorrect|not (?:what i|right|correct))/,
  /^(?:(?:no|wait|but)[,.!]* +)?(?:i (?:told you|said (?:to|not|no|don'?t)|didn'?t (?:ask|say|tell)|never (?:asked|said))|why (?:did|would) you (?:delete|remove|change|revert|commit|push|do that))/,
  /^(?:(?:no|wait|but)[,.!]* +)?you(?:'ve| have)? (?:just )?(?:broke|broken|fucked|screwed|ruined|destroyed|botched|forgot|missed|ignored|misunderstood|messed|were supposed|shouldn'?t have|didn'?t (?:fix|follow|run|read))\b/,
  /^(?:(?:no|please)[,.!]* +)?(?:undo|revert) (?:that|this|it|your|what you)\b|^wrong\b|^stop[,.!]* +(?:doing|that|you)\b/,
  /^(?:(?:it|that|this)(?:'?s| is)? )?still (?:(?:doesn'?t|does not|not) work|broken|fail(?:s|ing)\b|wrong|the same\b)/,
  /^(?:아니,? )?그게 아니|^틀렸|^違います|^違う[、。]|^そうじゃな|^不对|^不是这/,
);

const UNDOING =
  /(?<!\b(?:if|when|unless) )\bi(?:'ve| have| just)* (?:undid|undone|reverted|rolled back|discarded|thr[eo]wn? away) (?:all (?:of )?)?(?:your(?: last)? \w+|what you \w+|everything you \w+)/i;

const openingOf = (prompt: string): string => prompt.trimStart().slice(0, 200).replaceAll('’', "'");

/** The words with which a prompt says that the user threw the agent's work away. */
export const undoingIn = (prompt: string): string | undefined =>
  UNDOING.exec(openingOf(prompt))?.[0];

export const isCorrection = (prompt: string): boolean =>
  CORRECTION.test(openingOf(prompt)) || Boolean(undoingIn(prompt));

/** Openings that often begin a correction, and sometimes an answer or a new rule. */
const PUSHBACK = anyOfInAnyCase(
  /^(?:no|nope|nah)\b[,.!]* +(?!(?:need|problem|worries|thanks?)\b|(?:\S+ ){0,4}(?:fine|good|ok|okay)\b)\S/,
  /^(?:(?:wait|but|ok|okay|please)[,.!]* +)?(?:don'?t|do not|never|stop \w+ing)\b(?! (?:mind|worry)\b)/,
  /^(?:(?:wait|but)[,.!]* +)?(?:you(?: still)? (?:did ?n[o']?t|have ?n[o']?t|should ?n[o']?t|keep)|why (?:did|are|would|have)(?:n'?t)? (?:you|u))\b/,
  /(?<!\bam )\bi (?:meant|told you|already said|asked you|don'?t want|do not want|didn'?t (?:ask|want|mean))\b/,
);

/**
 * The wider net for a search, where a person reads each hit. The tree marks only what `isCorrection`
 * is sure of.
 */
export const mayBeCorrection = (prompt: string): boolean =>
  isCorrection(prompt) || PUSHBACK.test(openingOf(prompt));

const AGREES = /^(?:yes|ok|approved)\b|^[^,.]{0,20}\b(?:looks|sounds) (?:good|great|fine)|^lgtm/i;

/** Users also refuse a call only to add a remark, as in "yes, but…". */
export const objectsIn = (feedback: string): boolean =>
  feedback.trim() !== '' && !AGREES.test(feedback.trim().slice(0, 80));
