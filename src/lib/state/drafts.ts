/**
 * Keeps typed text that is not saved yet across a reload or a closed tab.
 *
 * Saving goes through a worker and IndexedDB, and a page that is closing waits for neither. Only
 * localStorage can be written then. So a draft stays in memory while the page lives, and as the page
 * goes it is redacted on the spot and left in localStorage for the next start to save.
 */
import { bothTexts } from '$lib/core/annotations/both-texts';
import { digest } from '$lib/core/model/digest';

/** Where a text belongs. `kind` says what it is, such as `note`, and after a space which one. */
export interface DraftPlace {
  kind: string;
  session: string;
  node: string;
}

interface Draft {
  place: DraftPlace;
  text: string;
  /** A digest of the saved text that it replaces. */
  replaces: string;
}

const PREFIX = 'coppice-draft ';

export const keyOf = ({ kind, session, node }: DraftPlace): string =>
  `${PREFIX}${kind} ${session} ${node}`;

/** Gives nothing where the browser denies storage, or it is full. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const storedKeys = (): string[] =>
  withStorage(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];

class Drafts {
  readonly #unsaved = new Map<string, Draft>();
  #redact: { session: string; clean: (text: string) => string } | undefined;

  /** Loads the redactor ahead of time, since a page may close within a moment of the first key. */
  warmUp(): Promise<typeof import('$lib/services/typed-text')> {
    return import('$lib/services/typed-text');
  }

  /** Call it when a field gets the focus: the redactor must be loaded before the page closes. */
  async prepare(session: string): Promise<void> {
    const { typedTextRedactor } = await this.warmUp();
    const redactor = await typedTextRedactor([session]);
    this.#redact = { session, clean: (text) => redactor.scrub<string>(redactor.deep(text)) };
  }

  hold(place: DraftPlace, text: string, saved: string): void {
    this.#unsaved.set(keyOf(place), { place, text, replaces: digest(saved) });
    addEventListener('beforeunload', this.#leave);
    document.addEventListener('visibilitychange', this.#leave);
  }

  /** `text` is saved. A draft that has gone further since stays. */
  release(place: DraftPlace, text: string): void {
    const key = keyOf(place);
    if (this.#unsaved.get(key)?.text !== text) return;
    this.#unsaved.delete(key);
    withStorage((storage) => storage.removeItem(key));
    if (!this.#unsaved.size) removeEventListener('beforeunload', this.#leave);
  }

  /**
   * Call it at the start, to save what an earlier page left. `textFor` takes the text that is stored
   * now: if another tab has changed that meanwhile, both are kept.
   */
  async recover(
    kinds: string[],
    save: (place: DraftPlace, textFor: (stored: string) => string) => Promise<void>,
  ): Promise<void> {
    for (const key of storedKeys()) {
      const draft = withStorage((storage) => JSON.parse(storage.getItem(key) ?? '') as Draft);
      if (!draft || !kinds.includes(draft.place.kind.replace(/ .*/, ''))) continue;
      const { place, text, replaces } = draft;
      await save(place, (stored) =>
        digest(stored) === replaces ? text : bothTexts(stored, text, 'Typed in another tab:'),
      );
      localStorage.removeItem(key);
    }
  }

  forget(): void {
    this.#unsaved.clear();
    this.#redact = undefined;
    for (const key of storedKeys()) localStorage.removeItem(key);
  }

  /** If a draft cannot be redacted and stored, the browser asks before it leaves the page. */
  readonly #leave = (event: Event): void => {
    const redact = this.#redact;
    for (const [key, draft] of this.#unsaved) {
      const isKept =
        redact?.session === draft.place.session &&
        withStorage((storage) => {
          storage.setItem(key, JSON.stringify({ ...draft, text: redact.clean(draft.text) }));
          return true;
        });
      if (!isKept) event.preventDefault();
    }
  };
}

export const drafts = new Drafts();
