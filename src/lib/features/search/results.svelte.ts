import type { Hit } from '$lib/core/search/hit';
import { isAboutCalls, isEmpty, parseQuery } from '$lib/core/search/query';
import { describeError } from '$lib/platform/errors';
import { locateHits, searchBatches, searchSession } from '$lib/platform/search-client';
import type { Batch, SessionHits } from '$lib/services/search';

export type ResultRow = { key: string; level: number; session: string } & (
  { kind: 'session' | 'more'; count: number } | { kind: 'hit'; hit: Hit }
);

interface Group extends SessionHits {
  rows: ResultRow[];
  /** All its hits were asked for, so the scan adds none. */
  isWhole?: boolean;
}

const makersFirst = (hits: Hit[]): Hit[] => hits.toSorted((a, b) => +!!b.isMaker - +!!a.isMaker);

function withRows(group: Omit<Group, 'rows'>): Group {
  const { session, count } = group;
  const hits = makersFirst(group.hits);
  const rest = count - hits.length;
  const rows: ResultRow[] = hits.map((hit, index) => {
    return { kind: 'hit', key: `${session} ${index}`, level: 2, session, hit };
  });
  rows.unshift({ kind: 'session', key: session, level: 1, session, count });
  if (rest) rows.push({ kind: 'more', key: `${session} more`, level: 2, session, count: rest });
  return { ...group, hits, rows };
}

/** Groups with more hits added. A session that made what was pasted comes first. */
function added(before: Group[], found: SessionHits[]): Group[] {
  const groups = new Map(before.map((group) => [group.session, group]));
  for (const { session, hits, count } of found) {
    const known = groups.get(session) ?? { hits: [], count: 0, isWhole: false };
    if (known.isWhole) continue;
    const all = { session, hits: [...known.hits, ...hits], count: known.count + count };
    groups.set(session, withRows(all));
  }
  return [...groups.values()].sort((a, b) => +!!b.hits[0]?.isMaker - +!!a.hits[0]?.isMaker);
}

/** The search of all sessions. It outlives its page, so Back returns to the same hit. */
class Results {
  state: Batch['state'] | 'idle' | 'stopped' = $state('idle');
  problem = $state('');
  left: number | undefined = $state();
  active: string | undefined = $state();
  place: { key: string; offset: number } | undefined = $state.raw();
  groups: Group[] = $state.raw([]);
  /** The query whose hits are in `groups`. */
  query = '';
  terms: string[] = [];
  /** A value that changes with the library, so that the page can tell when the hits are out of date. */
  basis: unknown;
  #running = new AbortController();
  /** The hits whose turn is known or has been asked for. */
  readonly #located = new WeakSet<Hit>();

  get isRunning(): boolean {
    return this.state === 'talk' || this.state === 'work';
  }

  /** The same query again leaves its rows as they are until the new ones are all there. */
  async run(text: string, basis: unknown): Promise<void> {
    const isRefresh = text === this.query && this.state === 'done';
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    if (text !== this.query) this.active = this.place = undefined;
    Object.assign(this, { query: text, basis, problem: '', left: undefined });
    if (!isRefresh) this.groups = [];
    try {
      const query = parseQuery(text);
      this.terms = query.terms;
      if (isRefresh) return await this.#refresh(signal);
      this.state = isEmpty(query) ? 'idle' : isAboutCalls(query) ? 'work' : 'talk';
      if (!this.isRunning) return;
      for await (const { found, state, left } of searchBatches(text, { signal })) {
        if (found.length) this.groups = added(this.groups, found);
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
    const whole = await this.#whole(session);
    if (running === this.#running) this.#change(session, () => whole);
  }

  /** Adds their turns and diffs to a session's hits. That loads the session, so rows on screen ask. */
  async locate(session: string): Promise<void> {
    const group = this.groups.find((other) => other.session === session);
    const asked = group?.hits.filter((hit) => !this.#located.has(hit)) ?? [];
    if (!asked.length) return;
    for (const hit of asked) this.#located.add(hit);
    const answers = await locateHits(session, asked);
    for (const hit of answers) this.#located.add(hit);
    const placed = new Map(asked.map((hit, index) => [hit, answers[index]]));
    this.#change(session, (now) =>
      withRows({ ...now, hits: now.hits.map((hit) => placed.get(hit) ?? hit) }),
    );
  }

  async #whole(session: string): Promise<Group> {
    const hits = await searchSession(this.query, { session });
    return withRows({ session, hits, count: hits.length, isWhole: true });
  }

  #change(session: string, change: (group: Group) => Group): void {
    this.groups = this.groups.map((group) => (group.session === session ? change(group) : group));
  }

  async #refresh(signal: AbortSignal): Promise<void> {
    let groups: Group[] = [];
    for await (const { found } of searchBatches(this.query, { signal }))
      groups = added(groups, found);
    const unfolded = new Set(
      this.groups.flatMap(({ isWhole, session }) => (isWhole ? session : [])),
    );
    groups = await Promise.all(
      groups.map((group) => (unfolded.has(group.session) ? this.#whole(group.session) : group)),
    );
    if (!signal.aborted) this.groups = groups;
  }
}

export const results = new Results();
