import { findPlaceholders } from '../redact/placeholder';

export const LONGEST_SELECTION = 2000;
/** Base64 of anything shorter turns up by chance. */
const ENCODED_FROM = 8;

/** Without a placeholder or a label's ellipsis that the selection caught at one of its ends. */
function trimmed(selection: string): string {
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

/** The words that remove a selected text, also from where a program has escaped or encoded it. */
export function wordsOfSelection(selection: string): string[] {
  const text = trimmed(selection);
  if (!text) return [];
  const escaped = (inner: string): string => JSON.stringify(inner).slice(1, -1);
  const forms = [text, escaped(text), escaped(escaped(text))];
  if (text.length >= ENCODED_FROM && /^[ -~]+$/.test(text))
    forms.push(btoa(text).replaceAll('=', ''));
  return [...new Set(forms)];
}
