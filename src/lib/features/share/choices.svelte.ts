import { SvelteMap } from 'svelte/reactivity';
import { parseNumbers } from '$lib/core/share/numbers';
import type { ListedWord } from '$lib/core/model/memory';
import { ROOT_ID } from '$lib/core/model/tree';
import { DEFAULT_SHARE, type Part } from '$lib/core/outgoing/selection';
import { idOfWord, isSameWord, withWords, type Word } from '$lib/core/redact/words';
import type { ShareJob } from '$lib/services/share';
import type { OpenSession } from '$lib/state/session.svelte';
import type { Settings } from '$lib/state/settings.svelte';

export type Picking = 'numbers' | 'starred' | 'filtered';

/**
 * By the id of a digest: the text that it stands for. These may be secrets, so they are known only
 * until the page is closed. The digests keep them out of shares after that too.
 */
const clearTexts = new SvelteMap<string, string>();

/** What the user has chosen in one opening of the dialog. All but removals starts from the safe defaults. */
export class Choices {
  // Assigned first in the constructor; the derived fields read it only later.
  readonly session!: OpenSession;
  readonly settings!: Settings;
  readonly #sitting = crypto.randomUUID();

  kind: Part['kind'] = $state('whole');
  picking: Picking = $state('numbers');
  numbers = $state('');
  level = $state(DEFAULT_SHARE.level);
  thinking = $state(DEFAULT_SHARE.thinking);
  notes = $state(DEFAULT_SHARE.notes);
  readonly #digests = $derived(
    this.session.summary.threads.flatMap(
      (thread) => this.settings.values.shareRemovals[thread] ?? [],
    ),
  );
  /** The removed texts that can be shown, and the digests of those from earlier visits. */
  readonly removed = $derived(
    this.#digests.flatMap((word) => clearTexts.get(idOfWord(word)) ?? []),
  );
  readonly removedEarlier = $derived(
    this.#digests.filter((word) => !clearTexts.has(idOfWord(word))),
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
    const { level, thinking, notes, session } = this;
    const request = { part: this.#part, level, thinking, notes, removed: this.#digests };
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

  constructor(session: OpenSession, settings: Settings) {
    this.session = session;
    this.settings = settings;
    const { number, turns, steps } = session.selected ?? {};
    this.numbers = number ?? (turns ?? steps)?.join('-') ?? '';
  }

  remove(texts: string[]): void {
    const digests = withWords(this.#digests, texts);
    for (const text of texts) {
      const word = digests.find((listed) => isSameWord(listed, text));
      if (word) clearTexts.set(idOfWord(word), text);
    }
    this.#setRemoved(digests);
  }

  restore(words: Word[]): void {
    this.#setRemoved(
      this.#digests.filter((listed) => !words.some((word) => isSameWord(listed, word))),
    );
  }

  #setRemoved(digests: ListedWord[]): void {
    const { id, summary } = this.session;
    const others = Object.entries(this.settings.values.shareRemovals).filter(
      ([thread]) => !summary.threads.includes(thread),
    );
    void this.settings.set('shareRemovals', { ...Object.fromEntries(others), [id]: digests });
  }

  /** A node that only groups steps on screen stands for those steps. */
  #logged(ids: Iterable<string>): string[] {
    return [...ids].flatMap((id) => this.session.shape.byId.get(id)?.members ?? id);
  }
}
