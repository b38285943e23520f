import { SvelteSet } from 'svelte/reactivity';
import {
  filterSessions,
  groupedRows,
  sessionRow,
  sortSessions,
  type LibraryRow,
  type Listed,
} from '$lib/core/library/listing';
import { findHomes } from '$lib/core/library/projects';
import { DAY } from '$lib/core/library/recency';
import type { App } from '$lib/state/app.svelte';

interface Choices {
  text: string;
  agent?: string;
  project?: string;
  /** The last so many days, or the two dates. */
  period?: number | 'dates';
  firstDay: string;
  lastDay: string;
  starred: boolean;
}

const NO_CHOICES: Choices = { text: '', firstDay: '', lastDay: '', starred: false };

/** Without a zone, a date with a time is read as local. */
const timeOn = (day: string, time: string): number | undefined =>
  day ? Date.parse(`${day}T${time}`) : undefined;

/** What the library page shows. It outlives the page, so Back returns to the same place. */
export class LibraryList {
  // Assigned first in the constructor; the derived fields read it only later.
  readonly #app!: App;
  choices: Choices = $state({ ...NO_CHOICES });
  active: string | undefined = $state();
  now = $state(Date.now());
  readonly closed = new SvelteSet<string>();
  readonly whole = new SvelteSet<string>();
  #ticked: ReadonlySet<string> = $state.raw(new Set());

  readonly all = $derived(
    Array.from(findHomes(this.#app.library.sessions), ([session, home]) => ({ session, home })),
  );

  readonly isFiltered = $derived.by(() => {
    const { text, agent, project, period, starred } = this.choices;
    return !!(text.trim() || starred || period) || agent !== undefined || project !== undefined;
  });

  readonly shown = $derived.by(() => {
    const { period, firstDay, lastDay } = this.choices;
    const times =
      period === 'dates'
        ? { from: timeOn(firstDay, '00:00'), until: timeOn(lastDay, '23:59:59.999') }
        : { from: period && this.now - period * DAY };
    const passing = filterSessions(this.all, { ...this.choices, ...times });
    return sortSessions(passing, this.#app.settings.values.librarySort);
  });

  readonly rows: LibraryRow[] = $derived.by(() => {
    if (!this.#app.settings.values.libraryGroups) return this.shown.map((one) => sessionRow(one));
    const isFinding = this.choices.text.trim();
    return groupedRows(this.shown, isFinding ? { closed: new Set(), whole: 'all' } : this);
  });

  /** Only those that pass the filters, so that nothing filtered out is deleted by surprise. */
  readonly selected = $derived(
    this.shown.flatMap(({ session: { id } }) => (this.#ticked.has(id) ? id : [])),
  );

  constructor(app: App) {
    this.#app = app;
  }

  clearFilters(): void {
    this.choices = { ...NO_CHOICES };
  }

  isSelected(sessions: Listed[]): boolean {
    return sessions.every(({ id }) => this.#ticked.has(id));
  }

  select(sessions: Listed[], on = !this.isSelected(sessions)): void {
    const ids = new Set(sessions.map(({ id }) => id));
    const others = [...this.#ticked].filter((id) => !ids.has(id));
    this.#ticked = new Set(on ? [...others, ...ids] : others);
  }

  selectAll(): void {
    this.#ticked = new Set(this.shown.map(({ session }) => session.id));
  }

  /** From the row that the keyboard is on. */
  selectUpTo(row: LibraryRow): void {
    const to = this.rows.indexOf(row);
    const from = this.rows.findIndex(({ key }) => key === (this.active ?? row.key));
    const range = this.rows.slice(Math.min(from, to), Math.max(from, to) + 1);
    const sessions = range.flatMap((one) => (one.kind === 'session' ? one.session : []));
    this.select([...sessions, ...row.sessions], true);
  }

  clearSelection(): void {
    this.#ticked = new Set();
  }

  fold(project: string, open: boolean): void {
    if (open) this.closed.delete(project);
    else this.closed.add(project);
    if (!open) this.whole.delete(project);
    this.active = `project ${project}`;
  }
}

let list: LibraryList | undefined;

export function shelfOf(app: App): LibraryList {
  // In a root of its own: derived values stop with the component that made them.
  if (!list) $effect.root(() => void (list = new LibraryList(app)));
  return list as LibraryList;
}
