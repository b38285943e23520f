import { readSetting, writeSetting } from '$lib/storage/settings';
import type { Library, LibraryEntry } from './library.svelte';

const MOST_TABS = 12;

/** The sessions in the top bar. Each window has its own, and starts with those last stored. */
export class Tabs {
  // Assigned in the constructor; the derived field reads it only later.
  readonly #library!: Library;
  #ids: string[] = $state.raw([]);

  /**
   * The tabs to show. Deleted sessions are left out, and sessions that have since joined share one
   * tab.
   */
  readonly entries: LibraryEntry[] = $derived([
    ...new Set(this.#ids.flatMap((id) => this.#library.find(id) ?? [])),
  ]);

  constructor(library: Library) {
    this.#library = library;
  }

  async load(): Promise<void> {
    const stored = await readSetting<string[]>('tabs');
    this.#ids = Array.isArray(stored) ? stored : [];
  }

  add(id: string): void {
    const open = this.entries.map((entry) => entry.id);
    if (!open.includes(id)) this.#store([...open, id].slice(-MOST_TABS));
  }

  /** Returns the tab that takes its place. */
  close(id: string): string | undefined {
    const open = this.entries.map((entry) => entry.id);
    const rest = open.filter((other) => other !== id);
    this.#store(rest);
    return rest[open.indexOf(id)] ?? rest.at(-1);
  }

  #store(ids: string[]): void {
    this.#ids = ids;
    // A full disk must not stop a stored session from opening.
    writeSetting('tabs', ids).catch(() => undefined);
  }
}
