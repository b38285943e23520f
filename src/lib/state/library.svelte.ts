import { findHomes, homeAlone, type Home } from '$lib/core/library/projects';
import { groupBy } from '$lib/core/model/groups';
import type { Mark } from '$lib/core/model/mark';
import type { SessionSummary } from '$lib/core/model/summary';
import { ROOT_ID } from '$lib/core/model/tree';
import { listMarks } from '$lib/storage/marks';
import { deleteSessions, listSessions } from '$lib/storage/sessions';
import { coalesced } from './serial';

const LONGEST_PAUSE_MS = 2000;

/** `title` is the user's own where they gave one. */
export interface LibraryEntry extends SessionSummary {
  /** The session or any of its nodes has a star. */
  starred: boolean;
}

/** Every stored session and mark, kept in step with storage. */
export class Library {
  #summaries: SessionSummary[] = $state.raw([]);
  marks: Mark[] = $state.raw([]);

  readonly #marksByThread = $derived(groupBy(this.marks, (mark) => mark.thread));

  /** Newest first. */
  readonly sessions: LibraryEntry[] = $derived(
    this.#summaries
      .map((summary) => {
        const marks = this.marksOf(summary);
        const own = marks.find((mark) => mark.node === ROOT_ID && mark.label);
        const starred = marks.some((mark) => mark.star);
        return { ...summary, title: own?.label ?? summary.title, starred };
      })
      .sort((a, b) => (b.end ?? 0) - (a.end ?? 0)),
  );

  readonly #byThread = $derived(
    new Map(this.sessions.flatMap((entry) => entry.threads.map((id) => [id, entry] as const))),
  );

  readonly #homes = $derived(
    new Map(Array.from(findHomes(this.#summaries), ([{ id }, home]) => [id, home])),
  );

  readonly loadSessions = coalesced(async () => {
    this.#summaries = await listSessions();
  });

  /** For the stream of changes of an import. Loading the list costs more as it grows, so it waits longer. */
  readonly loadSessionsAtLeisure = coalesced(async () => {
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(this.#summaries.length * 2, LONGEST_PAUSE_MS)),
    );
    await this.loadSessions();
  });

  readonly loadMarks = coalesced(async () => {
    this.marks = await listMarks();
  });

  /** By the id of any of its threads. */
  find(id: string): LibraryEntry | undefined {
    return this.#byThread.get(id);
  }

  /** A session's project and worktree. One that is still being imported stands alone. */
  homeOf(session: SessionSummary): Home {
    return this.#homes.get(session.id) ?? homeAlone(session);
  }

  marksOf({ threads }: Pick<SessionSummary, 'threads'>): Mark[] {
    return threads.flatMap((thread) => this.#marksByThread.get(thread) ?? []);
  }

  /** Does not ask: `app.deleteSessions` does. */
  async delete(ids: string[]): Promise<void> {
    await deleteSessions(ids);
    await this.loadSessions();
  }
}
