import { describeRestore } from '$lib/core/backup/describe';
import type { App } from '$lib/state/app.svelte';
import { withProgress } from './progress.svelte';

/** Throws unless all of the backup could be read. */
export async function restoreFrom(app: App, file: File): Promise<void> {
  const { library, settings, workspace } = app;
  const report = await withProgress(
    app,
    { title: 'Restoring the backup', total: file.size },
    ({ backup }, onProgress) => backup.restore(file, onProgress),
  );
  await Promise.all([library.loadSessions(), library.loadMarks(), settings.load()]);
  await workspace.changed();
  if (!report) return app.toast('Restore cancelled. Open the backup again to add the rest.');
  if (report.sessions) app.router.go({ page: '' });
  if (report.isCut || report.damaged) throw new Error(describeRestore(report));
  app.toast(describeRestore(report));
}
