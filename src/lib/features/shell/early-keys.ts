import { isTyping } from '$lib/platform/keys';
import { nextTask } from '$lib/platform/tasks';
import type { App } from '$lib/state/app.svelte';
import { drawn } from '$lib/ui/Lazy.svelte';
import { focusTree } from './focus';

const HELD = /^(?:.|Arrow\w+|Page\w+|Home|End|Enter|Escape)$/u;

/** Keeps the keys typed while a session or a view is loading, and presses them once it is there. */
export class EarlyKeys {
  readonly #app: App;
  readonly #held: KeyboardEvent[] = [];

  constructor(app: App) {
    this.#app = app;
  }

  /** Call it in the capture phase. Once one key waits, later ones wait behind it. */
  hold(event: KeyboardEvent): void {
    if (!event.isTrusted || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!HELD.test(event.key) || !(this.#held.length || this.#mustWait(event))) return;
    event.preventDefault();
    event.stopPropagation();
    if (this.#held.push(event) === 1) void this.#replay();
  }

  /** A key waits while the tree is not drawn. An arrow key also waits until the tree has the focus. */
  #mustWait({ target, key }: KeyboardEvent): boolean {
    const { router, workspace } = this.#app;
    const isExpected = 'session' in router.route && !workspace.problem;
    if (!isExpected || target !== document.body) return false;
    return key.startsWith('Arrow') || !document.querySelector('#view [role=tree]');
  }

  async #replay(): Promise<void> {
    await this.#app.workspace.settled;
    for (let event; (event = this.#held[0]); this.#held.shift()) {
      // The key before may have opened a field, which takes the focus a task after it is drawn.
      await drawn();
      await nextTask();
      if (document.activeElement === document.body) await focusTree();
      const { key, code, shiftKey } = event;
      const again = new KeyboardEvent('keydown', {
        ...{ key, code, shiftKey },
        ...{ bubbles: true, cancelable: true },
      });
      const isUnused = document.activeElement?.dispatchEvent(again);
      // A key made by a script types nothing by itself.
      if (isUnused && isTyping(again) && [...key].length === 1)
        document.execCommand('insertText', false, key);
    }
  }
}
