import type { Thread } from '$lib/core/model/thread';
import type { Redacted } from '$lib/core/redact/redactor';
import { announce } from './changes';
import { deleteChunks } from './chunks';
import { compactSoon } from './compact';
import { CHUNK_PARTS, database, exclusively, write, type StoredSummary } from './database';
import { marksOfThread } from './marks';

/**
 * The rows of one request are unpacked in one task, which must be short on the page. Ids are digests,
 * so their first digit splits a library evenly.
 */
const PAGE_STARTS = ['', ...'123456789abcdef'];

export async function listSessions(): Promise<StoredSummary[]> {
  const { store } = (await database()).transaction('sessions');
  const pages = PAGE_STARTS.map((start, index) =>
    store.getAll(IDBKeyRange.bound(start, PAGE_STARTS[index + 1] ?? '\uffff', false, true)),
  );
  return (await Promise.all(pages)).flat();
}

export async function hasSessions(): Promise<boolean> {
  return (await (await database()).getAllKeys('sessions', null, 1)).length > 0;
}

/** The sessions that any of these threads belong to, each once. */
export async function findSessions(threads: string[]): Promise<StoredSummary[]> {
  const { store } = (await database()).transaction('sessions');
  const ids = await Promise.all(threads.map((id) => store.index('threads').getKey(id)));
  const rows = await Promise.all([...new Set(ids)].flatMap((id) => (id ? store.get(id) : [])));
  return rows.filter((row) => row !== undefined);
}

/** The session that a thread belongs to. */
export async function findSession(thread: string): Promise<StoredSummary | undefined> {
  return (await database()).getFromIndex('sessions', 'threads', thread);
}

/** The named threads that are stored, or all. */
export async function readThreads(ids?: string[]): Promise<Redacted<Thread>[]> {
  const { store } = (await database()).transaction('threads');
  if (!ids) return store.getAll();
  return (await Promise.all(ids.map((id) => store.get(id)))).filter(
    (thread) => thread !== undefined,
  );
}

/** Deletes sessions with their notes, and remembers them so that their folder does not bring them back. */
export async function deleteSessions(ids: string[]): Promise<void> {
  await exclusively(async () => {
    const sessions = await findSessions(ids);
    const threads = await readThreads(sessions.flatMap((session) => session.threads));
    await write(
      ['sessions', 'trees', 'threads', 'marks', 'deleted', ...CHUNK_PARTS],
      (transaction) =>
        Promise.all([
          ...sessions.flatMap(({ id }) => [
            transaction.objectStore('sessions').delete(id),
            transaction.objectStore('trees').delete(id),
          ]),
          ...threads.flatMap(({ id, aliases = [], chunks }) => [
            transaction.objectStore('threads').delete(id),
            transaction.objectStore('marks').delete(marksOfThread(id)),
            deleteChunks(transaction, chunks),
            ...[id, ...aliases].map((name) => transaction.objectStore('deleted').put(true, name)),
          ]),
        ]),
    );
    announce({ kind: 'sessions', ids: threads.map((thread) => thread.id) });
  });
  announce({ kind: 'marks' });
  compactSoon();
}

/** For each list of keys, the stored threads that have one of them and all that join those. */
export async function findRelatives(lists: string[][]): Promise<Redacted<Thread>[][]> {
  const index = (await database()).transaction('threads').store.index('joins');
  const follow = async (joins: string[]): Promise<Redacted<Thread>[]> => {
    const found = new Map<string, Redacted<Thread>>();
    const asked = new Set<string>();
    for (let keys = [...new Set(joins)]; keys.length;) {
      for (const key of keys) asked.add(key);
      const threads = (await Promise.all(keys.map((key) => index.getAll(key)))).flat();
      for (const thread of threads) found.set(thread.id, thread);
      keys = [...new Set(threads.flatMap((thread) => thread.joins))].filter(
        (key) => !asked.has(key),
      );
    }
    return [...found.values()];
  };
  return Promise.all(lists.map(follow));
}

export async function listSessionIds(): Promise<Set<string>> {
  return new Set(await (await database()).getAllKeys('sessions'));
}
