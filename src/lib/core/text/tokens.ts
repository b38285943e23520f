/** What a byte-pair tokenizer tends to keep together: a word's part, digits, marks, one other character. */
const PIECE = /[A-Z]?[a-z]{1,7}|[A-Z]{1,3}|\d{1,2}|[!-/:-@[-`{-~]{1,2}|\n+| {2,16}|\t|[^\0-\x7f]/gu;
const WIDE = /[\p{sc=Hangul}\p{sc=Han}]/u;

function weight(piece: string): number {
  if (piece < '\x80') return 1;
  if (piece.length > 1) return 2.5;
  if (piece < '\u0530') return 0.6;
  return WIDE.test(piece) ? 1.3 : 1;
}

/**
 * About how many tokens a text costs, erring high. Four characters a token holds for English prose
 * alone: paths and code cost more, and Korean or Chinese five times as much.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const piece of text.match(PIECE) ?? []) tokens += weight(piece);
  return Math.ceil(Math.max(tokens, text.length / 4));
}
