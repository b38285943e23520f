import type { SourceFile } from '$lib/core/model/import';

/** A file of a folder as it was when it was last looked at. */
export interface DiskFile extends SourceFile {
  handle: FileSystemFileHandle;
}

/** Large, busy, and never an agent's. */
export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);
const MOST_READ_TRIES = 20;
const FIRST_READ_BYTES = 64 * 1024;
const READ_BYTES = 2 * 1024 * 1024;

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

/**
 * A browser refuses to read a `File` once it has changed on disk, so a long log that is being
 * written could never be read to its end. This one keeps its size, and takes its bytes from the
 * newest version.
 */
export function steady({ path, handle, file }: DiskFile): SourceFile {
  let newest = file;
  const read = async (start: number, end: number): Promise<ArrayBuffer> => {
    for (let tries = 1; ; tries++) {
      try {
        return await newest.slice(start, end).arrayBuffer();
      } catch (error) {
        if (tries === MOST_READ_TRIES) throw error;
        newest = await handle.getFile();
      }
    }
  };
  const streamOf = (start: number, end: number): ReadableStream<Uint8Array<ArrayBuffer>> => {
    let position = start;
    const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
      const size = position === start ? FIRST_READ_BYTES : READ_BYTES;
      const bytes = new Uint8Array(await read(position, Math.min(position + size, end)));
      position += bytes.length;
      if (bytes.length) controller.enqueue(bytes);
      else controller.close();
    };
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  };
  const slice = (start = 0, end = file.size): Pick<Blob, 'arrayBuffer' | 'stream'> => ({
    arrayBuffer: () => read(start, Math.min(end, file.size)),
    stream: () => streamOf(start, Math.min(end, file.size)),
  });
  const copy = new File([file], file.name, { lastModified: file.lastModified });
  return { path, file: Object.assign(copy, { slice, stream: slice().stream }) };
}
