import { findPlaceholders } from '../redact/placeholder';

export const LONGEST_SELECTION = 2000;

/** Without a placeholder or a label's ellipsis that the selection caught at one of its ends. */
export function trimSelection(selection: string): string {
  const text = selection
    .replace(/^[\s…]+/, '')
    .replace(/…\s*$/, '')
    .trim();
  const found = findPlaceholders(text);
  const [first, last] = [found[0], found.at(-1)];
  const start = first?.index === 0 ? first.length : 0;
  const end = last && last.index + last.length === text.length ? last.index : text.length;
  return text.slice(start, end).trim();
}
