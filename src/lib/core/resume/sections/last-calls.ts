import { endingOf } from '../../facts/ending';
import type { LinkedEvent } from '../../model/session';
import { clip } from '../../text/excerpt';
import { code } from '../../text/markdown';
import { isSpoken } from '../conversation';
import type { Item, Section } from '../fit';
import { factsAt, hasEnded, hasWorked, tellingLines } from '../runs';
import { ageOf, loadBodies, type Source } from '../source';
import { callName } from './trouble';

const MOST_CALLS = 4;
const BACKGROUND_MESSAGES = 3;
/** A longer output is a listing, of which two lines tell nothing. */
const SHORT_OUTPUT = 400;

/** Where a cut falls in the middle of the work: the calls that no reply has told of yet. */
export async function lastCallsSection(
  source: Source,
  reply: LinkedEvent | undefined,
): Promise<Section[]> {
  const { cut, load, words } = source;
  const state = endingOf(cut.history)?.state;
  const isRetaken = cut.prompt && !cut.history.includes(cut.prompt);
  if (state === 'answered' || state === 'asked' || isRetaken || cut.asking) return [];
  const calls = cut.calls
    .filter(({ call, delegated }) => !delegated && call.order > (reply?.order ?? -1))
    // Other sections tell of these, and of calls that failed or were refused.
    .filter((one) => /^(?:run|edit|read|search)$/.test(one.call.entry.meaning ?? ''))
    .filter((one) => (hasWorked(one) || !hasEnded(one)) && !factsAt(one).check)
    .slice(-MOST_CALLS);
  const prints = ({ call }: (typeof calls)[number]): boolean =>
    call.entry.meaning === 'run' || call.entry.meaning === 'search';
  const bodies = await loadBodies(
    load,
    calls.flatMap((one) => [one.call, prints(one) && hasEnded(one) ? one.result : undefined]),
  );
  const items = calls.map((one, index): Item => {
    const output = bodies.of(one.result, 'result')?.text.trim() ?? '';
    const shown = output.length <= SHORT_OUTPUT && tellingLines(output, 6).replaceAll('\n', ' ⏎ ');
    const name = callName(one, bodies, 36, source) + (hasEnded(one) ? '' : ` (${words.noResult})`);
    const rank = 14 + ageOf(index, calls) * 5;
    return [
      [rank, name],
      [rank + 2, shown ? `${name}: ${code(shown)}` : name],
    ];
  });
  return [{ title: words.lastCalls, layout: 'list', items }];
}

/** Recent commands that may still be running. The new agent gets no word when they end. */
export async function backgroundSection(source: Source): Promise<Section> {
  const { cut, load, words } = source;
  const since = cut.history.filter(isSpoken).at(-BACKGROUND_MESSAGES)?.order ?? -1;
  const calls = cut.calls
    .filter(
      ({ call, delegated }) => call.order > since && call.entry.meaning === 'run' && !delegated,
    )
    .filter((one) => one.result?.entry.background && !hasEnded(one))
    .slice(-2);
  const bodies = await loadBodies(
    load,
    calls.map(({ call }) => call),
  );
  const items = calls.map(({ call }, index): Item => [
    [14 + ageOf(index, calls) * 12, code(clip(bodies.subject(call), 60))],
  ]);
  return { title: words.background, layout: 'list', items };
}
