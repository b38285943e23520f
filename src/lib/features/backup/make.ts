import { formatBytes } from '$lib/core/text/format';
import { download } from '$lib/platform/download';
import type { App } from '$lib/state/app.svelte';
import { withProgress } from './progress.svelte';

export async function makeBackup(app: App): Promise<void> {
  const file = await withProgress(app, { title: 'Backing up', total: 1 }, ({ backup }, onShare) =>
    backup.make(onShare),
  );
  if (!file) return;
  // Swedish dates are ISO dates, in local time.
  download(`coppice-backup-${new Date().toLocaleDateString('sv')}.jsonl.gz`, file);
  await app.settings.set('lastBackup', Date.now());
  app.toast(
    `Backup made (${formatBytes(file.size)}). It holds your private notes, so keep it safe.`,
  );
}
