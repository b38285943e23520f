import type { SessionSummary } from '../model/summary';
import { mapText } from '../redact/walk';
import { shorten, withoutCutWord } from '../text/shorten';
import type { Masker } from './masker';
import type { Audience } from './selection';

declare const brand: unique symbol;

/** A row of the library as one audience may know it. */
export type OutgoingRow<For extends Audience = Audience> = SessionSummary & {
  readonly [brand]: For;
};

/** A long selection that the user removed would otherwise take every shortened title with it. */
const MOST_DROPPED = 60;

/**
 * For lists of sessions, which cannot wait for each session to be read. A row's texts were shortened
 * before today's rules saw them, and no rule knows half an address or the first word of a listed
 * phrase. So a shortened text loses as much more as such a piece could fill.
 */
export function outgoingRows<For extends Audience>(
  rows: SessionSummary[],
  masker: Masker<For>,
): OutgoingRow<For>[] {
  const dropped = Math.min(masker.longestWord, MOST_DROPPED);
  const withoutEnd = (text: string): string =>
    dropped && text.endsWith('…') ? shorten(text, Math.max(1, text.length - dropped)) : text;
  const masked = masker.unchecked(rows);
  return mapText(masked, (text) => withoutCutWord(withoutEnd(text))) as OutgoingRow<For>[];
}
