import { SvelteMap } from 'svelte/reactivity';
import type { App } from './app.svelte';
import { drafts, keyOf, type DraftPlace } from './drafts';

const PAUSE_MS = 600;

/** May run after the field has gone, so it gets the place that the text was typed for. */
export type Save = (place: DraftPlace, text: string) => Promise<void>;

/** Saves text fields as the user types, and loses nothing at a reload. See drafts.ts. */
export class Autosave {
  /**
   * Shown in place of the saved text while the user types. Saving redacts, which would move the
   * caret.
   */
  readonly #typed = new SvelteMap<string, string>();
  readonly #unsaved = new SvelteMap<string, { place: DraftPlace; text: string }>();
  readonly #app: App;
  readonly #save: Save;
  #focused: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(app: App, save: Save) {
    this.#app = app;
    this.#save = save;
    void app.attempt(() => drafts.warmUp());
  }

  /** Undefined where the saved text is the one to show. */
  typedAt(place: DraftPlace): string | undefined {
    return this.#typed.get(keyOf(place));
  }

  type(place: DraftPlace, text: string, saved: string): void {
    this.#typed.set(keyOf(place), text);
    this.#unsaved.set(keyOf(place), { place, text });
    drafts.hold(place, text, saved);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.flush, PAUSE_MS);
  }

  focus(place: DraftPlace): void {
    this.#focused = keyOf(place);
    void this.#app.attempt(() => drafts.prepare(place.session));
  }

  readonly blur = (): void => {
    this.#focused = undefined;
    // A blur can come from the field's removal, in the middle of an update.
    queueMicrotask(this.flush);
  };

  readonly flush = async (): Promise<void> => {
    clearTimeout(this.#timer);
    for (const [key, pending] of [...this.#unsaved]) {
      const { place, text } = pending;
      if (!(await this.#app.attempt(() => this.#save(place, text).then(() => true)))) continue;
      drafts.release(place, text);
      if (this.#unsaved.get(key) === pending) this.#unsaved.delete(key);
    }
    for (const key of [...this.#typed.keys()])
      if (key !== this.#focused && !this.#unsaved.has(key)) this.#typed.delete(key);
  };
}
