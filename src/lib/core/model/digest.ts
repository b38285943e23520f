const hex = (value: number): string => (value >>> 0).toString(16).padStart(8, '0');

/**
 * A 64-bit digest in 16 hex digits. Stored ids are digests of the log's ids, so an id can carry no
 * secret or markup. Stars and links depend on these values: the function must never change.
 */
export function digest(text: string): string {
  let high = 0x811c9dc5;
  let low = 0x9e3779b9 ^ text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
    low = Math.imul(low ^ code, 0xc2b2ae35) + high;
    low ^= low >>> 16;
  }
  return hex(Math.imul(high, 0x27d4eb2f) ^ low) + hex(low);
}
