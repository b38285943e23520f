import { SvelteMap } from 'svelte/reactivity';
import { applyMarks, childrenByParent, type MarkedNode } from '$lib/core/annotations/apply';
import type { ResumeMode } from '$lib/core/annotations/editor';
import { marksAsShown, placeMarks } from '$lib/core/annotations/placement';
import type { Mark } from '$lib/core/model/mark';
import { findMatches, NO_FILTERS, type Filters } from '$lib/core/view/filter';
import { project, type Row } from '$lib/core/view/project';
import { pathTo, shapeTree } from '$lib/core/view/shape';
import type { LoadedTree } from '$lib/platform/trees';
import { narrow } from '$lib/ui/narrow';
import { Folding } from './folding.svelte';
import type { Library } from './library.svelte';
import type { Place, ReadingPlace, ViewScroll } from './place';
import type { Settings } from './settings.svelte';
import type { SessionRoute } from './url';

interface Surroundings {
  library: Library;
  settings: Settings;
  /** Something that the URL holds has changed. */
  moved: (session: OpenSession, replace: boolean) => void;
}

interface Selecting {
  /** Show the pane at this tab. */
  tab?: string;
  mode?: ResumeMode;
  /** Leave no entry in the browser's history, and a closed pane closed: for arrow keys. */
  replace?: boolean;
  /** Leave the reader where it is: for buttons inside the reader. */
  stay?: boolean;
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
  #pane: SessionRoute['pane'] = $state();
  /**
   * A new object each time that views should bring a node on screen. With `byReading`, the user is
   * scrolling the reader: a view should move as little as it can, and keep its zoom.
   */
  revealed: { id: string; byReading?: true } | undefined = $state.raw();
  /** Goes up each time that the reader should go to the selected node. */
  jumps = $state(0);
  /** The selection came from scrolling the reader, not from a click, a key or a link. */
  selectedByReading = $state(false);
  /** The groups of calls, calls and other folds that the user opened or closed in the reader. */
  readonly readerFolds = new SvelteMap<string, boolean>();
  /** What the user chose in the pane's other tabs, by a key that the tab makes. */
  readonly choices = new SvelteMap<string, string>();
  /** By view. */
  scrolls: Record<string, ViewScroll> = {};
  /** By the node that was selected at the time, so that Back returns to the very line. */
  readonly #readAt = new Map<string | undefined, ReadingPlace>();

  readonly summary = $derived(this.#tree.summary);
  readonly id = $derived(this.summary.id);
  /** The recap that was stored with a large tree, to show until the worker has made it again. */
  readonly keptRecap = $derived(this.#tree.recap);
  /** The nodes as the worker knows them. */
  readonly loggedNodes = $derived(this.#tree.nodes);

  // Through JSON, so that marks in other sessions redraw nothing here.
  readonly #marksJson = $derived(JSON.stringify(this.#around.library.marksOf(this.summary)));
  readonly marks: Mark[] = $derived(JSON.parse(this.#marksJson));

  readonly placement = $derived(placeMarks(this.loggedNodes, this.marks));

  /** With the user's annotations applied, parents before children. */
  readonly nodes = $derived(applyMarks(this.loggedNodes, marksAsShown(this.marks, this.placement)));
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
  readonly #drawnIds = $derived(new Set(this.rows.map(({ node }) => node.id)));

  readonly selected = $derived(this.#selectedId ? this.#find(this.#selectedId) : undefined);
  /** The ids from the root to the selected node. */
  readonly selectedPath = $derived(
    new Set(pathTo(this.shape.byId, this.#selectedId).map((node) => node.id)),
  );

  constructor(tree: LoadedTree, preview: boolean, around: Surroundings) {
    this.#around = around;
    this.#view = around.settings.values.view || (narrow.current ? 'outline' : '');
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
    const [node, tab, mode, pane] = [this.#selectedId, this.#tab, this.#mode, this.#pane];
    return { session: this.id, view: this.#view, node, tab, mode, pane };
  }

  /** Takes up a route without writing to the history. */
  restore({ view, node, tab, mode, pane }: SessionRoute, { reveal = true } = {}): void {
    this.#view = view ?? this.#view;
    this.#tab = tab;
    this.#mode = mode ?? 'continue';
    this.#pane = pane;
    this.#selectedId = node;
    this.selectedByReading = !!this.reading && this.reading.target !== node;
    this.jumps++;
    if (node && reveal) this.reveal(node);
  }

  get place(): Place {
    // People look for secrets, so a filter's text is kept only if the redacted tree holds it.
    const text = this.matches?.found.size ? this.#filters.text : '';
    return {
      route: this.route,
      filters: { ...this.#filters, text },
      folds: this.folding.save(),
      scrolls: this.scrolls,
      reading: this.reading,
      readerFolds: [...this.readerFolds],
      choices: [...this.choices],
    };
  }

  set place({ route, filters, folds, scrolls, reading, readerFolds, choices = [] }: Place) {
    this.#filters = { ...NO_FILTERS, ...filters };
    this.folding.restore(folds);
    this.scrolls = scrolls;
    if (reading) this.#readAt.set(route.node, reading);
    for (const [key, open] of readerFolds) this.readerFolds.set(key, open);
    for (const [key, value] of choices) this.choices.set(key, value);
    this.restore(route, { reveal: false });
  }

  /** Where the reader was left with this selection. Without one, it starts at the selected node. */
  get reading(): ReadingPlace | undefined {
    return this.#readAt.get(this.#selectedId);
  }

  set reading(place: ReadingPlace | undefined) {
    if (place) this.#readAt.set(this.#selectedId, place);
  }

  /** The next visit to this node starts at its beginning. */
  forgetReading(id: string | undefined): void {
    this.#readAt.delete(id);
  }

  /** A narrow screen has room for one side only, and starts with the tree. */
  get paneOpen(): boolean {
    return this.#pane !== 'closed' && (!narrow.current || !!this.#selectedId);
  }

  set paneOpen(open: boolean) {
    if (open === this.paneOpen) return;
    this.#pane = open ? undefined : 'closed';
    if (open && narrow.current) this.#selectedId ??= this.nodes[0]?.id;
    this.#around.moved(this, !(open && narrow.current));
  }

  /** The pane has the whole window. */
  get paneWide(): boolean {
    return this.paneOpen && (this.#pane === 'wide' || narrow.current);
  }

  set paneWide(wide: boolean) {
    this.#pane = wide ? 'wide' : undefined;
    this.#around.moved(this, true);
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

  /** Coming back to a node shows the brief that the user last edited there. */
  #editedMode(id: string | undefined): ResumeMode | undefined {
    const fields = this.byId.get(id ?? '')?.mark?.drafts?.map(({ field }) => field);
    return fields?.findLast((field) => field === 'continue' || field === 'fork');
  }

  /** Selects a node where it stands, as a click does. */
  select(id: string | undefined, { tab, mode, replace = false, stay }: Selecting = {}): void {
    const { reading, paneOpen } = this;
    const onlyChangesTab = id === this.#selectedId && !!tab && tab !== 'transcript';
    const isOther = id !== this.#selectedId;
    this.#selectedId = id;
    this.#tab = tab ?? this.#tab;
    this.#mode = mode ?? (isOther ? this.#editedMode(id) : undefined) ?? this.#mode;
    this.selectedByReading = false;
    if (stay || onlyChangesTab) this.reading = reading;
    else {
      this.forgetReading(id);
      this.jumps++;
    }
    if (!paneOpen) this.#pane = replace ? 'closed' : undefined;
    // On a narrow screen the pane is one entry in the history, so that Back returns to the tree.
    this.#around.moved(this, replace || (narrow.current && paneOpen));
  }

  /** Selects the drawn node that holds what is being read. It unfolds nothing and keeps filters. */
  followReading(id: string): void {
    const drawn = this.#drawnIds;
    const path = pathTo(this.shape.byId.has(id) ? this.shape.byId : this.byId, id);
    const shown = path.findLast((node) => node.parent !== null && drawn.has(node.id));
    const to = (shown ?? path.find(({ kind }) => kind === 'turn') ?? path.at(-1))?.id;
    if (!to || to === (this.#selectedId ?? path[0]?.id)) return;
    this.#selectedId = to;
    this.selectedByReading = true;
    if (drawn.has(to)) this.revealed = { id: to, byReading: true };
    this.#around.moved(this, true);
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
