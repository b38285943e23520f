import { DERIVED_VERSION, staleChunks } from '$lib/core/model/derived';
import { deriveEntries, withFreshEntries } from '$lib/core/chunks/derived';
import { loadThreads } from '$lib/core/chunks/load-threads';
import type { Revision } from '$lib/core/chunks/store';
import type { SessionSummary } from '$lib/core/model/summary';
import { throttled } from '$lib/core/model/throttle';
import type { Redacted } from '$lib/core/redact/redactor';
import { skeletonOf } from '$lib/core/tree/skeleton';
import { summarize } from '$lib/core/tree/summary';
import { storedChunks } from '$lib/storage/chunks';
import { LibraryWriter } from '$lib/storage/import-store';
import { findSession, listSessions, readThreads } from '$lib/storage/sessions';
import type { OnShare } from './families';

/** Sessions that share a transaction. Few enough that an import or a click never waits long. */
const SESSIONS_AT_ONCE = 16;

async function revised(
  id: string,
  done: Set<string>,
): Promise<Pick<Revision, 'threads' | 'summaries'>> {
  const row = await findSession(id);
  if (!row || row.derived === DERIVED_VERSION) return { threads: [], summaries: [] };
  const threads = await withFreshEntries(await readThreads(row.threads), storedChunks, done);
  const skeleton = skeletonOf(await loadThreads(threads, storedChunks));
  // A row is made from stored text alone, so it needs no redactor.
  const summary = skeleton
    ? (summarize(skeleton.joined, skeleton.turns) as Redacted<SessionSummary>)
    : row;
  return { threads, summaries: [summary] };
}

/** Makes the entries and library rows of sessions again from their stored events. */
export async function refreshSessions(
  rows: SessionSummary[],
  onChunks?: (count: number) => void,
): Promise<void> {
  const keys = staleChunks(await readThreads(rows.flatMap((row) => row.threads)));
  // Most of the work needs no lock. If a session changes meanwhile, it is done again under the lock.
  const done = await deriveEntries(keys, storedChunks, onChunks).then(
    () => new Set(keys),
    () => new Set<string>(),
  );
  await new LibraryWriter().commit(async () => {
    const parts = await Promise.all(rows.map(({ id }) => revised(id, done)));
    return {
      threads: parts.flatMap((part) => part.threads),
      summaries: parts.flatMap((part) => part.summaries),
      retired: [],
    };
  });
}

export const refresh = {
  /** Brings every session up to `DERIVED_VERSION`, the newest first. Tabs take turns. */
  async library(onShare: OnShare): Promise<void> {
    await navigator.locks.request('coppice-refresh', async () => {
      const rows = (await listSessions())
        .filter((row) => row.derived !== DERIVED_VERSION)
        .sort((a, b) => (b.end ?? 0) - (a.end ?? 0));
      const report = throttled(onShare);
      // Progress counts chunks too, since one session can be most of a library.
      const total = rows.length + staleChunks(await readThreads()).length;
      let done = 0;
      const advance = (count: number): void => report(Math.min(1, (done += count) / total));
      let failure: unknown;
      for (let start = 0; start < rows.length; start += SESSIONS_AT_ONCE) {
        const batch = rows.slice(start, start + SESSIONS_AT_ONCE);
        // One damaged session must not keep the rest of the library as it was.
        await refreshSessions(batch, advance).catch((error: unknown) => (failure = error));
        advance(batch.length);
      }
      if (failure) throw failure;
    });
  },
};
