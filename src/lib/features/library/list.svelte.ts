import { marksByNode } from '$lib/core/annotations/apply';
import { activityOf, totalsOf, wasActive, type Activity } from '$lib/core/library/activity';
import {
  agentsOf,
  filterSessions,
  openingPeriod,
  projectsOf,
  rowsOf,
  type Facet,
  type Housed,
  type LibraryRow,
} from '$lib/core/library/listing';
import { dayStart, rangeOf, type Period } from '$lib/core/library/periods';
import { isSameHome } from '$lib/core/library/projects';
import { needsOwner } from '$lib/core/library/unfinished';
import type { SessionSummary, Unfinished } from '$lib/core/model/summary';
import { pacer } from '$lib/platform/tasks';
import type { App } from '$lib/state/app.svelte';
import type { LibraryEntry } from '$lib/state/library.svelte';
import { kept, type LibraryPlace } from './place';

export type Row = LibraryRow<LibraryEntry>;
export type Section = 'all' | 'unfinished' | 'picks';

/** A filter lapses when its last session is deleted. */
const ifOffered = (key: string | undefined, facets: Facet[]): string | undefined =>
  facets.some((facet) => facet.key === key) ? key : undefined;

/** What the library page shows. It outlives the page, so Back returns to the same place. */
export class LibraryList {
  // Assigned first in the constructor; the derived fields read it only later.
  readonly #app!: App;
  readonly place: LibraryPlace = $state(kept.place);
  now = $state(Date.now());
  #ticked: ReadonlySet<string> = $state.raw(new Set());

  readonly #today = $derived(dayStart(this.now));

  readonly section: Section = $derived.by(() => {
    const { route, params } = this.#app.router;
    if ('page' in route && route.page === 'picks') return 'picks';
    return params.show === 'unfinished' ? 'unfinished' : 'all';
  });

  /** An item stays the same object while it can, because what is worked out is kept under it. */
  readonly #items = new WeakMap<LibraryEntry, Housed<LibraryEntry>>();

  readonly all = $derived.by(() => {
    const { library } = this.#app;
    return library.sessions.map((session) => {
      const home = library.homeOf(session);
      let item = this.#items.get(session);
      if (!item || !isSameHome(item.home, home))
        this.#items.set(session, (item = { session, home }));
      return item;
    });
  });

  readonly projects = $derived(projectsOf(this.all));
  readonly agents = $derived(agentsOf(this.all));
  readonly project = $derived(ifOffered(this.place.project, this.projects));
  readonly agent = $derived(ifOffered(this.place.agent, this.agents));
  readonly text = $derived(this.place.text.trim());
  readonly isFiltered = $derived(!!this.text || (this.project ?? this.agent) !== undefined);

  /** The sessions of any time that pass the filters. */
  readonly passing = $derived(filterSessions(this.all, this));

  /** A typed filter looks through all time, unless the user chose a period. */
  readonly period: Period = $derived(
    this.place.period ?? (this.text ? 'all' : openingPeriod(this.passing, this.#today)),
  );
  readonly range = $derived({ ...rangeOf(this.period, this.#today) });

  /** Remembers each session's part in the period, so that typing a filter sums nothing again. */
  readonly #activityOf = $derived.by(() => {
    const { range } = this;
    const prices = this.#app.prices.list;
    const known = new WeakMap<Housed, Activity<LibraryEntry>>();
    return (item: Housed<LibraryEntry>): Activity<LibraryEntry> => {
      const activity = known.get(item) ?? activityOf(item.session, item.home, range, prices);
      known.set(item, activity);
      return activity;
    };
  });

  readonly activities = $derived.by(() => {
    const { range } = this;
    return this.passing.filter(({ session }) => wasActive(session, range)).map(this.#activityOf);
  });

  readonly totals = $derived(totalsOf(this.activities));

  // As text, so that the rows are not made again each time that the clock moves.
  readonly #unfinishedIds = $derived.by(() => {
    const { now } = this;
    const dismissed = $state.snapshot(this.#app.settings.values.dismissed);
    return this.passing
      .filter(({ session }) => needsOwner(session, dismissed, now))
      .map(({ session }) => session.id)
      .join();
  });
  readonly #unfinished = $derived(new Set(this.#unfinishedIds.split(',').filter(Boolean)));
  readonly unfinished = $derived(
    this.activities.filter(({ session }) => this.#unfinished.has(session.id)),
  );

  readonly rows: Row[] = $derived(
    rowsOf(
      this.section === 'unfinished' ? this.unfinished : this.activities,
      this.#app.settings.values.librarySort,
    ),
  );

  /** How many more rows all time would show. */
  readonly outside = $derived(
    (this.section === 'unfinished' ? this.#unfinished.size : this.passing.length) -
      this.rows.length,
  );

  /** The sessions of any time with stars or picks, the one picked from or active last first. */
  readonly picked = $derived.by(() => {
    const { library } = this.#app;
    const marked = new Set(library.marks.map(({ thread }) => library.find(thread)));
    return this.passing
      .filter(({ session }) => marked.has(session))
      .flatMap(({ session, home }) => {
        const marks = [...marksByNode(library.marksOf(session)).values()].filter(
          ({ removed, star, picks }) => !removed && (star || picks),
        );
        const latest = marks.reduce(
          (time, { picks }) => Math.max(time, picks?.at(-1)?.time ?? 0),
          session.end ?? 0,
        );
        return marks.length ? { session, home, marks, latest } : [];
      })
      .sort((a, b) => b.latest - a.latest);
  });

  /** Only those on show, so that nothing filtered out is deleted by surprise. */
  readonly selected = $derived.by(() => {
    const ticked = this.#ticked;
    return ticked.size ? this.rows.map(({ key }) => key).filter((key) => ticked.has(key)) : [];
  });

  constructor(app: App) {
    this.#app = app;
    kept.place = this.place;
  }

  /** Prices the sessions of the period over several tasks, so that drawing them is a short one. */
  async prepare(): Promise<void> {
    await this.#app.prices.load();
    const pace = pacer();
    const { passing, range } = this;
    for (const item of passing) {
      if (wasActive(item.session, range)) this.#activityOf(item);
      await pace();
    }
  }

  whyUnfinished(session: SessionSummary): Unfinished | undefined {
    return this.#unfinished.has(session.id) ? session.unfinished : undefined;
  }

  /** Changes what is listed, and starts again from the top. */
  choose(choices: Partial<LibraryPlace>): void {
    Object.assign(this.place, choices, { active: undefined, top: undefined });
  }

  isSelected(id: string): boolean {
    return this.#ticked.has(id);
  }

  select(ids: string[], on = !ids.every((id) => this.isSelected(id))): void {
    const changed = new Set(ids);
    const others = [...this.#ticked].filter((id) => !changed.has(id));
    this.#ticked = new Set(on ? [...others, ...ids] : others);
  }

  selectAll(): void {
    this.#ticked = new Set(this.rows.map(({ key }) => key));
  }

  /** From the row that the keyboard is on. */
  selectUpTo(row: Row): void {
    const keys = this.rows.map(({ key }) => key);
    const to = keys.indexOf(row.key);
    const from = keys.indexOf(this.place.active ?? row.key);
    this.select(
      from < 0 ? [row.key] : keys.slice(Math.min(from, to), Math.max(from, to) + 1),
      true,
    );
  }

  clearSelection(): void {
    this.#ticked = new Set();
  }
}

let list: LibraryList | undefined;

export function listOf(app: App): LibraryList {
  // In a root of its own: derived values stop with the component that made them.
  if (!list) $effect.root(() => void (list = new LibraryList(app)));
  return list as LibraryList;
}
