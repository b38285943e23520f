import type { App } from '$lib/state/app.svelte';
import { runUpkeep, type UpkeepTask } from '$lib/state/upkeep.svelte';

const DIALOG = 'backup-progress';

/** Runs a task behind a dialog with a bar from 0 to `total`. Gives nothing if the user cancels. */
export async function withProgress<Result>(
  { dialogs }: App,
  { title, total }: { title: string; total: number },
  task: UpkeepTask<Result>,
): Promise<Result | undefined> {
  const cancel = new AbortController();
  const progress = $state({ done: 0, total });
  void dialogs.open(DIALOG, { title, progress }).then(() => cancel.abort());
  try {
    return await runUpkeep(cancel.signal, (done) => (progress.done = done), task);
  } catch (error) {
    if (cancel.signal.aborted) return undefined;
    throw error;
  } finally {
    if (!cancel.signal.aborted) dialogs.close(DIALOG);
  }
}
