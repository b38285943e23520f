import { setbacksIn, type Setback } from '../facts/setbacks';
import type { LinkedEvent } from '../model/session';
import type { Trouble } from '../model/tree';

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

/** Stretches of turns in which the user had to correct the agent again and again, as indexes. */
export function roughStretches(isCorrection: boolean[]): number[][] {
  const stretches: number[][] = [];
  isCorrection.forEach((corrects, index) => {
    if (!corrects) return;
    const open = stretches.at(-1);
    if (open && index - (open.at(-1) ?? 0) <= NEAR) open.push(index);
    else stretches.push([index]);
  });
  return stretches.filter((stretch) => stretch.length >= FEWEST_COMPLAINTS);
}
