import type { Hit } from '$lib/core/search/hit';
import { isEmpty, parseQuery } from '$lib/core/search/query';
import { rankNodes } from '$lib/core/search/reading-order';
import { describeError } from '$lib/platform/errors';
import type { App } from '$lib/state/app.svelte';
import { found } from '$lib/state/found.svelte';
import type { OpenSession } from '$lib/state/session.svelte';
import { openHit, searchClient } from './open-hit';

/** Find in the session on show. */
class Finder {
  /** A new object each time that the field should take the keyboard. */
  opened: object | undefined = $state.raw();
  query = $state('');
  /** Undefined while there is no answer. */
  hits: Hit[] | undefined = $state.raw();
  /** -1 before the first move. */
  index = $state(-1);
  problem = $state('');
  #terms: string[] = [];
  #searched = '';
  #running = new AbortController();
  #answer: Promise<void> = Promise.resolve();

  open({ session }: App): void {
    // Goes on from a hit that the search page opened.
    if (!this.opened && found.hit && found.hit.session === session?.id) this.query = found.query;
    this.opened = {};
  }

  close(): void {
    this.#running.abort();
    this.opened = found.hit = undefined;
  }

  /** Moves to a hit only if the query is new: a session that grows must not move the reader. */
  search(app: App, session: OpenSession, { jump }: { jump: boolean }): void {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const subject = `${session.id} ${this.query}`;
    const current = subject === this.#searched ? this.hits?.[this.index] : undefined;
    if (!current) Object.assign(this, { hits: undefined, index: -1, problem: '' });
    this.#searched = subject;
    const answer = async (text: string): Promise<void> => {
      const query = parseQuery(text);
      if (isEmpty(query)) return void (found.hit = undefined);
      const client = await searchClient();
      const hits = await client.searchSession(text, { session: session.id, signal });
      if (signal.aborted) return;
      // The worker does not know where the user's own nodes hang.
      const ranks = rankNodes(session.nodes);
      const rankOf = (node: string | undefined): number => ranks.get(node) ?? ranks.size;
      hits.sort((a, b) => rankOf(a.node) - rankOf(b.node));
      const event = current ? current.event : found.hit?.event;
      this.hits = hits;
      this.#terms = query.terms;
      this.index = hits.findIndex((hit) =>
        event ? hit.event === event : hit.node === current?.node,
      );
      if (!hits.length) found.hit = undefined;
      else if (jump) await this.#show(app, this.index < 0 ? this.#nextFrom(session) : this.index);
    };
    this.#answer = answer(this.query).catch((error: unknown) => {
      if (!signal.aborted) this.problem = describeError(error);
    });
  }

  async step(app: App, by: 1 | -1): Promise<void> {
    const wasAnswered = !!this.hits;
    await this.#answer;
    if (!app.session || !this.hits?.length) return;
    // Enter right after typing means the first hit, which the answer has just shown.
    if (!wasAnswered && this.index >= 0) return;
    const from = this.index < 0 ? this.#nextFrom(app.session) - Number(by > 0) : this.index;
    await this.#show(app, (from + by + this.hits.length) % this.hits.length);
  }

  /** The first hit at or after the selected node. */
  #nextFrom({ nodes, selected }: OpenSession): number {
    const ranks = rankNodes(nodes);
    const start = ranks.get(selected?.id) ?? 0;
    return Math.max(0, this.hits?.findIndex(({ node }) => (ranks.get(node) ?? 0) >= start) ?? 0);
  }

  async #show(app: App, index: number): Promise<void> {
    const hit = this.hits?.[(this.index = index)];
    if (hit && app.session)
      await openHit(app, app.session.id, hit, { terms: this.#terms, replace: true });
  }
}

export const finder = new Finder();
