import { applyMarks, childrenByParent, type MarkedNode } from '$lib/core/annotations/apply';
import type { ResumeMode } from '$lib/core/annotations/editor';
import type { Mark } from '$lib/core/model/mark';
import type { SessionSummary } from '$lib/core/model/summary';
import type { TreeNode } from '$lib/core/model/tree';
import { findMatches, NO_FILTERS, type Filters } from '$lib/core/view/filter';
import { project, type Row } from '$lib/core/view/project';
import { pathTo, shapeTree } from '$lib/core/view/shape';
import { Folding } from './folding.svelte';
import type { Library } from './library.svelte';
import type { Settings } from './settings.svelte';
import type { SessionRoute } from './url';

export interface LoadedTree {
  summary: SessionSummary;
  nodes: TreeNode[];
}

interface Surroundings {
  library: Library;
  settings: Settings;
  /** The view, node, tab or mode changed. */
  moved: (session: OpenSession, replace: boolean) => void;
}

interface Selecting {
  /** Show the pane at this tab. */
  tab?: string;
  mode?: ResumeMode;
  /** Leave no entry in the browser's history, and a closed pane closed: for arrow keys. */
  replace?: boolean;
}

/** A loaded session with the selection, folding and filters that its views share. */
export class OpenSession {
  // Assigned first in the constructor; the derived fields read them only later.
  readonly #around!: Surroundings;
  #tree: LoadedTree = $state.raw() as LoadedTree;

  /** It is the first part of an import, and is not stored yet. */
  preview = $state(false);
  /** Goes up whenever the stored session changed: read it to load text again. */
  revision = $state(0);

  #view = $state('');
  #selectedId: string | undefined = $state();
  #tab: string | undefined = $state();
  #mode: ResumeMode = $state('continue');
  #filters: Filters = $state.raw(NO_FILTERS);
  paneOpen = $state(false);
  /** A new object each time that views should bring a node on screen. */
  revealed: { id: string } | undefined = $state.raw();

  readonly summary = $derived(this.#tree.summary);
  readonly id = $derived(this.summary.id);
  /** The nodes as the worker knows them. */
  readonly loggedNodes = $derived(this.#tree.nodes);

  // Through JSON, so that marks in other sessions redraw nothing here.
  readonly #marksJson = $derived(JSON.stringify(this.#around.library.marksOf(this.summary)));
  readonly marks: Mark[] = $derived(JSON.parse(this.#marksJson));

  /** With the user's annotations applied, parents before children. */
  readonly nodes = $derived(applyMarks(this.loggedNodes, this.marks));
  readonly title = $derived(this.nodes[0]?.mark?.label ?? this.summary.title);
  readonly byId = $derived(new Map(this.nodes.map((node) => [node.id, node])));
  readonly byNumber = $derived(new Map(this.nodes.map((node) => [node.number, node])));
  readonly children = $derived(childrenByParent(this.nodes));

  /** The tree as it is drawn: subagents arranged, repeated work grouped. */
  readonly shape = $derived(shapeTree(this.nodes, this.#around.settings.values.subagents));
  readonly matches = $derived(findMatches(this.shape, this.#filters));
  readonly folding = new Folding(() => {
    const { matches } = this;
    return this.filtering ? ({ id }) => matches?.above.has(id) ?? true : undefined;
  });
  readonly rows = $derived(this.project(this.folding.isOpen));

  readonly selected = $derived(this.#selectedId ? this.#find(this.#selectedId) : undefined);
  /** The ids from the root to the selected node. */
  readonly selectedPath = $derived(
    new Set(pathTo(this.shape.byId, this.#selectedId).map((node) => node.id)),
  );

  constructor(tree: LoadedTree, preview: boolean, around: Surroundings) {
    this.#around = around;
    this.#view = around.settings.values.view;
    this.update(tree, preview);
  }

  update(tree: LoadedTree, preview: boolean): void {
    const { nodes } = tree;
    const before = this.revision ? this.#tree.nodes : [];
    const same = before.length === nodes.length && before.every((node, at) => node === nodes[at]);
    if (!same) this.folding.meet(nodes, { partial: preview });
    this.#tree = same ? { ...tree, nodes: before } : tree;
    // The whole session may put the selected turn into a chapter that starts folded.
    if (this.preview && !preview && this.#selectedId) this.reveal(this.#selectedId);
    this.preview = preview;
    this.revision++;
  }

  /** The rows under the present filters with other folds: `project(() => true)` opens all. */
  project(isOpen: (node: MarkedNode) => boolean): Row[] {
    const { promptsOnly } = this.#filters;
    return project(this.shape, { isOpen, matches: this.matches, promptsOnly });
  }

  /** The node itself, a group's last step, or the logged node above one that the user added. */
  loggedNode(node: MarkedNode): MarkedNode {
    const path = pathTo(this.byId, node.members?.at(-1) ?? node.id);
    return path.findLast((above) => !above.mark?.added) ?? node;
  }

  get route(): SessionRoute {
    const node = this.#selectedId;
    const pane = node && { node, tab: this.#tab, mode: this.#mode };
    return { session: this.id, view: this.#view, ...pane };
  }

  /** Takes up a route without writing to the history. */
  restore({ view, node, tab, mode }: SessionRoute): void {
    this.#view = view ?? this.#view;
    this.#tab = tab;
    this.#mode = mode ?? 'continue';
    this.#selectedId = node;
    this.paneOpen = !!node;
    if (node) this.reveal(node);
  }

  get view(): string {
    return this.#view;
  }

  set view(view: string) {
    this.#view = view;
    this.#around.moved(this, false);
  }

  get tab(): string | undefined {
    return this.#tab;
  }

  set tab(tab: string | undefined) {
    this.#tab = tab;
    this.#around.moved(this, true);
  }

  get mode(): ResumeMode {
    return this.#mode;
  }

  set mode(mode: ResumeMode) {
    this.#mode = mode;
    this.#around.moved(this, true);
  }

  /** Selects a node where it stands, as a click does. */
  select(id: string | undefined, { tab, mode, replace = false }: Selecting = {}): void {
    this.#selectedId = id;
    this.#tab = tab ?? this.#tab;
    this.#mode = mode ?? this.#mode;
    if (!replace || !id) this.paneOpen = !!id;
    this.#around.moved(this, replace);
  }

  /** Selects a node from afar, and brings it on screen. */
  goTo(id: string, how: Selecting = {}): void {
    this.select(id, how);
    this.reveal(id);
  }

  /** Unfolds the way to a node, and clears filters that hide it. */
  reveal(id: string): void {
    // A hidden subagent's step is shown by the nearest node that is drawn.
    const drawn = this.shape.byId.has(id)
      ? id
      : pathTo(this.byId, id).findLast((node) => this.shape.byId.has(node.id))?.id;
    if (!drawn) return;
    const inView = (): boolean => this.rows.some((row) => row.node.id === drawn);
    const above = pathTo(this.shape.byId, drawn).map((node) => node.parent ?? '');
    if (!inView()) this.folding.set(above, true);
    if (!inView()) {
      this.clearFilters();
      this.folding.set(above, true);
    }
    this.revealed = { id: drawn };
  }

  toggle(id: string, open?: boolean): void {
    const node = this.shape.byId.get(id);
    if (node) this.folding.set([id], open ?? !this.folding.isOpen(node));
  }

  setAllOpen(open: boolean): void {
    this.folding.set(this.shape.children.keys(), open);
  }

  get filters(): Filters {
    return this.#filters;
  }

  get filtering(): boolean {
    return !!this.matches || this.#filters.promptsOnly;
  }

  filter(change: Partial<Filters>): void {
    this.#filters = { ...this.#filters, ...change };
    this.folding.forgetFiltered();
  }

  clearFilters(): void {
    this.filter(NO_FILTERS);
  }

  #find(id: string): MarkedNode | undefined {
    const drawn = this.shape.byId.get(id);
    return drawn?.members ? drawn : this.byId.get(id);
  }
}
