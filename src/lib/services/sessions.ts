import { DERIVED_VERSION } from '$lib/core/model/derived';
import { keepRecent } from '$lib/core/model/recent';
import type { LoadEvents, Session } from '$lib/core/model/session';
import type { Thread } from '$lib/core/model/thread';
import { drawSession } from '$lib/core/tree/build';
import { loadThreads, type LoadedThread } from '$lib/core/chunks/load-threads';
import { eventLoader } from '$lib/core/chunks/load-events';
import { skeletonOf, type Skeleton } from '$lib/core/tree/skeleton';
import { storedChunks } from '$lib/storage/chunks';
import type { StoredSummary } from '$lib/storage/database';
import { findPreview } from '$lib/storage/pending';
import { findSession, readThreads } from '$lib/storage/sessions';
import { refreshSessions } from './refresh';

interface Cached {
  revision: string;
  skeleton: Promise<Skeleton | undefined>;
  session: Promise<Session | undefined>;
}

const MOST_CACHED = 4;

/** By session id, the one used last at the end. */
const cache = new Map<string, Cached>();

export const loadEvents: LoadEvents = eventLoader(storedChunks);

function load(
  threads: Promise<Thread[]>,
  revision: string,
  earlier?: Cached,
  row?: StoredSummary,
): Cached {
  const skeleton = Promise.all([threads, earlier?.skeleton.catch(() => undefined)]).then(
    async ([list, before]) =>
      skeletonOf(await loadThreads(list, storedChunks, before?.loaded), before),
  );
  // The import has summed the session up already, which takes a pass over all its events.
  const summary = row?.derived === DERIVED_VERSION ? row : undefined;
  const session = skeleton.then((found) => found && drawSession(found, summary));
  return { revision, skeleton, session };
}

/** The session that a thread belongs to, as it is stored now; else a running import's preview of it. */
export async function findLoadedSession(thread: string): Promise<Session | undefined> {
  let summary = await findSession(thread);
  if (summary && summary.derived !== DERIVED_VERSION) {
    // On a full disk the session still opens, drawn from the entries that it has.
    await refreshSessions([summary]).catch(() => {});
    summary = await findSession(thread);
  }
  const preview = summary ? undefined : await findPreview(thread);
  // The import may have ended between the two look-ups.
  if (!preview) summary ??= await findSession(thread);
  const id = summary?.id ?? thread;
  let cached = cache.get(id);
  cache.delete(id);
  const revision = summary?.revision ?? preview?.map(({ chunks }) => chunks.length).join();
  if (!revision) return undefined;
  if (cached?.revision !== revision) {
    cached = load(
      summary ? readThreads(summary.threads) : Promise.resolve(preview ?? []),
      revision,
      cached,
      summary,
    );
  }
  keepRecent(cache, id, cached, MOST_CACHED);
  cached.session.catch(() => cache.delete(id));
  return cached.session;
}

/** The revision that a session was loaded at, while it is the one in the cache. */
export async function revisionOf(session: Session): Promise<string | undefined> {
  const cached = cache.get(session.summary.id);
  return (await cached?.session) === session ? cached?.revision : undefined;
}

/** Threads with their entries. Those that a loaded session holds already are not read again. */
export async function loadThreadsOf(id: string, threads: Thread[]): Promise<LoadedThread[]> {
  const skeleton = await cache.get(id)?.skeleton.catch(() => undefined);
  return loadThreads(threads, storedChunks, skeleton?.loaded);
}

export async function getSession(thread: string): Promise<Session> {
  const session = await findLoadedSession(thread);
  if (!session) throw new Error('This session is no longer in the library.');
  return session;
}
