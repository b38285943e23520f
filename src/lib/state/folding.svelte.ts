import type { MarkedNode } from '$lib/core/annotations/apply';
import type { TreeNode } from '$lib/core/model/tree';
import type { SavedFolds } from './place';

/** Past these counts, chapters and topics start folded, unless a view suggests other folds. */
const READABLE_TURNS = 30;
const READABLE_TOPICS = 120;

type IsOpen = (node: MarkedNode) => boolean;

/** Which nodes are open. A filter has folds of its own, so clearing it brings the others back. */
export class Folding {
  #chosen = $state.raw(new Map<string, boolean>());
  #filtered = $state.raw(new Map<string, boolean>());
  /** Each node's default fold, fixed when it first appears, so that a growing session folds nothing. */
  readonly #initial = new Map<string, boolean>();
  #isWhole = false;
  readonly #openedByFilter: () => IsOpen | undefined;

  constructor(openedByFilter: () => IsOpen | undefined) {
    this.#openedByFilter = openedByFilter;
  }

  meet(nodes: TreeNode[], { partial = false } = {}): void {
    let [turns, topics] = [0, 0];
    const unmet: TreeNode[] = [];
    for (const node of nodes) {
      if (node.kind === 'turn') turns++;
      if (node.kind === 'topic') topics++;
      if ((node.kind === 'chapter' || node.kind === 'topic') && !this.#initial.has(node.id))
        unmet.push(node);
    }
    // A chapter that comes with growth holds new turns, or turns that are on show.
    const chaptersOpen = this.#isWhole || (!partial && turns <= READABLE_TURNS);
    this.#isWhole = !partial;
    for (const { id, kind } of unmet)
      this.#initial.set(id, kind === 'chapter' ? chaptersOpen : topics <= READABLE_TOPICS);
  }

  /** Reads the state once, for a walk over many nodes. */
  get isOpen(): IsOpen {
    const byFilter = this.#openedByFilter();
    const chosen = byFilter ? this.#filtered : this.#chosen;
    if (byFilter) return (node) => chosen.get(node.id) ?? byFilter(node);
    return ({ id, mark }) => chosen.get(id) ?? this.#initial.get(id) ?? !!mark?.added;
  }

  /** Neither the user nor a view has chosen any folds, now or before a reload. */
  get untouched(): boolean {
    return !this.#chosen.size;
  }

  /** Lets a view choose how deep the session opens. It does nothing unless `untouched`. */
  suggest(folds: Map<string, boolean>): void {
    if (this.untouched && folds.size) this.#chosen = folds;
  }

  save(): SavedFolds {
    return [...this.#chosen];
  }

  restore(folds: SavedFolds): void {
    this.#chosen = new Map(folds);
  }

  set(ids: Iterable<string>, open: boolean): void {
    const filtering = !!this.#openedByFilter();
    const next = new Map(filtering ? this.#filtered : this.#chosen);
    for (const id of ids) next.set(id, open);
    if (filtering) this.#filtered = next;
    else this.#chosen = next;
  }

  reset(): void {
    this.#chosen = new Map();
    this.forgetFiltered();
  }

  forgetFiltered(): void {
    if (this.#filtered.size) this.#filtered = new Map();
  }
}
