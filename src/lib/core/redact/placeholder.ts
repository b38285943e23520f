export interface Placeholder {
  kind: string;
  number: number;
  index: number;
  length: number;
}

const OPENING = '[REDACTED:';
const PLACEHOLDER = /\[REDACTED:([a-z][a-z0-9-]{0,39})#(\d{1,9})\]/g;
/** A placeholder in a log that claims a higher number is not one of ours. */
const MAX_SEEN_NUMBER = 1e6;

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

/** Records the placeholder numbers that a text already uses, so that no new value gets one of them. */
export function reserveNumbers(highest: Map<string, number>, text: string): void {
  for (const { kind, number } of findPlaceholders(text)) {
    if (number > (highest.get(kind) ?? 0) && number < MAX_SEEN_NUMBER) highest.set(kind, number);
  }
}
