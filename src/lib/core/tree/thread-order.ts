import type { LoadedThread } from '../chunks/load-threads';
import type { Entry } from '../model/entry';
import type { Thread } from '../model/thread';

export const namesOf = (thread: Thread): string[] => [thread.id, ...(thread.aliases ?? [])];

const entriesOf = ({ chunks }: LoadedThread): Entry[] => chunks.flatMap((chunk) => chunk.entries);

/**
 * Puts originals before their copies, by content alone, so that the order of arrival does not
 * matter. Between copies that name no parent, the one that went its own way first is the original.
 */
export function orderThreads(loaded: LoadedThread[]): LoadedThread[] {
  if (loaded.length < 2) return loaded;
  const byId = loaded.toSorted((a, b) => (a.thread.id < b.thread.id ? -1 : 1));
  const byName = new Map(
    byId.flatMap(({ thread }) => namesOf(thread).map((name) => [name, thread])),
  );
  const copies = new Map<string, number>();
  for (const entry of loaded.flatMap(entriesOf))
    copies.set(entry.id, (copies.get(entry.id) ?? 0) + 1);

  const rankOf = (item: LoadedThread): number[] => {
    const { thread } = item;
    const entries = entriesOf(item);
    const ancestors = new Set<Thread>();
    let above = thread.parent && byName.get(thread.parent.thread);
    for (
      ;
      above && above !== thread && !ancestors.has(above);
      above = above.parent && byName.get(above.parent.thread)
    ) {
      ancestors.add(above);
    }
    const own =
      entries.find((entry) => entry.kind !== 'link' && copies.get(entry.id) === 1) ??
      entries.at(-1);
    return [
      ['subagent', 'companion'].indexOf(thread.parent?.relation ?? ''),
      Number(entries.some((entry) => entry.origin)),
      thread.parent?.relation === 'subagent'
        ? ancestors.size
        : Number(thread.parent !== undefined) + ancestors.size,
      thread.details.started ?? entries.find((entry) => entry.time)?.time ?? 0,
      own?.time ?? 0,
      entries.length,
    ];
  };
  return byId
    .map((item) => ({ item, rank: rankOf(item) }))
    .sort((a, b) => a.rank.map((value, index) => value - (b.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ item }) => item);
}
