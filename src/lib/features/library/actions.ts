import { progressOf } from '$lib/core/library/unfinished';
import { ROOT_ID } from '$lib/core/model/tree';
import { matchesKeys } from '$lib/platform/keys';
import type { App } from '$lib/state/app.svelte';
import type { LibraryEntry } from '$lib/state/library.svelte';
import { sessionClient } from '$lib/state/workspace.svelte';
import { listOf, type Row } from './list.svelte';

/** A session also counts as starred for a star on one of its nodes. This is its own star. */
export const hasOwnStar = ({ library }: App, session: LibraryEntry): boolean =>
  session.starred && library.marksOf(session).some(({ node, star }) => node === ROOT_ID && star);

export function toggleStar(app: App, session: LibraryEntry): void {
  const star = !hasOwnStar(app, session);
  void app.attempt(() =>
    app.annotations.edit(session.id, 'Star on the session', (editor) => editor.star(ROOT_ID, star)),
  );
}

export function rename(app: App, { id, title: value }: LibraryEntry): void {
  void app.attempt(async () => {
    const title = 'Rename the session';
    const name = await app.dialogs.ask({ title, label: 'Name (empty for the log’s own)', value });
    if (name !== undefined && name !== value)
      await app.annotations.edit(id, title, (editor) => editor.retitle(name));
  });
}

export function remove(app: App, ids: string[]): void {
  void app.attempt(async () => (await app.deleteSessions(ids)) && listOf(app).clearSelection());
}

/** Opens the brief for going on from the session's end. */
export async function resume(app: App, { id }: LibraryEntry): Promise<void> {
  await app.workspace.open(id);
  if (app.session?.id === id) await app.commands.run('session.resume');
}

/** Also forgets the dismissals of sessions that have changed or gone since. */
function setDismissed({ library, settings }: App, ids: string[], on: boolean): Promise<void> {
  const changed = new Set(ids);
  const entries = library.sessions.flatMap((session) => {
    const progress = progressOf(session);
    const stays = changed.has(session.id) ? on : settings.values.dismissed[session.id] === progress;
    return stays ? [[session.id, progress]] : [];
  });
  return settings.set('dismissed', Object.fromEntries(entries));
}

export function dismiss(app: App, ids: string[]): void {
  void app.attempt(async () => {
    await setDismissed(app, ids, true);
    const run = (): Promise<unknown> => app.attempt(() => setDismissed(app, ids, false));
    const message =
      ids.length > 1
        ? `Dismissed ${ids.length} sessions until they change`
        : 'Dismissed until it changes';
    app.toast(message, { action: { label: 'Undo', run } });
  });
}

export async function copyStandUp(app: App): Promise<void> {
  const { rows, range, unfinished } = listOf(app);
  const made = sessionClient().then((client) =>
    client.sessionWorker().libraryExits.standUp({
      ids: rows.map(({ key }) => key),
      range,
      unfinished: unfinished.map(({ session }) => session.id),
    }),
  );
  await app.copy(
    made.then(({ markdown }) => markdown),
    'the period as Markdown',
  );
}

export function handleKey(app: App, event: KeyboardEvent, { key, activity }: Row): void {
  const { session } = activity;
  const list = listOf(app);
  const is = (...keys: string[]): boolean => keys.some((key) => matchesKeys(event, key));
  const { selected } = list;
  const chosen = selected.length ? selected : [key];
  // The grid goes on to move the cursor.
  if (is('Shift+ArrowDown', 'Shift+ArrowUp')) return list.select([key], true);
  if (is(' ')) list.select([key]);
  else if (is('Mod+A')) list.selectAll();
  else if (is('Escape') && selected.length) list.clearSelection();
  else if (is('Delete', 'Mod+Backspace')) remove(app, chosen);
  else if (is('S')) toggleStar(app, session);
  else if (is('R', 'F2')) rename(app, session);
  else if (is('C')) void resume(app, session);
  else if (is('X') && list.whyUnfinished(session)) dismiss(app, chosen);
  else return;
  event.preventDefault();
}
