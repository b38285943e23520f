import type { Hit } from '$lib/core/search/hit';
import type { Batch, Scope } from '$lib/services/search';
import type { SearchServices } from '$workers/search';
import SearchWorker from '$workers/search?worker&inline';
import { sessionClient } from './trees';
import { WorkerLink } from './worker-link';

/** The worker keeps conversations in memory, so it ends when nobody has searched for a while. */
const IDLE_MS = 120_000;

const link = new WorkerLink<SearchServices>(() => new SearchWorker());
const { search } = link.services;
let lastId = 0;
let users = 0;
let idle: ReturnType<typeof setTimeout> | undefined;

function useWorker(): () => void {
  users++;
  clearTimeout(idle);
  return () => {
    if (!--users) idle = setTimeout(() => link.stop(), IDLE_MS);
  };
}

/** A failure is left for the search itself to report. */
export function prepareSearch(): void {
  const release = useWorker();
  search.prepare().then(release, release);
}

type Asking = Scope & { signal?: AbortSignal };

/** Newest sessions first, conversations before tool traffic. Leaving the loop ends the search. */
export async function* searchBatches(
  query: string,
  { signal, ...scope }: Asking,
): AsyncGenerator<Batch> {
  const id = ++lastId;
  // The session worker has joined the session already, which takes longer than searching it.
  const { search } = scope.session ? (await sessionClient()).sessionWorker() : link.services;
  const release = useWorker();
  try {
    await search.start(id, query, scope);
    let coming = search.next(id);
    for (let batch = await coming; batch && !signal?.aborted; batch = await coming) {
      // Asked for first, so that the worker goes on while the page draws.
      coming = search.next(id);
      coming.catch(() => undefined);
      yield batch;
    }
  } finally {
    search.stop(id).then(release, release);
  }
}

export function locateHits(session: string, hits: Hit[]): Promise<Hit[]> {
  return search.locate(session, hits).finally(useWorker());
}

/** A session's hits in reading order, each with its node and number. */
export async function searchSession(
  query: string,
  scope: Asking & { session: string },
): Promise<Hit[]> {
  let hits: Hit[] = [];
  for await (const { found } of searchBatches(query, scope)) hits = found[0]?.hits ?? hits;
  return hits;
}

/**
 * For agents, so without private notes: up to `limit` hits, each with its session, node and number.
 * Across the library, each session gives its first few. Rejects with a readable Error if the query is faulty.
 */
export async function searchLibrary(
  query: string,
  { session, limit }: { session?: string; limit: number },
): Promise<(Hit & { session: string })[]> {
  if (session)
    return (await searchSession(query, { session, limit, forModel: true })).map((hit) => ({
      ...hit,
      session,
    }));
  const all: (Hit & { session: string })[] = [];
  for await (const { found } of searchBatches(query, { forModel: true })) {
    for (const { session, hits } of found) {
      if (all.length >= limit) return all;
      const located = await locateHits(session, hits.slice(0, limit - all.length));
      for (const hit of located) all.push({ ...hit, session });
    }
    if (all.length >= limit) break;
  }
  return all;
}
