import type { Names } from '$lib/core/agent-tools/answers';
import { sessionNamed } from '$lib/core/agent-tools/names';
import type { MarkedNode } from '$lib/core/annotations/apply';
import type { MarkEditor } from '$lib/core/annotations/editor';
import { sessionWorker } from '$lib/platform/session-client';
import type { App } from '$lib/state/app.svelte';
import type { LibraryEntry } from '$lib/state/library.svelte';
import type { OpenSession } from '$lib/state/session.svelte';

/** For what the agent sent, and for error messages. All that a session tells comes from an exit. */
export const redacted = async <Value>(value: Value): Promise<Value> =>
  (await sessionWorker().annotations.redact(value)) as Value;

/** Where an agent works: finds what it names, and keeps its cursor in each session. */
export class ToolContext {
  readonly #cursors = new Map<string, string>();

  constructor(readonly app: App) {}

  entry(name: string): LibraryEntry {
    return sessionNamed(this.app.library.sessions, name);
  }

  /** The named session, else the open one, else the one that was open last or the only one. */
  async session(name: string | undefined): Promise<OpenSession> {
    const { workspace, library } = this.app;
    await workspace.settled;
    if (!name && this.app.session?.preview)
      throw new Error('The open session is still being imported. Try again in a moment.');
    const entry = name
      ? this.entry(name)
      : (library.find(this.app.session?.id ?? workspace.lastShown ?? '') ??
        (library.sessions.length === 1 ? library.sessions[0] : undefined));
    if (!entry) throw new Error('No session is open. Pass "session"; list_sessions shows them.');
    return workspace.load(entry.id);
  }

  /** The named or open session, else a new tree. */
  async canvas(name: string | undefined, title: string): Promise<OpenSession> {
    await this.app.workspace.settled;
    return this.session(
      name ?? this.app.session?.id ?? (await this.app.annotations.createTree(title)),
    );
  }

  /** The last node that the agent touched, else the one that the user selected. */
  cursor(session: OpenSession): MarkedNode | undefined {
    const { byId, selected } = session;
    return byId.get(this.#cursors.get(session.id) ?? '') ?? byId.get(selected?.id ?? '');
  }

  async node(session: OpenSession, name: string | number | undefined): Promise<MarkedNode> {
    const node =
      name === undefined
        ? this.cursor(session)
        : session.byId.get(
            await sessionWorker().exits.toolFind(session.id, { name: String(name) }),
          );
    if (!node) throw new Error('Pass "node": a number, an id or a label from get_tree.');
    return node;
  }

  /** One undo step, shown on screen. `change` returns the node that becomes the cursor. */
  async edit(
    session: OpenSession,
    title: string,
    change: (editor: MarkEditor) => string,
  ): Promise<string> {
    const id = await this.app.annotations.edit(session.id, `${title} (agent)`, change);
    this.#cursors.set(session.id, id);
    if (this.app.session !== session) await this.app.workspace.open(session.id);
    // An open pane stays on its node, where the user may be typing.
    if (!session.paneOpen || !session.selected) session.select(id, { replace: true });
    session.reveal(id);
    return id;
  }

  names(id: string, nodes: string[]): Promise<Names> {
    return sessionWorker().exits.toolNames(id, { nodes });
  }

  async describe({ id }: OpenSession, node: string): Promise<object> {
    return { session: id, ...(await this.names(id, [node])).nodes[node] };
  }
}
