/** Changes files in the user's folder, and only those that carry Coppice's mark. */

import { OWN_MARK, type HistoryFile } from '$lib/core/history/names';

/** A skill file has its front matter before the mark. */
const MARKED = new RegExp(`^(?:---\\n[^]{0,500}?\\n---\\n\\n)?${OWN_MARK}`);
const HEAD_BYTES = 1024;

async function isOwn(handle: FileSystemFileHandle): Promise<boolean> {
  return MARKED.test(await (await handle.getFile()).slice(0, HEAD_BYTES).text());
}

export async function entriesOf(
  folder: FileSystemDirectoryHandle,
): Promise<Map<string, FileSystemFileHandle | FileSystemDirectoryHandle>> {
  const entries = new Map<string, FileSystemFileHandle | FileSystemDirectoryHandle>();
  for await (const [name, handle] of folder) entries.set(name, handle);
  return entries;
}

/** Returns false where somebody else's file has the name. */
export async function writeOwn(
  folder: FileSystemDirectoryHandle,
  { name, text }: HistoryFile,
): Promise<boolean> {
  const handle = await folder.getFileHandle(name, { create: true });
  const file = await handle.getFile();
  // An empty file was just made, or is what an interrupted write left.
  if (file.size && !(await isOwn(handle))) return false;
  if (file.size && (await file.text()) === text) return true;
  const stream = await handle.createWritable();
  await stream.write(text);
  await stream.close();
  return true;
}

/** Makes `files` the only files of Coppice's in a folder. Gives the names that it could not write. */
export async function replaceOwn(
  folder: FileSystemDirectoryHandle,
  files: HistoryFile[],
  spared: string[] = [],
): Promise<string[]> {
  const kept = new Set([...files.map(({ name }) => name), ...spared]);
  for (const [name, handle] of await entriesOf(folder))
    if (handle.kind === 'file' && !kept.has(name) && (await isOwn(handle)))
      await folder.removeEntry(name);
  const written = await Promise.all(files.map((file) => writeOwn(folder, file)));
  return files.flatMap(({ name }, index) => (written[index] ? [] : name));
}
