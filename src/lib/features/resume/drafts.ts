/** What the user types for resuming from a node. It is stored in the node's mark, as a note is. */

import { marksByNode, type MarkedNode } from '$lib/core/annotations/apply';
import { draftIn, type DraftName } from '$lib/core/model/mark';
import type { App } from '$lib/state/app.svelte';
import { Autosave } from '$lib/state/autosave.svelte';
import type { DraftPlace } from '$lib/state/drafts';
import type { OpenSession } from '$lib/state/session.svelte';

export const TITLES: Record<DraftName['field'], string> = {
  goal: 'Goal',
  folder: 'Folder to work in',
  answer: 'Other answer',
  continue: 'Edit of the brief',
  fork: 'Edit of the brief',
  explore: 'Edit of the brief',
};
const PREVIEW_PAUSE_MS = 500;

function nameAt({ kind }: DraftPlace): DraftName {
  const [, field, question, answer] = kind.split(' ') as [string, DraftName['field'], ...string[]];
  return { field, ...(question && { question: Number(question) }), ...(answer && { answer }) };
}

export const placeOf = (session: string, node: string, name: DraftName): DraftPlace => ({
  kind: ['resume', name.field, name.question ?? [], name.answer ?? []].flat().join(' '),
  session,
  node,
});

/** `textFor` gets what is stored there now. */
export async function saveDraft(
  app: App,
  place: DraftPlace,
  textFor: (stored: string) => string,
): Promise<void> {
  // A preview is not stored yet, so nothing can be marked in it.
  while (app.session?.id === place.session && app.session.preview)
    await new Promise((resolve) => setTimeout(resolve, PREVIEW_PAUSE_MS));
  if (!app.library.find(place.session)) return;
  const session = await app.workspace.load(place.session);
  const [name, node] = [nameAt(place), session.byId.get(place.node)];
  // The node may have gone meanwhile. Its mark then shows on the nearest one that remains.
  const stored = (): string => draftIn(marksByNode(session.marks).get(place.node), name);
  await app.annotations.edit(
    session.id,
    `${TITLES[name.field]} at ${node?.number ?? 'a node'}`,
    (editor) => editor.setDraft(place.node, name, textFor(stored())),
    { merge: true },
  );
}

type At = { session: OpenSession; node: MarkedNode };

/** The node that stores a node's drafts. A group of repeated steps has no mark, so its step does. */
export const keeperOf = ({ session, node }: At): MarkedNode =>
  session.byId.get(node.id) ?? session.byId.get(session.loggedNode(node).id) ?? node;

/** One for all fields, so that the brief follows a goal before that is saved. */
let autosave: Autosave | undefined;

/** One text field of a node. Bind `text`, and give the field `events`. */
export class Draft {
  readonly #autosave: Autosave;
  readonly #place: DraftPlace;
  readonly #saved: () => string;

  constructor(app: App, at: At, name: DraftName) {
    const [session, node] = [at.session, keeperOf(at)];
    this.#autosave = autosaveOf(app);
    this.#place = placeOf(session.id, node.id, name);
    this.#saved = () => draftIn(session.byId.get(node.id)?.mark, name);
  }

  get text(): string {
    return this.#autosave.typedAt(this.#place) ?? this.#saved();
  }

  set text(text: string) {
    this.#autosave.type(this.#place, text, this.#saved());
  }

  /** Whether the user is at it, even if they have just emptied it. */
  get isTyped(): boolean {
    return this.#autosave.typedAt(this.#place) !== undefined;
  }

  get events(): { onfocus: () => void; onblur: () => void } {
    return { onfocus: () => this.#autosave.focus(this.#place), onblur: this.#autosave.blur };
  }

  /** Sets the text from outside the field, and resolves once that is stored. */
  replace(text: string): Promise<void> {
    this.text = text;
    return this.#autosave.flush();
  }
}

/** Call it once outside a derived value, which would not see changes to state that it made itself. */
export const autosaveOf = (app: App): Autosave =>
  (autosave ??= new Autosave(app, (place, text) => saveDraft(app, place, () => text)));
