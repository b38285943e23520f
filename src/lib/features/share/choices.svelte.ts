import { parseNumbers } from '$lib/core/share/numbers';
import { DEFAULT_SHARE, type Scope } from '$lib/core/share/request';
import type { ShareJob } from '$lib/services/share';
import type { OpenSession } from '$lib/state/session.svelte';

export type Picking = 'numbers' | 'starred' | 'filtered';

/** What the user has chosen in one opening of the dialog. It always starts from the safe defaults. */
export class Choices {
  // Assigned first in the constructor; the derived fields read it only later.
  readonly session!: OpenSession;
  readonly #sitting = crypto.randomUUID();

  kind: Scope['kind'] = $state('whole');
  picking: Picking = $state('numbers');
  numbers = $state('');
  level = $state(DEFAULT_SHARE.level);
  thinking = $state(DEFAULT_SHARE.thinking);
  notes = $state(DEFAULT_SHARE.notes);
  removed: string[] = $state.raw([]);

  readonly typed = $derived(parseNumbers(this.numbers, this.session.nodes));
  readonly starred = $derived(
    this.session.nodes.flatMap(({ id, mark, starred }) => (mark?.star || starred ? id : [])),
  );
  readonly filtered = $derived(this.#logged(this.session.matches?.found ?? []));
  readonly branch = $derived(this.#logged(this.session.selected ? [this.session.selected.id] : []));

  readonly #scope: Scope = $derived.by(() => {
    const { kind, picking } = this;
    if (kind === 'whole') return { kind };
    if (kind === 'branch') return { kind, nodes: this.branch };
    return { kind, nodes: picking === 'numbers' ? this.typed.nodes : this[picking] };
  });

  // Through JSON, so that a change in the session that chooses nothing new makes no new file.
  readonly key = $derived.by(() => {
    const { level, thinking, notes, removed, session } = this;
    const request = { scope: this.#scope, level, thinking, notes, removed };
    return JSON.stringify({ session: session.id, sitting: this.#sitting, request });
  });
  readonly job: ShareJob = $derived(JSON.parse(this.key));

  /** Why there is nothing to review yet. */
  readonly obstacle = $derived.by(() => {
    const scope = this.#scope;
    if (this.session.preview) return 'Waiting for the import to finish…';
    if (scope.kind === 'whole' || scope.nodes.length) return undefined;
    return scope.kind === 'branch'
      ? 'Close this and select the node at which the branch starts.'
      : 'Type the numbers of the turns or steps to share.';
  });

  constructor(session: OpenSession) {
    this.session = session;
    const { number, turns } = session.selected ?? {};
    this.numbers = number ?? turns?.join('-') ?? '';
  }

  remove(texts: string[]): void {
    this.removed = [...this.removed, ...texts.filter((text) => !this.removed.includes(text))];
  }

  restore(text: string): void {
    this.removed = this.removed.filter((other) => other !== text);
  }

  /** A node that only groups steps on screen stands for those steps. */
  #logged(ids: Iterable<string>): string[] {
    return [...ids].flatMap((id) => this.session.shape.byId.get(id)?.members ?? id);
  }
}
