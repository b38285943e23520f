/** What a file is, told by its first bytes. Its name may say anything. */

const startsWith =
  (...magic: number[]) =>
  (head: Uint8Array): boolean =>
    magic.every((byte, index) => head[index] === byte);

export const isGzip = startsWith(0x1f, 0x8b);
export const isZip = startsWith(0x50, 0x4b, 0x03, 0x04);

const isZstdFrame = startsWith(0x28, 0xb5, 0x2f, 0xfd);
/** pzstd starts its files with one. */
const isSkippableFrame = startsWith(0x50, 0x2a, 0x4d, 0x18);
export const isZstd = (head: Uint8Array): boolean => isZstdFrame(head) || isSkippableFrame(head);

/** Old tars have no magic word, but every header holds the sum of its own bytes, in octal. */
export function isTar(head: Uint8Array): boolean {
  const header = head.subarray(0, 512);
  if (header.length < 512 || !header.includes(0)) return false;
  const stated = parseInt(String.fromCharCode(...header.subarray(148, 156)), 8);
  return stated === header.reduce((sum, byte, at) => sum + (at >= 148 && at < 156 ? 32 : byte), 0);
}
