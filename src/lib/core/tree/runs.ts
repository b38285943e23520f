/** Keeps every list of the tree short enough to take in at a glance. */

/** No node of logged work has more children than this. */
export const MOST_CHILDREN = 15;
/** A turn or the root keeps three places free, for side branches and stray subagents. */
export const MOST_OWN_CHILDREN = 12;
const SHORTEST_RUN = 4;
/** Of two equally good cuts, the later one is taken. */
const WORTH_OF_LENGTH = 0.15;

/**
 * Splits a list into runs, each before the item where `strength` is highest. A cut is chosen from
 * the items before the last alone, so a list that grows keeps the runs that it has finished.
 */
export function splitRuns<Item>(items: Item[], strength: (item: Item) => number): Item[][] {
  const runs: Item[][] = [];
  let start = 0;
  while (items.length - start > MOST_OWN_CHILDREN) {
    let best = { length: SHORTEST_RUN, worth: -Infinity };
    for (let length = SHORTEST_RUN; length < MOST_OWN_CHILDREN; length++) {
      const worth = strength(items[start + length] as Item) + length * WORTH_OF_LENGTH;
      if (worth > best.worth) best = { length, worth };
    }
    runs.push(items.slice(start, (start += best.length)));
  }
  return [...runs, items.slice(start)];
}

/** Gathers items into groups, and those again, until at most `room` are left. */
export function gather<Item>(
  items: Item[],
  room: number,
  strength: (item: Item) => number,
  group: (members: Item[], level: number) => Item,
): Item[] {
  let top = items;
  for (let level = 1; top.length > room; level++)
    top = splitRuns(top, strength).map((members) => group(members, level));
  return top;
}
