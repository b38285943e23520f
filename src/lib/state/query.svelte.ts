import { describeError } from '$lib/platform/errors';
import type { sessionWorker } from '$lib/platform/session-client';
import { coalesced } from './serial';
import { sessionClient } from './workspace.svelte';

type Worker = ReturnType<typeof sessionWorker>;

interface Question<Value> {
  /**
   * A key such as a node's id. While it stays the same, the old answer shows until the new one
   * comes.
   */
  about: string;
  ask: (worker: Worker) => Promise<Value>;
}

/** A component's question to the session worker, asked again when the state that it reads changes. */
export class Query<Value> {
  readonly #question: () => Question<Value>;
  readonly #wanted = $derived.by(() => this.#question());
  #answer: { to: Question<Value>; value?: Value; problem?: string } | undefined = $state.raw();
  readonly #shown = $derived(
    this.#answer?.to.about === this.#wanted.about ? this.#answer : undefined,
  );
  #asked: Question<Value> | undefined;

  // One at a time, so that holding an arrow key builds no queue in the worker.
  readonly #refresh = coalesced(async () => {
    const to = this.#asked;
    if (!to || to === this.#answer?.to) return;
    try {
      this.#answer = { to, value: await to.ask((await sessionClient()).sessionWorker()) };
    } catch (error) {
      this.#answer = { to, problem: describeError(error) };
    }
  });

  constructor(question: () => Question<Value>) {
    this.#question = question;
    $effect(() => {
      this.#asked = this.#wanted;
      void this.#refresh();
    });
  }

  get value(): Value | undefined {
    return this.#shown?.value;
  }

  get problem(): string | undefined {
    return this.#shown?.problem;
  }

  /** The answer to the question as it stands now. */
  async current(): Promise<Value> {
    await this.#refresh();
    if (this.value === undefined) throw new Error(this.problem ?? 'The selection changed.');
    return this.value;
  }
}
