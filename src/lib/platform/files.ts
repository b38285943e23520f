import type { SourceFile } from '$lib/core/model/import';

export const pickedFiles = (files: Iterable<File>): SourceFile[] =>
  Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name }));

export const textFile = (name: string, text: string): SourceFile => ({
  file: new File([text], name),
  path: name,
});

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const batches: FileSystemEntry[][] = [];
  // A reader hands out a hundred entries at a time.
  do batches.push(await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
  while (batches.at(-1)?.length);
  return batches.flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<SourceFile[]> {
  if (entry.isDirectory) {
    const entries = await entriesOf(entry as FileSystemDirectoryEntry);
    // Agents' folders hold dangling links and files that come and go. They must not stop the rest.
    const found = await Promise.allSettled(entries.map(filesUnder));
    return found.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  }
  const file = await new Promise<File>((resolve, reject) =>
    (entry as FileSystemFileEntry).file(resolve, reject),
  );
  return [{ file, path: entry.fullPath.replace(/^\//, '') }];
}

/** The files of a drop or paste, folders included. Call it before the event handler returns. */
export async function transferredFiles({ items }: DataTransfer): Promise<SourceFile[]> {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesUnder(entry) : pickedFiles(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}
