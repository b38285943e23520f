import { BlobReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Refusal } from '../../formats/refusal';
import type { SourceFile } from '../../model/import';
import { sizeRefusal } from './compression';
import { checkCount, damaged, isMacMetadata, memberOf, memberPath, type Member } from './member';

const STORED = 0;
const DEFLATED = 8;
const METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'zstd',
  95: 'XZ',
  98: 'PPMd',
};
const GZIP_HEADER = new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LOCAL_HEADER_BYTES = 30;
const HEADERS_AT_ONCE = 64;

function refusalOf(entry: Entry): Refusal | undefined {
  const { encrypted, compressionMethod: method, compressedSize, uncompressedSize } = entry;
  if (encrypted) return new Refusal('is encrypted. Unpack the zip and open this file.');
  if (method === STORED || method === DEFLATED)
    return sizeRefusal(compressedSize, uncompressedSize);
  return new Refusal(
    `is packed with ${METHODS[method] ?? `method ${method}`}, which Coppice cannot unpack. Unpack the zip and open this file.`,
  );
}

/**
 * A deflated entry differs from a gzip file only in the few bytes around it. Wrapping a slice of
 * the zip in those gives a file that takes no memory, and is unpacked and checked when it is read.
 */
async function memberAt(archive: SourceFile, entry: Entry): Promise<Member> {
  const { filename, offset, compressedSize } = entry;
  const path = memberPath(archive, filename);
  const refusal = refusalOf(entry);
  if (refusal) return { path, refusal };
  const headerEnd = offset + LOCAL_HEADER_BYTES;
  const header = new DataView(await archive.file.slice(offset, headerEnd).arrayBuffer());
  if (header.byteLength < LOCAL_HEADER_BYTES || header.getUint32(0) !== 0x504b0304)
    return { path, refusal: new Refusal('is missing from the place where its zip lists it.') };

  // The entry's name and extra fields lie between its header and its data.
  const start = headerEnd + header.getUint16(26, true) + header.getUint16(28, true);
  const data = archive.file.slice(start, start + compressedSize);
  if (entry.compressionMethod === STORED) return memberOf(archive, filename, [data]);
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, entry.crc32 ?? 0, true);
  trailer.setUint32(4, entry.uncompressedSize, true);
  return memberOf(archive, filename, [GZIP_HEADER, data, trailer]);
}

async function filesIn(zip: Blob): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    // Names are only shown, never written to a disk, so none is unsafe.
    const reader = new ZipReader(new BlobReader(zip), { filenameValidation: 'tolerant' });
    for await (const entry of reader.getEntriesGenerator()) checkCount(entries.push(entry));
  } catch (error) {
    throw damaged('is a zip that is damaged or cut off', error);
  }
  return entries.filter(({ directory, filename }) => !directory && !isMacMetadata(filename));
}

/** The files of a zip. Nothing is unpacked yet. */
export async function* zipMembers(archive: SourceFile): AsyncGenerator<Member> {
  const entries = await filesIn(archive.file);
  if (!entries.length) throw new Refusal('is a zip with no files in it.', 'foreign');
  const stated = entries.reduce(
    (sum, entry) => sum + (refusalOf(entry) ? 0 : entry.uncompressedSize),
    0,
  );
  const refusal = sizeRefusal(archive.file.size, stated);
  if (refusal) throw refusal;
  for (let first = 0; first < entries.length; first += HEADERS_AT_ONCE) {
    const some = entries.slice(first, first + HEADERS_AT_ONCE);
    yield* await Promise.all(some.map((entry) => memberAt(archive, entry)));
  }
}
