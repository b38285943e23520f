/** Sorts items into groups that are connected by shared keys, keeping their order. */
export function groupByKeys<Item>(items: Item[], keysOf: (item: Item) => string[]): Item[][] {
  const sets = new DisjointSets(items.length);
  const holders = new Map<string, number>();
  items.forEach((item, index) => {
    for (const key of keysOf(item)) {
      sets.unite(index, holders.get(key) ?? index);
      holders.set(key, index);
    }
  });
  return [...groupBy(items, (_, index) => sets.find(index)).values()];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item, index: number) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let index = 0;
  for (const item of items) {
    const key = keyOf(item, index++);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export class DisjointSets {
  private readonly above: Int32Array;

  constructor(size: number) {
    this.above = new Int32Array(size).map((_, index) => index);
  }

  find(member: number): number {
    let top = member;
    for (let next = this.above[top] ?? top; next !== top; next = this.above[top] ?? top) {
      top = this.above[top] = this.above[next] ?? next;
    }
    return top;
  }

  /** False if the two were together already. */
  unite(member: number, other: number): boolean {
    const [top, otherTop] = [this.find(member), this.find(other)];
    this.above[top] = otherTop;
    return top !== otherTop;
  }
}
