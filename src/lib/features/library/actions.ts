import type { LibraryRow, Listed } from '$lib/core/library/listing';
import { ROOT_ID } from '$lib/core/model/tree';
import { matchesKeys } from '$lib/platform/keys';
import type { App } from '$lib/state/app.svelte';
import { shelfOf } from './list.svelte';

/** A session also counts as starred for a star on one of its nodes. This is its own star. */
export const hasOwnStar = ({ library }: App, session: Listed): boolean =>
  session.starred && library.marksOf(session).some(({ node, star }) => node === ROOT_ID && star);

export function toggleStar(app: App, session: Listed): void {
  const star = !hasOwnStar(app, session);
  void app.attempt(() =>
    app.annotations.edit(session.id, 'Star on the session', (editor) => editor.star(ROOT_ID, star)),
  );
}

export function rename(app: App, { id, title: value }: Listed): void {
  void app.attempt(async () => {
    const title = 'Rename the session';
    const name = await app.dialogs.ask({ title, label: 'Name (empty for the log’s own)', value });
    if (name !== undefined && name !== value)
      await app.annotations.edit(id, title, (editor) => editor.retitle(name));
  });
}

export function remove(app: App, ids: string[]): void {
  void app.attempt(async () => (await app.deleteSessions(ids)) && shelfOf(app).clearSelection());
}

export function openRow(app: App, row: LibraryRow): void {
  const { key } = row.home.project;
  if (row.kind === 'session') void app.workspace.open(row.session.id);
  else if (row.kind === 'project') shelfOf(app).fold(key, !row.expanded);
  else if (row.kind === 'more') shelfOf(app).whole.add(key);
}

export function handleKey(app: App, event: KeyboardEvent, row: LibraryRow): void {
  const list = shelfOf(app);
  const is = (...keys: string[]): boolean => keys.some((key) => matchesKeys(event, key));
  const session = row.kind === 'session' && row.session;
  const { selected } = list;
  // The grid goes on to move the cursor.
  if (session && is('Shift+ArrowDown', 'Shift+ArrowUp')) return list.select([session], true);
  if (is(' ')) list.select(row.sessions);
  else if (is('Mod+A')) list.selectAll();
  else if (is('Escape') && selected.length) list.clearSelection();
  else if (is('Delete', 'Mod+Backspace') && selected.length) remove(app, selected);
  else if (is('Delete', 'Mod+Backspace') && session) remove(app, [session.id]);
  else if (is('S') && session) toggleStar(app, session);
  else if (is('R', 'F2') && session) rename(app, session);
  else if (is('ArrowLeft', 'ArrowRight') && (row.level > 1 ? is('ArrowLeft') : !session))
    list.fold(row.home.project.key, is('ArrowRight'));
  else return;
  event.preventDefault();
}
