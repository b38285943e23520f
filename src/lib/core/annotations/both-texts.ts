const paragraphsOf = (text: string): string[] => text.trim().split(/\s*\n\s*\n\s*/);

function holds(whole: string, part: string): boolean {
  const paragraphs = new Set(paragraphsOf(whole));
  return whole.startsWith(part.trimEnd()) || paragraphsOf(part).every((one) => paragraphs.has(one));
}

/**
 * Two versions of a text as one that loses neither: the one that holds the other, or else both with
 * `heading` between them. Joining the same version again changes nothing.
 */
export function bothTexts(own: string, other: string, heading: string): string {
  if (holds(own, other)) return own;
  return holds(other, own) ? other : `${own}\n\n${heading}\n\n${other}`;
}
