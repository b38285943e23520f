import { groupByKeys } from '$lib/core/model/groups';
import { throttled } from '$lib/core/model/throttle';
import type { Family } from '$lib/core/privacy/sweeper';
import { LibraryWriter } from '$lib/storage/import-store';
import { listMarks } from '$lib/storage/marks';
import { readThreads } from '$lib/storage/sessions';

/** A progress callback: it is called with the part of the library that is done, from 0 to 1. */
export type OnShare = (share: number) => void;

/**
 * Goes through the library one family at a time: the threads of a session, with their marks. The
 * library may change meanwhile, so each step is a function that reads the family afresh. Call it
 * under the library's lock. A family that was deleted comes back empty.
 */
export async function* eachFamily(onShare: OnShare): AsyncGenerator<() => Promise<Family>> {
  const report = throttled(onShare);
  const all = await readThreads();
  const total = all.reduce((sum, { chunks }) => sum + chunks.length + 1, 0);
  const visited = new Set<string>();
  let done = 0;
  for (const listed of groupByKeys(all, (thread) => thread.joins)) {
    yield async () => {
      const ids = listed.map(({ id }) => id).filter((id) => !visited.has(id));
      const threads = await new LibraryWriter().relatives(ids);
      for (const { id } of threads) visited.add(id);
      return { threads, marks: await listMarks(threads.map(({ id }) => id)) };
    };
    for (const { chunks } of listed) done += chunks.length + 1;
    report(done / total);
  }
}
