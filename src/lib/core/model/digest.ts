/** Digests are made by the hundred thousand, and `toString(16)` is several times slower than this. */
const digit = (value: number, shift: number): number => HEX_CODES[(value >>> shift) & 15] as number;
const HEX_CODES = new TextEncoder().encode('0123456789abcdef');

// prettier-ignore
const hex = (a: number, b: number): string => String.fromCharCode(
  digit(a, 28), digit(a, 24), digit(a, 20), digit(a, 16), digit(a, 12), digit(a, 8), digit(a, 4), digit(a, 0),
  digit(b, 28), digit(b, 24), digit(b, 20), digit(b, 16), digit(b, 12), digit(b, 8), digit(b, 4), digit(b, 0),
);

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
  return hex(Math.imul(high, 0x27d4eb2f) ^ low, low);
}
