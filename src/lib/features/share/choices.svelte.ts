import { SvelteMap } from 'svelte/reactivity';
import { parseNumbers } from '$lib/core/share/numbers';
import { ROOT_ID } from '$lib/core/model/tree';
import { DEFAULT_SHARE, type Part } from '$lib/core/outgoing/selection';
import type { ShareJob } from '$lib/services/share';
import type { OpenSession } from '$lib/state/session.svelte';

export type Picking = 'numbers' | 'starred' | 'filtered';

/**
 * By thread: the texts taken out in a review. They stay out of every later share until the page is
 * closed, and are kept nowhere else, since they may be secrets.
 */
const removedBefore = new SvelteMap<string, string[]>();

/** What the user has chosen in one opening of the dialog. All but removals starts from the safe defaults. */
export class Choices {
  // Assigned first in the constructor; the derived fields read it only later.
  readonly session!: OpenSession;
  readonly #sitting = crypto.randomUUID();

  kind: Part['kind'] = $state('whole');
  picking: Picking = $state('numbers');
  numbers = $state('');
  level = $state(DEFAULT_SHARE.level);
  thinking = $state(DEFAULT_SHARE.thinking);
  notes = $state(DEFAULT_SHARE.notes);
  readonly removed = $derived(
    this.session.summary.threads
      .flatMap((thread) => removedBefore.get(thread) ?? [])
      .filter((text, at, all) => all.indexOf(text) === at),
  );

  readonly typed = $derived(parseNumbers(this.numbers, this.session.nodes));
  /** A star on the session itself chooses none of its turns. */
  readonly starred = $derived(
    this.session.nodes.flatMap(({ id, mark, starred }) =>
      id !== ROOT_ID && (mark?.star || starred) ? id : [],
    ),
  );
  readonly filtered = $derived(this.#logged(this.session.matches?.found ?? []));
  readonly branch = $derived(this.#logged(this.session.selected ? [this.session.selected.id] : []));

  readonly #part: Part = $derived.by(() => {
    const { kind, picking } = this;
    if (kind === 'whole') return { kind };
    if (kind === 'branch') return { kind, nodes: this.branch };
    return { kind, nodes: picking === 'numbers' ? this.typed.nodes : this[picking] };
  });

  // Through JSON, so that a change in the session that chooses nothing new makes no new file.
  readonly key = $derived.by(() => {
    const { level, thinking, notes, removed, session } = this;
    const request = { part: this.#part, level, thinking, notes, removed };
    return JSON.stringify({ session: session.id, sitting: this.#sitting, request });
  });
  readonly job: ShareJob = $derived(JSON.parse(this.key));

  /** Why there is nothing to review yet. */
  readonly obstacle = $derived.by(() => {
    const part = this.#part;
    if (this.session.preview) return 'Waiting for the import to finish…';
    if (part.kind === 'whole' || part.nodes.length) return undefined;
    return part.kind === 'branch'
      ? 'Close this and select the node at which the branch starts.'
      : 'Type the numbers of the turns or steps to share.';
  });

  constructor(session: OpenSession) {
    this.session = session;
    const { number, turns, steps } = session.selected ?? {};
    this.numbers = number ?? (turns ?? steps)?.join('-') ?? '';
  }

  remove(texts: string[]): void {
    this.#setRemoved([...this.removed, ...texts]);
  }

  restore(text: string): void {
    this.#setRemoved(this.removed.filter((other) => other !== text));
  }

  #setRemoved(texts: string[]): void {
    for (const thread of this.session.summary.threads) removedBefore.delete(thread);
    removedBefore.set(this.session.id, texts);
  }

  /** A node that only groups steps on screen stands for those steps. */
  #logged(ids: Iterable<string>): string[] {
    return [...ids].flatMap((id) => this.session.shape.byId.get(id)?.members ?? id);
  }
}
