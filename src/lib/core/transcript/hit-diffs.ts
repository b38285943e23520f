import type { LoadEvents, Session } from '../model/session';
import type { Hit } from '../search/hit';
import { diffsOf } from './diffs';

/** The rest is one click away, in the session. */
const MOST_LINES = 30;

/** Adds its diff to each hit on an edit. */
export async function withDiffs(
  hits: Hit[],
  { events }: Session,
  load: LoadEvents,
): Promise<Hit[]> {
  const diffed: Hit[] = [];
  for (const hit of hits) {
    const event = hit.paths && events.get(hit.event ?? '');
    const call = event && (event.call ?? event);
    // A result knows the changes better than its call, where it has them.
    const sides = call ? await load([call.result ?? [], call].flat()) : [];
    const changes =
      sides.map((side) => ('changes' in side ? side.changes : undefined)).find(Boolean) ?? [];
    const own = changes.filter(({ path }) => hit.paths?.includes(path));
    const lines = diffsOf(own).flatMap(({ text }) => (text ? text.split('\n') : []));
    const diff = {
      text: lines.slice(0, MOST_LINES).join('\n'),
      more: Math.max(0, lines.length - MOST_LINES),
    };
    diffed.push(lines.length ? { ...hit, diff } : hit);
  }
  return diffed;
}
