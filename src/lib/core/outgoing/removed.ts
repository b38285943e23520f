import { placeholder } from '../redact/placeholder';
import type { Span } from '../redact/rule';
import { withoutPlaceholders } from '../redact/view';
import { wordFinder, type Word } from '../redact/words';

type Finder = (text: string) => (Span & { value?: string })[];

/** The review's search and its removal share this, so that what is found is what goes. */
export function textFinder(texts: Word[]): Finder | undefined {
  const find = wordFinder(texts);
  return find && ((text) => find(withoutPlaceholders(text)));
}

/** Replaces the texts that the user took out while reviewing. Unset if there are none. */
export function remover(texts: Word[]): ((text: string) => string) | undefined {
  const find = textFinder(texts);
  if (!find) return undefined;
  const numbers = new Map<string | undefined, number>();
  return (text) => {
    let kept = '';
    let read = 0;
    for (const { start, end, value } of find(text)) {
      if (!numbers.has(value)) numbers.set(value, numbers.size + 1);
      kept += text.slice(read, start) + placeholder('removed', numbers.get(value) ?? 0);
      read = end;
    }
    return read ? kept + text.slice(read) : text;
  };
}
