import { steadyCopy, type Reopen } from '$lib/core/import/unpack/growing';
import type { SourceFile } from '$lib/core/model/import';
import { listFiles } from '$lib/services/follow/disk';
import { nextTask } from './tasks';

interface Found extends SourceFile {
  reopen?: Reopen;
}

/** A file that was written this recently may be written to again before it is imported. */
const LIVE_FOR_MS = 5 * 60_000;
/** Few agents run at once. Many fresh files are a folder that was just copied. */
const MOST_COPIES = 32;
const MOST_COPIED_BYTES = 300e6;
const LONGEST_TASK_MS = 20;

/** A database's own file changes seldom, since its news go to the `-wal` file first. */
const mayBeLog = ({ path }: Found): boolean =>
  !path.includes('/') || /(?:\.jsonl?|-wal)$/.test(path);

/**
 * Copies the logs that an agent may still be writing, since the browser would refuse to read them
 * after their next line. An input's file cannot be reopened, so each copy starts as soon as it can.
 */
async function heldStill(found: Found[]): Promise<SourceFile[]> {
  const copies = new Map<Found, Promise<File>>();
  let copiedBytes = 0;
  let taskStart = performance.now();
  let live: Found[] = [];
  const copyNewest = (): void => {
    for (const source of live.sort((a, b) => b.file.lastModified - a.file.lastModified)) {
      const { file, reopen } = source;
      // A file of the last seconds is copied even if older ones have used up the count.
      const most = Date.now() - file.lastModified < 3000 ? 2 * MOST_COPIES : MOST_COPIES;
      if (copies.size >= most || copiedBytes + file.size > MOST_COPIED_BYTES) continue;
      copiedBytes += file.size;
      // If the copy fails, the import meets the same error in the original and reports it by name.
      copies.set(
        source,
        steadyCopy(file, reopen).catch(() => file),
      );
    }
    live = [];
  };
  // Main logs lie above their subagents' logs, so they are looked at first.
  const depth = ({ path }: Found): number => path.split('/').length;
  for (const source of found.filter(mayBeLog).sort((a, b) => depth(a) - depth(b))) {
    // Asking for a file's time makes the page wait for the disk.
    if (Date.now() - source.file.lastModified < LIVE_FOR_MS) live.push(source);
    if (performance.now() - taskStart < LONGEST_TASK_MS) continue;
    copyNewest();
    await nextTask();
    taskStart = performance.now();
  }
  copyNewest();
  return Promise.all(
    found.map(async (source) => ({
      path: source.path,
      file: (await copies.get(source)) ?? source.file,
    })),
  );
}

/** The files of an `<input>`. Call it before the event handler returns. */
export const pickedFiles = (files: Iterable<File>): Promise<SourceFile[]> =>
  heldStill(Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name })));

/** The files of handles, folders included. A handle can reopen a log that has grown meanwhile. */
export async function filesOfHandles(
  handles: readonly (FileSystemFileHandle | FileSystemDirectoryHandle)[],
): Promise<SourceFile[]> {
  const listed = await Promise.all(
    handles.map(async (handle) =>
      handle.kind === 'directory'
        ? listFiles(handle)
        : { path: handle.name, handle, file: await handle.getFile() },
    ),
  );
  return heldStill(
    listed.flat().map(({ path, file, handle }) => ({ path, file, reopen: () => handle.getFile() })),
  );
}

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

const reopenerOf =
  (entry: FileSystemEntry): Reopen =>
  () =>
    new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isDirectory) {
    const entries = await entriesOf(entry as FileSystemDirectoryEntry);
    // Agents' folders hold dangling links and files that come and go. They must not stop the rest.
    const found = await Promise.allSettled(entries.map(filesUnder));
    return found.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  }
  const reopen = reopenerOf(entry);
  return [{ file: await reopen(), path: entry.fullPath.replace(/^\//, ''), reopen }];
}

/** The files of a drop or paste, folders included. Call it before the event handler returns. */
export async function transferredFiles({ items }: DataTransfer): Promise<SourceFile[]> {
  const found = Array.from(items, (item): Found[] | Promise<Found[]> => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ file, path: file.name, reopen: entry ? reopenerOf(entry) : undefined }] : [];
  });
  return heldStill((await Promise.all(found)).flat());
}

/** Undefined if the user cancels, or the browser has no folder picker. */
export async function pickFolder(
  options: FolderAccess & { id: string },
): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await window.showDirectoryPicker?.(options);
  } catch (error) {
    if ((error as Error).name === 'AbortError') return undefined;
    throw error;
  }
}
