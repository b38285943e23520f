/** Cuts a text of any size into parts that a page can draw, without ever reading all of it. */

const LONGEST_LINE = 2000;

/** A part starts with a line; inside a very long line, with a whole character. */
export function startOfPart(text: string, size: number, index: number): number {
  const offset = index * size;
  if (offset <= 0 || offset >= text.length) return Math.max(0, Math.min(offset, text.length));
  const from = offset - Math.min(LONGEST_LINE, size - 1);
  const lineEnd = text.slice(from, offset).lastIndexOf('\n');
  if (lineEnd >= 0) return from + lineEnd + 1;
  return /[\uDC00-\uDFFF]/.test(text.charAt(offset)) ? offset - 1 : offset;
}

export const countParts = (text: string, size: number): number =>
  Math.max(1, Math.ceil(text.length / size));

export const partOfText = (text: string, size: number, index: number): string =>
  text.slice(startOfPart(text, size, index), startOfPart(text, size, index + 1));

export function partAt(text: string, size: number, offset: number): number {
  const index = Math.floor(offset / size);
  return offset >= startOfPart(text, size, index + 1) ? index + 1 : index;
}

const CHARACTERS_A_LINE = 200;

/** The first lines, and less than that where they are very long. */
export function firstLines(text: string, count: number): string {
  const start = text.slice(0, count * CHARACTERS_A_LINE).replace(/[\uD800-\uDBFF]$/, '');
  return start.split('\n', count).join('\n');
}

export function countLines(text: string): number {
  let count = text && !text.endsWith('\n') ? 1 : 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
