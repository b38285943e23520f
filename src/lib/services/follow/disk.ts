import { steadyView } from '$lib/core/import/unpack/growing';
import type { SourceFile } from '$lib/core/model/import';

/** A file of a folder as it was when it was last looked at. */
export interface DiskFile extends SourceFile {
  handle: FileSystemFileHandle;
}

/** Large, busy, and never an agent's. */
export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** Files come and go while they are listed, and some are links that lead nowhere. */
export async function lookAt(
  path: string,
  handle: FileSystemFileHandle,
): Promise<DiskFile | undefined> {
  return handle.getFile().then(
    (file) => ({ path, handle, file }),
    () => undefined,
  );
}

/** Paths start with the folder's name, as they do when it is dropped. Fails if it cannot be read. */
export async function listFiles(
  folder: FileSystemDirectoryHandle,
  path = folder.name,
): Promise<DiskFile[]> {
  const found: Promise<DiskFile[]>[] = [];
  for await (const [name, handle] of folder) {
    const below = `${path}/${name}`;
    if (handle.kind === 'file')
      found.push(lookAt(below, handle).then((file) => (file ? [file] : [])));
    else if (!SKIPPED_FOLDERS.has(name)) found.push(listFiles(handle, below).catch(() => []));
  }
  return (await Promise.all(found)).flat();
}

export const isSameVersion = (one: File | undefined, other: File): boolean =>
  one?.size === other.size && one.lastModified === other.lastModified;

/** The file at its present size, readable while its agent goes on writing. */
export const steady = ({ path, handle, file }: DiskFile): SourceFile => ({
  path,
  file: steadyView(file, () => handle.getFile()),
});
