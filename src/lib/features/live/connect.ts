import { pickFolder } from '$lib/platform/files';
import { listFiles } from '$lib/services/follow/disk';
import type { App } from '$lib/state/app.svelte';
import {
  announceFolders,
  listFolders,
  removeFolder,
  saveFolder,
  type Folder,
} from '$lib/storage/folders';
import { folderLock } from './folders.svelte';

/** A file this fresh may be in the middle of a line, and is left to the follower. */
const STILL_WRITTEN_MS = 60_000;

const holds = async (outer: FileSystemDirectoryHandle, inner: FileSystemHandle): Promise<boolean> =>
  (await outer.resolve(inner).catch(() => null)) !== null;

/** Asks for a folder, imports it and remembers it. `onPicked` runs before the import. */
export async function connectFolder(app: App, onPicked: () => void): Promise<void> {
  const handle = await pickFolder({ id: 'agent-logs' });
  if (!handle) return;
  onPicked();
  // No file may have two followers.
  for (const known of await listFolders()) {
    if (await holds(known.handle, handle)) {
      announceFolders();
      return app.toast(`Already following “${known.handle.name}”`);
    }
    if (await holds(handle, known.handle)) await removeFolder(known.id);
  }

  const folder: Folder = { id: `${Date.now()}-${crypto.randomUUID()}`, handle };
  // The importer reads on every core, so the followers wait until it has done the bulk.
  await navigator.locks.request(folderLock(folder.id), async () => {
    await saveFolder(folder);
    const settled = (await listFiles(handle))
      .filter(({ file }) => Date.now() - file.lastModified > STILL_WRITTEN_MS)
      .map(({ file, path }) => ({ file, path }));
    if (!settled.length) return app.toast(`Following “${handle.name}”`);
    await app.importer.add(settled, { stay: true });
    // A follower would go on with the import that the user cancelled.
    if (app.importer.status === 'idle') await removeFolder(folder.id);
  });
}
