import type { RunFacts, RunFactsByNode } from '$lib/core/view/run-facts';
import { pacer } from '$lib/platform/tasks';
import { coalesced } from './serial';
import type { OpenSession } from './session.svelte';
import { sessionClient } from './workspace.svelte';

type Piece = [string, RunFacts][];

/** A session's calls in brief, held on the page so that Run can be drawn and printed at once. */
class SessionRunFacts {
  byNode: RunFactsByNode = $state.raw(new Map());
  /** The session's revision that `byNode` is of; 0 until it has loaded. */
  revision = $state(0);
  /** By their JSON, so that a growing session parses only its end again. */
  #pieces = new Map<string, Piece>();
  readonly #session: OpenSession;

  constructor(session: OpenSession) {
    this.#session = session;
  }

  readonly load = coalesced(async () => {
    const { id, revision } = this.#session;
    if (revision === this.revision) return;
    const texts = await (await sessionClient()).sessionWorker().detail.runFacts(id);
    const pieces = new Map<string, Piece>();
    const byNode: RunFactsByNode = new Map();
    const pace = pacer();
    for (const text of texts) {
      const piece = this.#pieces.get(text) ?? (JSON.parse(text) as Piece);
      pieces.set(text, piece);
      for (const [node, facts] of piece) byNode.set(node, facts);
      await pace();
    }
    this.#pieces = pieces;
    this.byNode = byNode;
    this.revision = revision;
  });
}

const known = new WeakMap<OpenSession, SessionRunFacts>();

export function runFacts(session: OpenSession): SessionRunFacts {
  const facts = known.get(session) ?? new SessionRunFacts(session);
  known.set(session, facts);
  return facts;
}
