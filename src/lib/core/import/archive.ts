import { unzipSync, type UnzipFileInfo } from 'fflate';
import type { SourceFile } from '../model/import';
import { formatBytes } from '../text/format';
import { startsWith } from './bytes';
import { MAX_ARCHIVE_BYTES, MAX_ARCHIVE_CONTENT, MAX_ARCHIVE_FILES } from './limits';
import { Refusal } from '../formats/refusal';

const ZIP = [0x50, 0x4b, 0x03, 0x04];
/** Unpacked files move out of this worker's memory a batch at a time. */
const BATCH_BYTES = 128e6;

export async function isArchive(file: Blob): Promise<boolean> {
  return startsWith(new Uint8Array(await file.slice(0, ZIP.length).arrayBuffer()), ZIP);
}

function batchesOf(zip: Uint8Array): Set<string>[] {
  const batches: Set<string>[] = [];
  let total = 0;
  let count = 0;
  const list = ({ name, originalSize }: UnzipFileInfo): boolean => {
    if (++count > MAX_ARCHIVE_FILES)
      throw new Refusal(`holds more than the limit of ${MAX_ARCHIVE_FILES} files.`);
    if (!name.endsWith('/') && !name.startsWith('__MACOSX/'))
      (batches[Math.floor(total / BATCH_BYTES)] ??= new Set()).add(name);
    total += originalSize;
    if (total > MAX_ARCHIVE_CONTENT) {
      throw new Refusal(
        `unpacks to more than the limit of ${formatBytes(MAX_ARCHIVE_CONTENT)}. Unpack it and drop the folder.`,
      );
    }
    return false;
  };
  unzipSync(zip, { filter: list });
  return batches;
}

/** The files in a zip. Their stated sizes are checked before anything is unpacked. */
export async function openArchive({ file, path }: SourceFile): Promise<SourceFile[]> {
  if (file.size > MAX_ARCHIVE_BYTES) {
    throw new Refusal(
      `is over the limit of ${formatBytes(MAX_ARCHIVE_BYTES)} for a zip. Unpack it and drop the folder.`,
    );
  }
  const zip = new Uint8Array(await file.arrayBuffer());
  try {
    return batchesOf(zip).flatMap((names) =>
      Object.entries(unzipSync(zip, { filter: ({ name }) => names.has(name) })).map(
        ([name, bytes]) => ({
          file: new File([bytes], name, { lastModified: file.lastModified }),
          path: `${path}/${name.replaceAll('\\', '/')}`,
        }),
      ),
    );
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal('is a zip that is damaged, cut off or encrypted.');
  }
}
