import { setbacksIn, type Setback } from '../facts/setbacks';
import type { LinkedEvent } from '../model/session';
import type { TreeNode, Trouble } from '../model/tree';
import { isComplaint } from '../text/request-words';

/** A setback that is worth a mark in the tree. A call that failed once or twice is only counted. */
export interface Troubled {
  mark: Trouble;
  setback: Setback;
}

const KINDS: Partial<Record<Setback['kind'], Trouble['kind']>> = {
  chase: 'struggle',
  reverted: 'reverted',
  correction: 'correction',
  'api-error': 'error',
  interrupt: 'interrupted',
  denied: 'refused',
};

/** The trouble of one turn or subagent. */
export function troubleIn(events: LinkedEvent[]): Troubled[] {
  const setbacks = setbacksIn(events);
  return setbacks.flatMap((setback, index) => {
    const kind = KINDS[setback.kind];
    const { meaning } = setback.event.entry;
    // Declining a plan is a decision, and a refusal that stops the agent is one interruption.
    const isToldElsewhere =
      kind === 'refused' &&
      (meaning === 'plan' || meaning === 'ask' || setbacks[index + 1]?.kind === 'interrupt');
    if (!kind || isToldElsewhere || setback.event.entry.private) return [];
    const count = kind === 'struggle' ? (setback.rounds ?? 1) : 1;
    return { mark: { kind, count }, setback };
  });
}

const FEWEST_COMPLAINTS = 3;
/** Complaints that lie at most this many turns apart belong together. */
const NEAR = 2;

/** Turns in which the user and the agent chased one fault. */
export interface Chase {
  /** The turn whose work the user first complained of. */
  origin: TreeNode;
  complaints: TreeNode[];
}

const complains = ({ trouble, label, input }: TreeNode): boolean =>
  !!trouble?.some(({ kind }) => kind === 'correction') || (input === 'typed' && isComplaint(label));

const CRASH =
  /\b(?:crash(?:e[sd])?|exploded|blew up|segfault|uncaught|unhandled|traceback|panic(?:ked|:)|errno:|(?:white|blank) (?:screen|page))/i;
/** An error as a program prints it: "TypeError: …", "ENOENT" or "error TS2353". */
const PRINTED_ERROR =
  /\b(?:[A-Z]\w*(?:Error|Exception):|E(?:NOENT|ACCES|CONNREFUSED|ADDRINUSE)\b|error TS\d)/;

export const tellsOfCrash = (words: string): boolean =>
  CRASH.test(words) || PRINTED_ERROR.test(words);

const FAULT =
  /\b(?:broke|bugg(?:ed|y)|(?:warnings?|errors?) in the (?:console|logs?|terminal|browser)|(?:get|got|getting|seeing|see) (?:this|these|the following) (?:errors?|warnings?)|nothing happens|stopped working|(?:is|are|looks?|now) broken|error (?:occurred|pops)|regress(?:ed|ion)|(?:there(?:['’]s| is)|found|got|getting) an? (?:\w+ )?(?:bug|error|issue|problem)|(?:tests?|build|ci|checks?|lint)\b.{0,30}(?<!\b(?:that|which|should|to) )\bfail(?:s|ed|ing)|(?:the|these|fix) (?:failing|failed|red) (?:\w+ )?(?:tests?|builds?|ci|checks?|jobs?|workflows?)|(?:ci|build|pipeline) (?:failures?|is red)|pops an error|i (?:undid|reverted)|no longer works?|(?:is|are|looks?) wrong)\b|エラー(?:が|に(?:な|出)|です|出)|動かな|(?:오류|에러)(?:가|는| ?(?:나|났|남|발생|뜨|떠))|报错/i;

/** Whether the user opens a turn by saying that something is broken. */
export const reportsFault = (turn: TreeNode): boolean =>
  (complains(turn) && !/still not sure/i.test(turn.label)) ||
  ((turn.input === 'typed' || turn.input === 'queued') &&
    (FAULT.test(turn.label) || tellsOfCrash(turn.label)));

const FEWEST_STOPS = 4;

/** Turns in a row in which the user stopped the agent at its work, and the turn that ended that. */
export interface Takeover {
  first: TreeNode;
  stops: TreeNode[];
  last: TreeNode;
}

export function takeoversAmong(turns: TreeNode[]): Takeover[] {
  const found: Takeover[] = [];
  let stops: TreeNode[] = [];
  for (const turn of turns) {
    if (turn.trouble?.some(({ kind }) => kind === 'interrupted')) {
      // A stop before any work is mostly a slip in typing.
      if (turn.calls) stops.push(turn);
      continue;
    }
    if (stops[0] && stops.length >= FEWEST_STOPS)
      found.push({ first: stops[0], stops, last: turn });
    stops = [];
  }
  return found;
}

/** Finds where the user had to say again and again that the work was wrong. */
export function chasesAmong(turns: TreeNode[]): Chase[] {
  const chases: Chase[] = [];
  let last = -Infinity;
  turns.forEach((turn, index) => {
    if (!complains(turn)) return;
    if (index - last > NEAR) chases.push({ origin: turns[index - 1] ?? turn, complaints: [] });
    chases.at(-1)?.complaints.push(turn);
    last = index;
  });
  return chases.filter(({ complaints }) => complaints.length >= FEWEST_COMPLAINTS);
}
