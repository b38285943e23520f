import type { Hit } from '$lib/core/search/hit';
import { isEmpty, parseQuery } from '$lib/core/search/query';
import { rankNodes } from '$lib/core/search/reading-order';
import { describeError } from '$lib/platform/errors';
import type { App } from '$lib/state/app.svelte';
import { found } from '$lib/state/found.svelte';
import type { OpenSession } from '$lib/state/session.svelte';
import { openHit, searchClient } from './open-hit';

/** The state of the find bar, which searches the open session. */
class Finder {
  /** Set while the bar is open. Assigning a new object focuses the field again. */
  opened: object | undefined = $state.raw();
  query = $state('');
  /** Undefined while there is no answer. */
  hits: Hit[] | undefined = $state.raw();
  /** The current hit, or -1 if none has been shown yet. */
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

  /** Goes to a hit only with `jump`, so that searching a grown session again keeps the user's place. */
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
      // Hits are sorted again here, because the worker does not know where the user's own nodes stand.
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
