import { mapText } from '../redact/walk';
import type { Word } from '../redact/words';

const LABELS = new Set(['label', 'gist', 'hint', 'name', 'title']);
/** A shorter start tells nothing, and is often there by chance. */
const TELLING = 4;

function withoutStart(piece: string, word: string): string {
  for (let length = Math.min(piece.length, word.length - 1); length >= TELLING; length--) {
    if (word.startsWith(piece.slice(-length).toLowerCase())) return piece.slice(0, -length);
  }
  return piece;
}

/**
 * Labels in marks and in shared trees were shortened before these words were known, perhaps in the
 * middle of one. This drops the part that is left in front of the ellipsis.
 */
export function withoutCutWords<Value>(value: Value, chosen: Word[]): Value {
  const words = chosen.filter((word) => typeof word === 'string');
  if (!words.length) return value;
  return mapText(value, (text, field) => {
    if (!LABELS.has(field) || !text.includes('…')) return text;
    const starts = words.map((word) => word.toLowerCase().replace(/\s+/g, ' '));
    const pieces = text.split('…');
    const cut = pieces.slice(0, -1).map((piece) => starts.reduce(withoutStart, piece));
    return [...cut, pieces.at(-1)].join('…');
  });
}
