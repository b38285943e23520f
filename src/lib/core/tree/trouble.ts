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
    const count = kind === 'struggle' ? (setback.tries?.length ?? 1) : 1;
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
