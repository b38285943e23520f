import type { MarkedNode } from '$lib/core/annotations/apply';
import type { AddedKind, MarkEditor } from '$lib/core/annotations/editor';
import { ROOT_ID } from '$lib/core/model/tree';
import { shorten } from '$lib/core/text/shorten';
import type { App } from '$lib/state/app.svelte';
import type { DraftPlace } from '$lib/state/drafts';
import type { OpenSession } from '$lib/state/session.svelte';

export type NodeAction = (node: MarkedNode, session: OpenSession, app: App) => Promise<void>;

/** For the title of an undo step. */
export const nameOf = (node: Pick<MarkedNode, 'number' | 'label'>): string =>
  node.number ?? `“${shorten(node.label, 40)}”`;

export const toggleStar: NodeAction = ({ id, ...node }, session, { annotations }) =>
  // The star is read inside the queued edit, so that two quick presses cancel out.
  annotations.edit(session.id, `Star on ${nameOf(node)}`, (editor) =>
    editor.star(id, !session.byId.get(id)?.mark?.star),
  );

export const rename: NodeAction = async (node, session, { dialogs, annotations }) => {
  const root = node.id === ROOT_ID;
  const value = root ? session.title : node.label;
  const label = await dialogs.ask({
    title: root ? 'Rename the session' : `Rename ${nameOf(node)}`,
    label: node.mark?.added ? 'Name' : 'Name (empty for the log’s own)',
    value,
    placeholder: node.loggedLabel,
  });
  if (label === undefined || label === value) return;
  await annotations.edit(session.id, `Rename ${nameOf(node)}`, (editor) =>
    editor.rename(node.id, label),
  );
};

export const add =
  (kind: AddedKind): NodeAction =>
  async (parent, session, { dialogs, annotations }) => {
    const title = `Add ${kind === 'insight' ? 'an' : 'a'} ${kind} under ${nameOf(parent)}`;
    const label = await dialogs.ask({ title, label: 'Name', action: 'Add' });
    if (!label) return;
    const id = await annotations.edit(session.id, title, (editor) =>
      editor.add(parent.id, kind, label),
    );
    session.goTo(id, { tab: 'notes' });
  };

export const addBeside: NodeAction = async (node, session, app) => {
  const parent = session.byId.get(node.parent ?? '');
  if (parent) await add('topic')(parent, session, app);
};

export const move: NodeAction = async (node, session, { dialogs, annotations }) => {
  const parent = await dialogs.open<string>('move-node', { session, node });
  if (!parent) return;
  await annotations.edit(session.id, `Move ${nameOf(node)}`, (editor) =>
    editor.move(node.id, parent),
  );
  session.reveal(node.id);
};

export const remove: NodeAction = async (node, session, app) => {
  await app.annotations.edit(session.id, `Delete ${nameOf(node)}`, (editor) =>
    editor.remove(node.id),
  );
  const undo = app.annotations.undoerOfLast(session.id);
  session.select(node.parent ?? undefined, { replace: true });
  const run = (): Promise<unknown> => app.attempt(undo);
  app.toast(`Deleted ${nameOf(node)}`, { action: { label: 'Undo', run } });
};

export async function newTree({ dialogs, annotations, workspace }: App): Promise<void> {
  const title = await dialogs.ask({ title: 'New empty tree', label: 'Title', action: 'Create' });
  if (title === undefined) return;
  const id = await annotations.createTree(title || 'Untitled tree');
  await workspace.open(id, { node: ROOT_ID, tab: 'notes' });
}

/** Saves a note or a topic's text. `textFor` gets what is stored there now. */
export function saveText(
  { annotations, workspace }: App,
  { kind, session: id, node }: DraftPlace,
  textFor: (stored: string) => string,
): Promise<void> {
  return workspace.load(id).then((session) => {
    const shown = session.byId.get(node);
    const title = `${kind === 'note' ? 'Note on' : 'Text of'} ${shown ? nameOf(shown) : 'an earlier node'}`;
    const save = (editor: MarkEditor): void => {
      const mark = session.marks.find((one) => one.node === node);
      if (kind === 'note') editor.note(node, textFor(mark?.note ?? ''));
      else editor.setText(node, textFor(mark?.text ?? ''));
    };
    return annotations.edit(id, title, save, { merge: true });
  });
}
