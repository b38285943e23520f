/** Names for phases and chapters, in the best words that the log has. */

import type { TreeNode } from '../model/tree';
import { andMore, asName, isChore } from './labels';

export type Candidates = (string | false | undefined)[];

/** Hands out each name once, so that two phases or chapters can always be told apart. */
export class Names {
  private readonly taken = new Set<string>();

  /** The first candidate that is free. Failing that, the best one with the range that it covers. */
  take(candidates: Candidates, range: string): string {
    const names = candidates.filter((name): name is string => !!name);
    const free = names.find((name) => !this.taken.has(name.toLowerCase()));
    let name = free ?? `${names[0] ?? 'Work'} (${range})`;
    for (let count = 2; this.taken.has(name.toLowerCase()); count++)
      name = `${names[0] ?? 'Work'} (${range}, part ${count})`;
    this.taken.add(name.toLowerCase());
    return name;
  }
}

export const pullRequestName = ({ pullRequests = [] }: TreeNode): string | undefined => {
  const title = pullRequests.find((one) => one.title)?.title;
  return title && asName(title) + andMore(pullRequests.length);
};

export const commitNames = ({ commits = [] }: TreeNode): string[] =>
  commits.flatMap(({ subject }) => (subject && !isChore(subject) ? asName(subject) : []));

/** How much happened in a node, for choosing the one that stands for several. */
export const weightOf = ({
  calls,
  added = 0,
  removed = 0,
  commits,
  pullRequests,
}: TreeNode): number =>
  Math.log2(1 + calls) +
  Math.log2(1 + added + removed) +
  (commits ? 4 : 0) +
  (pullRequests ? 6 : 0);

/** The heaviest of some items, in their own order. */
export function heaviest<Item>(
  items: Item[],
  count: number,
  weigh: (item: Item) => number,
): Item[] {
  const ranked = items.map((item, index) => ({ item, index, weight: weigh(item) }));
  return ranked
    .sort((a, b) => b.weight - a.weight)
    .slice(0, count)
    .sort((a, b) => a.index - b.index)
    .map(({ item }) => item);
}

/** A group of phases or chapters goes by its main member. */
export function groupName(members: TreeNode[]): string {
  const [main] = heaviest(members, 1, weightOf);
  return (main?.label ?? '').replace(/ and \d+ more$/, '') + andMore(members.length);
}

/** A group's outcome line names the members that its own name does not. */
export function otherMembers({ label: own }: TreeNode, members: TreeNode[]): string | undefined {
  const names = members.flatMap(({ label }) => (own.startsWith(label) ? [] : label));
  return names.length ? `Also: ${names.join('; ')}` : undefined;
}
