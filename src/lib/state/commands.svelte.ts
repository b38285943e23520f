import { untrack } from 'svelte';
import { isTyping, matchesKeys } from '$lib/platform/keys';
import type { MenuItem } from '$lib/ui/menu';
import type { App } from './app.svelte';
import type { Command } from './feature';

export class Commands {
  all: Command[] = $state.raw([]);
  readonly #app: App;

  constructor(app: App, commands: Command[]) {
    this.#app = app;
    this.all = commands;
  }

  /** For commands that need a mounted component: `$effect(() => app.commands.add([...]))`. */
  add(commands: Command[]): () => void {
    this.all = [...untrack(() => this.all), ...commands];
    return () => {
      // A teardown reads state as it was before the change that caused it.
      queueMicrotask(() => (this.all = this.all.filter((command) => !commands.includes(command))));
    };
  }

  get available(): Command[] {
    return this.all.filter((command) => this.allows(command));
  }

  find(id: string): Command | undefined {
    return this.all.findLast((command) => command.id === id);
  }

  allows(command: Command): boolean {
    return !command.when || !!command.when(this.#app);
  }

  async run(id: string): Promise<void> {
    const command = this.find(id);
    if (command && this.allows(command)) await this.#app.attempt(() => command.run(this.#app));
  }

  /** Menu items for the commands that can run now, with a line between the groups. */
  menu(groups: string[][]): MenuItem[] {
    return groups
      .map((ids) => ids.flatMap((id) => this.find(id) ?? []).filter((one) => this.allows(one)))
      .filter((commands) => commands.length)
      .flatMap((commands, group) =>
        commands.map((command, index) => ({
          label: command.title,
          keys: command.keys?.[0],
          divided: group > 0 && index === 0,
          run: () => this.run(command.id),
        })),
      );
  }

  /** A component keeps a key for itself with `preventDefault`. */
  handleKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing) return;
    const busy =
      isTyping(event) ||
      !!document.querySelector('dialog[open], [role=menu], [role=note]:popover-open');
    const command = this.all.findLast(
      (command) =>
        (command.everywhere || !busy) &&
        command.keys?.some((keys) => matchesKeys(event, keys)) &&
        this.allows(command),
    );
    if (!command) return;
    event.preventDefault();
    void this.run(command.id);
  }
}
