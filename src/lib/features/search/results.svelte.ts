import type { Hit } from '$lib/core/search/hit';
import { isAboutCalls, isEmpty, parseQuery } from '$lib/core/search/query';
import { describeError } from '$lib/platform/errors';
import { searchBatches, searchSession } from '$lib/platform/search-client';
import type { Batch, SessionHits } from '$lib/services/search';

export type ResultRow = { key: string; level: number; session: string } & (
  { kind: 'session' | 'more'; count: number } | { kind: 'hit'; hit: Hit }
);

interface Group extends SessionHits {
  rows: ResultRow[];
  /** All its hits were asked for, so the scan adds none. */
  isWhole?: boolean;
}

function withRows(group: Omit<Group, 'rows'>): Group {
  const { session, hits, count } = group;
  const rest = count - hits.length;
  const rows: ResultRow[] = hits.map((hit, index) => {
    return { kind: 'hit', key: `${session} ${index}`, level: 2, session, hit };
  });
  rows.unshift({ kind: 'session', key: session, level: 1, session, count });
  if (rest) rows.push({ kind: 'more', key: `${session} more`, level: 2, session, count: rest });
  return { ...group, rows };
}

/** The search of all sessions. It outlives its page, so Back returns to the same hit. */
class Results {
  state: Batch['state'] | 'idle' | 'stopped' = $state('idle');
  problem = $state('');
  left: number | undefined = $state();
  active: string | undefined = $state();
  groups: Group[] = $state.raw([]);
  /** What `groups` answers. */
  query = '';
  terms: string[] = [];
  /** Anything that tells the library as it was searched from a later one. */
  basis: unknown;
  #running = new AbortController();

  get isRunning(): boolean {
    return this.state === 'talk' || this.state === 'work';
  }

  async run(text: string, basis: unknown): Promise<void> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    if (text !== this.query) this.active = undefined;
    Object.assign(this, { query: text, basis, problem: '', left: undefined, groups: [] });
    try {
      const query = parseQuery(text);
      this.terms = query.terms;
      this.state = isEmpty(query) ? 'idle' : isAboutCalls(query) ? 'work' : 'talk';
      if (!this.isRunning) return;
      for await (const { found, state, left } of searchBatches(text, { signal })) {
        if (found.length) this.#add(found);
        this.state = state;
        this.left = left;
      }
    } catch (error) {
      if (signal.aborted) return;
      this.problem = describeError(error);
      this.state = 'idle';
    }
  }

  stop(): void {
    this.#running.abort();
    if (this.isRunning) this.state = 'stopped';
  }

  async showAll(session: string): Promise<void> {
    const running = this.#running;
    const hits = await searchSession(this.query, { session });
    if (running !== this.#running) return;
    const whole = withRows({ session, hits, count: hits.length, isWhole: true });
    this.groups = this.groups.map((group) => (group.session === session ? whole : group));
  }

  #add(found: SessionHits[]): void {
    const groups = new Map(this.groups.map((group) => [group.session, group]));
    for (const { session, hits, count } of found) {
      const { isWhole, ...before } = groups.get(session) ?? { hits: [], count: 0, isWhole: false };
      if (isWhole) continue;
      const all = { session, hits: [...before.hits, ...hits], count: before.count + count };
      groups.set(session, withRows(all));
    }
    this.groups = [...groups.values()];
  }
}

export const results = new Results();
