import { chained, reversed, writesFor, type MarkChange } from '$lib/core/annotations/change';
import { MarkEditor } from '$lib/core/annotations/editor';
import { drafts } from './drafts';
import type { Library } from './library.svelte';
import { queue } from './serial';
import { sessionClient, type Workspace } from './workspace.svelte';

const UNDO_STEPS = 100;

interface Step {
  session: string;
  /** What was done, such as "Star 7". */
  title: string;
  changes: MarkChange[];
}

/** Edits to the user's annotations of any session, with undo and redo. */
export class Annotations {
  #done: Step[] = $state.raw([]);
  #undone: Step[] = $state.raw([]);
  readonly #library: Library;
  readonly #workspace: Workspace;
  readonly #inTurn = queue();

  constructor(library: Library, workspace: Workspace) {
    this.#library = library;
    this.#workspace = workspace;
  }

  /**
   * All that `change` does is one undo step, or nothing if it throws. Resolves once the session
   * shows it: `await app.annotations.edit(id, 'Star 7', (editor) => editor.star(node.id))`. With `merge`,
   * it extends the last step if that has the same title, as the saves of one note do.
   */
  edit<Result>(
    id: string,
    title: string,
    change: (editor: MarkEditor) => Result,
    { merge = false } = {},
  ): Promise<Result> {
    return this.#inTurn(async () => {
      const session = await this.#workspace.load(id);
      const editor = new MarkEditor(session.summary, session.loggedNodes, session.marks);
      const result = change(editor);
      const step = { session: session.id, title, changes: editor.changes() };
      if (step.changes.length) {
        await this.#write(step.changes);
        const last = this.#done.at(-1);
        const joined =
          merge &&
          last?.title === title &&
          last.session === step.session &&
          chained(last.changes, step.changes);
        this.#done = joined
          ? this.#done.with(-1, { ...step, changes: joined })
          : [...this.#done, step].slice(-UNDO_STEPS);
        this.#undone = this.#undone.filter((other) => !this.#isIn(other, id));
      }
      return result;
    });
  }

  /** The step that `undo` would take back: the session's last, or the last of any. */
  lastDone(session?: string): Step | undefined {
    return this.#done.findLast((step) => this.#isIn(step, session));
  }

  lastUndone(session?: string): Step | undefined {
    return this.#undone.findLast((step) => this.#isIn(step, session));
  }

  /** Returns the title of the step, if there was one. */
  undo(session?: string): Promise<string | undefined> {
    return this.#undo(() => this.lastDone(session));
  }

  /** For an Undo button: takes back the step that was just done, whatever is done after it. */
  undoerOfLast(session: string): () => Promise<unknown> {
    const step = this.lastDone(session);
    return () => this.#undo(() => this.#done.find((other) => other === step));
  }

  #undo(find: () => Step | undefined): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const step = find();
      if (!step) return undefined;
      await this.#write(reversed(step.changes));
      this.#done = this.#done.filter((other) => other !== step);
      this.#undone = [...this.#undone, step];
      return step.title;
    });
  }

  redo(session?: string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const step = this.lastUndone(session);
      if (!step) return undefined;
      await this.#write(step.changes);
      this.#undone = this.#undone.filter((other) => other !== step);
      this.#done = [...this.#done, step];
      return step.title;
    });
  }

  /** Makes an empty tree and returns its session id. */
  async createTree(title: string): Promise<string> {
    const id = await (await sessionClient()).sessionWorker().annotations.createTree(title);
    await this.#library.loadSessions();
    return id;
  }

  forget(): void {
    drafts.forget();
    this.#done = [];
    this.#undone = [];
  }

  /** Whether an undo step belongs to the session. The steps of a deleted session never do. */
  #isIn(step: Step, session: string | undefined): boolean {
    const entry = this.#library.find(step.session);
    return !!entry && (!session || entry === this.#library.find(session));
  }

  async #write(changes: MarkChange[]): Promise<void> {
    const { save, remove } = writesFor(changes, this.#library.marks);
    await (await sessionClient()).sessionWorker().annotations.save(save, remove);
    await this.#library.loadMarks();
  }
}
