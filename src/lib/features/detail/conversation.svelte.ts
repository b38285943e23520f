import { SvelteMap } from 'svelte/reactivity';
import { sourceOf } from '$lib/core/search/terms';
import type { RowBody } from '$lib/core/transcript/bodies';
import type { ReaderRow, Spot } from '$lib/core/transcript/rows';
import { describeError } from '$lib/platform/errors';
import { nextTask } from '$lib/platform/tasks';
import type { found } from '$lib/state/found.svelte';
import { coalesced } from '$lib/state/serial';
import type { OpenSession } from '$lib/state/session.svelte';
import { sessionClient } from '$lib/state/workspace.svelte';

type Found = NonNullable<typeof found.hit>;

/** A search hit that the reader went to. */
interface Hit extends Spot {
  found: Found;
  pattern: RegExp;
}

interface Shown {
  line: string;
  revision: number;
  rows: ReaderRow[];
}

const MOST_BODIES = 600;
const BODIES_AT_ONCE = 24;
/** A call opened from Run has no terms. */
const NOTHING = '(?!)';

/** The reader's data. It outlives the Read tab, so that coming back to it draws at once. */
export class Conversation {
  shown: Shown | undefined = $state.raw();
  readonly bodies = new SvelteMap<string, RowBody>();
  problem: string | undefined = $state();
  /** The node that the user last went to. */
  target: string | undefined = $state();
  hit: Hit | undefined = $state.raw();
  /** The session's `jumps` and the search hit that the reader last answered. */
  answered: { jumps?: number; found?: Found } = {};

  readonly #session: OpenSession;
  #line = '';
  #wanted: string[] = [];
  /** Bodies from before the session changed, which stay on show until their successors come. */
  readonly #stale = new Set<string>();

  static readonly #made = new WeakMap<OpenSession, Conversation>();

  static of(session: OpenSession): Conversation {
    const known = Conversation.#made.get(session);
    // If the session has changed while the reader was away, its text may have been redacted.
    const conversation =
      known?.shown?.revision === session.revision ? known : new Conversation(session);
    if (known) conversation.answered = known.answered;
    Conversation.#made.set(session, conversation);
    return conversation;
  }

  private constructor(session: OpenSession) {
    this.#session = session;
  }

  async locate(node: string, found?: Found): Promise<{ spot: Spot; hit?: Hit }> {
    const { detail } = (await sessionClient()).sessionWorker();
    const spot = await detail.locate(this.#session.id, node, found?.event);
    if (!found || !spot.item) return { spot };
    const longestFirst = found.terms.toSorted((a, b) => b.length - a.length);
    const pattern = new RegExp(longestFirst.map(sourceOf).join('|') || NOTHING, 'gi');
    return { spot, hit: { ...spot, found, pattern } };
  }

  /** Resolves when the line's rows are those of the session as it is now. */
  async show(line = this.#line): Promise<void> {
    this.#line = line;
    if (line) await this.#loadRows();
  }

  /** Loads the bodies of these rows, the first ones first. */
  want(keys: string[]): Promise<void> {
    this.#wanted = keys;
    return this.#loadBodies();
  }

  readonly #loadRows = this.#task(async () => {
    const { id, revision } = this.#session;
    const line = this.#line;
    if (this.shown?.line === line && this.shown.revision === revision) return;
    let rows: ReaderRow[] = [];
    for (const piece of await (await sessionClient()).sessionWorker().detail.rows(id, line)) {
      if (rows.length) await nextTask();
      rows = rows.concat(JSON.parse(piece));
    }
    const kept = new Set(this.shown?.line === line ? this.#wanted : []);
    this.#stale.clear();
    for (const key of [...this.bodies.keys()])
      if (kept.has(key)) this.#stale.add(key);
      else this.bodies.delete(key);
    this.shown = { line, revision, rows };
  });

  readonly #loadBodies = this.#task(async () => {
    const { detail } = (await sessionClient()).sessionWorker();
    for (let shown; (shown = this.shown);) {
      const keys = this.#wanted
        .filter((key) => !this.bodies.has(key) || this.#stale.has(key))
        .slice(0, BODIES_AT_ONCE);
      if (!keys.length) break;
      const bodies = await detail.bodies(this.#session.id, shown.line, keys);
      if (shown !== this.shown) continue;
      keys.forEach((key, index) => {
        this.bodies.set(key, bodies[index] as RowBody);
        this.#stale.delete(key);
      });
    }
    if (this.bodies.size <= MOST_BODIES) return;
    const wanted = new Set(this.#wanted);
    for (const key of [...this.bodies.keys()].slice(0, MOST_BODIES / 2))
      if (!wanted.has(key)) this.bodies.delete(key);
  });

  #task(run: () => Promise<void>): () => Promise<void> {
    return coalesced(async () => {
      try {
        await run();
        this.problem = undefined;
      } catch (error) {
        this.problem = describeError(error);
      }
    });
  }
}
