import type { LogEvent } from '../model/events';
import { groupBy } from '../model/groups';
import { isPersonal } from './kinds';
import { placeOf, sightingsIn, type Sighting } from './places';

/** One place where a value was removed. */
export interface Removal extends Sighting {
  place: string;
  event?: string;
  node?: string;
}

export interface RemovedCount {
  secrets: number;
  /** Personal data and the user's own words. */
  others: number;
}

export interface RemovedKind {
  kind: string;
  values: number;
  places: number;
  /** The first of its places. */
  removals: Removal[];
}

/** A masked account name is in almost every event. */
const MOST_LISTED = 1000;

export const removalsIn = (event: LogEvent): Removal[] =>
  sightingsIn(event).map((found) => ({ ...found, place: placeOf(event), event: event.id }));

/** Secrets come first. */
export function byKind(removals: Removal[]): RemovedKind[] {
  const rank = (kind: string): number => Number(isPersonal(kind));
  return [...groupBy(removals, ({ kind }) => kind)]
    .sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b, 'en'))
    .map(([kind, all]) => ({
      kind,
      values: new Set(all.map(({ number }) => number)).size,
      places: all.length,
      removals: all.slice(0, MOST_LISTED),
    }));
}

export function countRemoved(kinds: RemovedKind[]): RemovedCount {
  const count = { secrets: 0, others: 0 };
  for (const { kind, values } of kinds) count[isPersonal(kind) ? 'others' : 'secrets'] += values;
  return count;
}
