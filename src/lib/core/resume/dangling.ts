/** Takes out of a shortened text the titles and lead-ins that have lost what they led to. */

import { endsInColon, isProse, type Passage } from './passages';

/** A heading that changes the meaning of what stands under it, as "Option B" or "Not done" does. */
const QUALIFIES =
  /\b(?:option|approach|alternative|not|no|if|before|old|skip|reject|propos|plan|next|remain|pending|[a-d1-9]\b)|n['’]t/i;

const STEP = /^\W*(?:step|phase|task|part|stage|gate) \d/i;

/** "2. `src/cart.ts` (new)" does not say what is to be done there. */
const ONLY_A_FILE = /^\W*\d+\W*`[^`]+`[\s*:]*(?:\(\w+\)\W*)?$/;

/** The titles that tell a step by themselves, unlike "Context" or "Files to change". */
function stepTitles(passages: Passage[]): Set<Passage> {
  const titles = passages.filter(({ kind }) => kind === 'heading');
  // Beside "Step 2", a bare number is a detail of a step.
  const numbered = titles.some(({ text }) => STEP.test(text)) ? STEP : /^\W*(?:\d|[A-H]\. )/;
  return new Set(
    titles.filter(
      ({ text }, at) =>
        !at || (numbered.test(text) && !ONLY_A_FILE.test(text)) || text.split(' ').length > 6,
    ),
  );
}

/** A line that leads in to a table or to code may be a statement too: "Both stacks boot on their own ports:". */
export const statesSomething = ({ kind, text }: Passage): boolean =>
  kind === 'prose' && text.length > 45 && !/\b(?:here|let me|following|like|this is)\b/i.test(text);

/** In the user's text, a title or a short label such as "Tests:" goes when nothing under it stays. */
export function dropEmptyLabels(passages: Passage[], kept: Map<Passage, string>): void {
  const held = new Set([...kept.keys()].map(({ under }) => under));
  passages.forEach((one, at) => {
    const next = passages[at + 1];
    const isLabel = one.kind === 'heading' || (endsInColon(one) && one.text.length < 40);
    // "I get this:" still tells that something was pasted.
    const isEmpty = next && (isProse(next) || one.kind === 'heading') && !kept.has(next);
    if (at && isLabel && isEmpty && !held.has(one)) kept.delete(one);
  });
}

/**
 * A heading, or a line that ends in a colon, says nothing without something under it. Only in an
 * `outline` do the titles of steps stay by themselves.
 */
export function dropDangling(
  passages: Passage[],
  kept: Map<Passage, string>,
  isOutline: boolean,
): void {
  const held = new Set<Passage | undefined>();
  // After another heading, a sentence without its own would seem to stand under that one.
  const first = passages.find((one) => one.kind === 'heading' && kept.has(one));
  const steps = isOutline ? stepTitles(passages) : undefined;
  const opening = passages.find(isProse);
  const closing = passages.findLast(({ opens }) => opens);
  let next: Passage | undefined;
  for (const passage of passages.toReversed()) {
    const { kind, under } = passage;
    const leadsIn =
      kind === 'heading'
        ? !steps?.has(passage)
        : endsInColon(passage) && !(passage === opening && statesSomething(passage));
    const isAlone = next && !kept.has(next) && !held.has(passage);
    if (leadsIn && isAlone && kept.size > 1) kept.delete(passage);
    // A sentence from further down stands without its heading, unless that qualifies it.
    const isFree =
      !isOutline &&
      kind === 'prose' &&
      under?.kind === 'heading' &&
      (under === first || passage === closing) &&
      !QUALIFIES.test(under.text);
    if (kept.has(passage) && !isFree) held.add(under);
    next = passage;
  }
}
