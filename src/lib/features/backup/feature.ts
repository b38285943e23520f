import type { App } from '$lib/state/app.svelte';
import type { Feature } from '$lib/state/feature';
import { onChange } from '$lib/storage/changes';
import { eraseEverything } from '$lib/storage/erase';

let isErasing = false;

/** A fresh page has no worker, cache, undo step or address left from before. */
const startAfresh = (): void => location.replace(location.pathname + location.search);

async function erase({ dialogs }: App): Promise<void> {
  isErasing = await dialogs.confirm({
    title: 'Erase everything?',
    message:
      'All sessions, notes, settings and followed folders go from this browser, in every tab. Log files on disk are not touched, but agents remove old logs, so this may be the only copy.',
    action: 'Erase everything',
    danger: true,
  });
  if (!isErasing) return;
  try {
    await eraseEverything();
  } catch (error) {
    isErasing = false;
    throw error;
  }
  startAfresh();
}

export default {
  commands: [
    {
      id: 'backup.make',
      title: 'Back up the library',
      when: ({ library }) => library.sessions.length,
      run: async (app) => (await import('./make')).makeBackup(app),
    },
    {
      id: 'backup.restore',
      title: 'Restore a backup…',
      run: ({ commands }) => commands.run('import.files'),
    },
    { id: 'library.erase', title: 'Erase everything…', run: erase },
  ],
  dialogs: [{ id: 'backup-progress', component: () => import('./Progress.svelte') }],
  settings: [{ title: 'Your data', order: 80, component: () => import('./DataSettings.svelte') }],
  start(app) {
    app.importer.restoreWith(async (file) => (await import('./restore')).restoreFrom(app, file));
    onChange(({ kind }) => {
      if (kind !== 'erased') return;
      app.importer.cancel();
      app.dialogs.close();
      if (!isErasing) startAfresh();
    });
  },
} satisfies Feature;
