import { shorten } from './shorten';
import { printable } from './markdown';
import { estimateTokens } from './tokens';

/** Marks each place where text was taken out. */
export const GAP = '[…]';

/** The start of a text within a number of tokens, ending at a word or a clause where one is near. */
function start(text: string, tokens: number): string {
  let kept = text.slice(0, tokens * 4);
  for (let cost = estimateTokens(kept); cost > tokens; cost = estimateTokens(kept)) {
    kept = kept.slice(0, Math.floor((kept.length * tokens) / cost));
  }
  if (kept.length === text.length) return text;
  // Japanese has no spaces, and its negation ends a word: 収まり(ません) would say the opposite.
  const word = kept.search(/(?:\s|(?<=[、。，？！]))[^\s、。，？！]{0,24}$/);
  return shorten(text, (word > kept.length / 2 ? word : kept.length) + 1).slice(0, -1);
}

/** A text on one line within a number of tokens. */
export function clip(text: string, tokens: number): string {
  const line = printable(text.trim().slice(0, tokens * 20))
    .replace(/\s+/g, ' ')
    .trim();
  const kept = start(line, tokens);
  return kept === line && text.trim().length <= tokens * 20 ? line : `${kept} ${GAP}`;
}
