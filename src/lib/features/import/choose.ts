/**
 * Asks the user for files or a folder. Chromium's pickers give handles, which can reopen a log that
 * is still being written. But they refuse some folders, such as ~/Library, ~/.config and AppData. The
 * plain dialog of an `<input>` opens any folder, and every browser has it.
 */

import { filesOfHandles } from '$lib/platform/files';
import type { App } from '$lib/state/app.svelte';

type Wanted = 'files' | 'folder';

/** Nobody closes a dialog this soon, so the browser never showed it: a policy may forbid it, say. */
const UNSEEN_WITHIN_MS = 250;
/** Pickers with one id start in the folder that was last picked. */
const id = 'agent-logs';

export const chooseInPlainDialog = (wanted: Wanted): void =>
  document.getElementById(`open-${wanted}`)?.click();

export async function choose(app: App, wanted: Wanted): Promise<void> {
  const asked = performance.now();
  const picking =
    wanted === 'files'
      ? window.showOpenFilePicker?.({ id, multiple: true })
      : window.showDirectoryPicker?.({ id }).then((folder) => [folder]);
  if (!picking) return chooseInPlainDialog(wanted);
  const handles = await picking.catch(() => undefined);
  if (handles) return void app.importer.add(filesOfHandles(handles));
  // A picker that was seen and closed needs no answer. If it refused a folder, it has said so itself.
  if (performance.now() - asked >= UNSEEN_WITHIN_MS) return;
  if (navigator.userActivation.isActive) return chooseInPlainDialog(wanted);
  // A dialog opens only in answer to a click or a key, and the picker used that up.
  app.toast('The browser did not open its picker.', {
    action: { label: 'Use the plain dialog', run: () => chooseInPlainDialog(wanted) },
  });
}
