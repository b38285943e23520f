import { announce } from './changes';
import { database, write } from './database';

export interface Folder {
  id: string;
  handle: FileSystemDirectoryHandle;
}

/** The id in the `settings` change that tells tabs to look at the folders again. */
export const FOLDERS = 'folders';

export const announceFolders = (): void => announce({ kind: 'settings', ids: [FOLDERS] });

export async function listFolders(): Promise<Folder[]> {
  const { store } = (await database()).transaction('folders');
  const [ids, handles] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return handles.map((handle, index) => ({ id: ids[index] as string, handle }));
}

export async function hasFolder(id: string): Promise<boolean> {
  return (await (await database()).getKey('folders', id)) !== undefined;
}

export async function saveFolder({ id, handle }: Folder): Promise<void> {
  await write(['folders'], (transaction) => transaction.objectStore('folders').put(handle, id));
  announceFolders();
}

export async function removeFolder(id: string): Promise<void> {
  await write(['folders'], (transaction) => transaction.objectStore('folders').delete(id));
  announceFolders();
}

/** Ids of the threads that the user deleted, which a folder must not bring back. */
export async function listDeleted(): Promise<Set<string>> {
  return new Set(await (await database()).getAllKeys('deleted'));
}
