import { readTogether } from './bytes';

const CLOSERS: Record<string, string> = { '{': '}', '[': ']' };

/**
 * Cuts a JSON document that ends too early back to its last whole field or list item, and closes it:
 * `{"id":1,"messages":[{"a":1},{"a` gives `{"id":1,"messages":[{"a":1}]}`. Half an item is never
 * kept. Gives nothing if the text is not cut, or if nothing in it is whole.
 */
export function closeCutDocument(text: string): { text: string; hasItems: boolean } | undefined {
  const open: string[] = [];
  let whole: { end: number; closing: string } | undefined;
  let hasItems = false;
  let isInString = false;
  const isInList = (): boolean => open.at(-1) === ']' && open.length <= (open[0] === '}' ? 2 : 1);
  const keepUpTo = (end: number): void => {
    whole = { end, closing: open.toReversed().join('') };
  };
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if (isInString) {
      if (char === '\\') at++;
      else isInString = char !== '"';
    } else if (char === '"') isInString = true;
    else if (char === '{' || char === '[') {
      open.push(CLOSERS[char] as string);
      if (isInList()) keepUpTo(at + 1);
    } else if (char === '}' || char === ']') {
      if (open.pop() !== char || !open.length) return undefined;
      hasItems ||= isInList();
      if (isInList() || open.length === 1) keepUpTo(at + 1);
    } else if (char === ',' && open.length === 1) keepUpTo(at);
  }
  return whole && { text: text.slice(0, whole.end) + whole.closing, hasItems };
}

const ABRIDGED_LENGTH = 64_000;
const END_BYTES = 256_000;

/**
 * An indented document without the later items of its long list, read from its two ends. The fields
 * after the list stay, since Gemini CLI says there whether a chat is a subagent's. No string holds a
 * raw line break, so the indentation shows where an item and the list end.
 */
export async function abridged(file: Blob, start: Uint8Array): Promise<string | undefined> {
  const opening = new TextDecoder().decode(start.subarray(0, 256));
  const indent = /^\s*\{[ \t]*\r?\n([ \t]+)"/.exec(opening)?.[1];
  if (!indent || file.size < 2 * ABRIDGED_LENGTH) return undefined;
  const ends = await readTogether([
    file.slice(0, END_BYTES),
    file.slice(Math.max(file.size - END_BYTES, 0)),
  ]);
  const [head = '', tail = ''] = ends.map((bytes) => new TextDecoder().decode(bytes));
  const [itemEnd, listEnd] = [`\n${indent}${indent}}`, `\n${indent}]`];
  const cut = head.indexOf(itemEnd, ABRIDGED_LENGTH);
  const rest = tail.indexOf(listEnd);
  const isOneList = cut >= 0 && rest >= 0 && head.lastIndexOf(listEnd, cut) < 0;
  return !isOneList ? undefined : head.slice(0, cut + itemEnd.length) + tail.slice(rest);
}
