import { groupBy } from '$lib/core/model/groups';
import type { Mark } from '$lib/core/model/mark';
import type { Redacted } from '$lib/core/redact/redactor';
import { announce } from './changes';
import { database, write } from './database';

/**
 * The keys of all marks of a thread. IndexedDB sorts an array after every string, so `[]` ends the
 * range.
 */
export const marksOfThread = (thread: string): IDBKeyRange =>
  IDBKeyRange.bound([thread], [thread, []]);

/** For more threads than this, one request for all marks is quicker than one for each thread. */
const MOST_LOOKED_UP = 50;

export async function listMarks(threads?: string[]): Promise<Redacted<Mark>[]> {
  const { store } = (await database()).transaction('marks');
  if (!threads) return store.getAll();
  if (threads.length > MOST_LOOKED_UP) {
    const byThread = groupBy(await store.getAll(), ({ thread }) => thread);
    return threads.flatMap((thread) => byThread.get(thread) ?? []);
  }
  return (await Promise.all(threads.map((thread) => store.getAll(marksOfThread(thread))))).flat();
}

export async function saveMarks(marks: Redacted<Mark>[], removed: Mark[] = []): Promise<void> {
  await write(['marks'], (transaction) => {
    const store = transaction.objectStore('marks');
    return Promise.all([
      ...removed.map(({ thread, node }) => store.delete([thread, node])),
      ...marks.map((mark) => store.put(mark)),
    ]);
  });
  announce({ kind: 'marks', ids: [...new Set([...marks, ...removed].map((mark) => mark.thread))] });
}
