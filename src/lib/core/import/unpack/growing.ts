import { chunksOf, collect, streamOf, throwChanged, type Bytes } from './blocks';

/** Asks the disk for the file as it is now. */
export type Reopen = () => Promise<File>;

/** The agent may write again between reopening a file and reading it. */
const MOST_TRIES = 50;

/**
 * A browser refuses to start reading a `File` that has changed on disk since it was handed out. This
 * reads on in the newest version. A read that has begun is not stopped by appended lines.
 */
async function* bytesOf(
  file: File,
  start: number,
  end: number,
  reopen?: Reopen,
): AsyncGenerator<Bytes> {
  let version = file;
  let position = start;
  for (let tries = 1; position < end; tries++) {
    let cause: unknown;
    try {
      for await (const bytes of chunksOf(version.slice(position, end).stream())) {
        position += bytes.length;
        yield bytes;
      }
    } catch (error) {
      cause = error;
    }
    if (position >= end) return;
    const next = tries < MOST_TRIES ? await reopen?.() : undefined;
    // A file that became shorter was written anew, and its rest would not fit what was read.
    if (!next || next.size < end) throwChanged(cause);
    version = next;
  }
}

/** A view of a growing file that keeps its present size. It cannot be sent to another worker. */
export function steadyView(file: File, reopen: Reopen): File {
  const slice = (start = 0, end = file.size): Pick<Blob, 'arrayBuffer' | 'stream'> => {
    const read = (): AsyncGenerator<Bytes> =>
      bytesOf(file, start, Math.min(end, file.size), reopen);
    return {
      arrayBuffer: async () => (await collect(read())).arrayBuffer(),
      stream: () => streamOf(read()),
    };
  };
  const view = new File([file], file.name, { lastModified: file.lastModified });
  return Object.assign(view, { slice }, slice());
}

/** A copy of a growing file as it stands. The reading starts before this returns. */
export async function steadyCopy(file: File, reopen?: Reopen): Promise<File> {
  const { name, size, lastModified } = file;
  return new File([await collect(bytesOf(file, 0, size, reopen))], name, { lastModified });
}
