/**
 * A backup is JSON Lines in gzip: a header, a block of records for each session, and an end. It
 * holds events, never chunks or entries, so it does not depend on how the library is stored.
 */
export const BACKUP_FORMAT = 'coppice-backup';
export const BACKUP_VERSION = 2;

const OPENING = new RegExp(String.raw`^\s*\{\s*"format"\s*:\s*"${BACKUP_FORMAT}"`);
const GZIP = 0x1f;
const HEAD_BYTES = 4096;

async function headOf(file: Blob): Promise<AllowSharedBufferSource | undefined> {
  const head = file.slice(0, HEAD_BYTES);
  const bytes = new Uint8Array(await head.arrayBuffer());
  if (bytes[0] !== GZIP) return bytes;
  const unpacked = head.stream().pipeThrough(new DecompressionStream('gzip'));
  return (await unpacked.getReader().read()).value;
}

/** Tells by content, packed or not. What cannot be read is left to the importer, which says why. */
export function isBackup(file: Blob): Promise<boolean> {
  return headOf(file).then(
    (head) => OPENING.test(new TextDecoder().decode(head)),
    () => false,
  );
}
