import { subjectsOf } from './cues';

/** A sentence of fewer words, such as "It failed.", may match by chance. */
const LEAST_WORDS = 4;
const KNOWN_SHARE = 0.75;

/** Tells whether a sentence says little that `texts` do not: nearly all its words are in them. */
export function knownFrom(texts: string[]): (sentence: string) => boolean {
  let known: Set<string> | undefined;
  return (sentence) => {
    const words = subjectsOf(sentence);
    if (words.length < LEAST_WORDS) return false;
    known ??= new Set(texts.flatMap((text) => subjectsOf(text.slice(0, 8000))));
    return words.filter((word) => known?.has(word)).length >= words.length * KNOWN_SHARE;
  };
}
