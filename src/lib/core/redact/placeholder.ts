export interface Placeholder {
  kind: string;
  number: number;
  index: number;
  length: number;
}

const OPENING = '[REDACTED:';
const PLACEHOLDER = /\[REDACTED:([a-z][a-z0-9-]{0,39})#(\d{1,9})\]/g;

/** Stands for a removed value. The number only tells values of one kind apart. */
export function placeholder(kind: string, number: number): string {
  return `${OPENING}${kind}#${number}]`;
}

export function findPlaceholders(text: string): Placeholder[] {
  if (!text.includes(OPENING)) return [];
  return Array.from(text.matchAll(PLACEHOLDER), (match) => ({
    kind: match[1] ?? '',
    number: Number(match[2]),
    index: match.index,
    length: match[0].length,
  }));
}

export function hasPlaceholder(text: string): boolean {
  return text.includes(OPENING) && text.search(PLACEHOLDER) >= 0;
}
