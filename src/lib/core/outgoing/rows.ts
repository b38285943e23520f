import type { SessionSummary } from '../model/summary';
import { mapText } from '../redact/walk';
import { withoutCutWord } from '../text/shorten';
import type { Masker } from './masker';
import type { Audience } from './selection';

declare const brand: unique symbol;

/** A row of the library as one audience may know it. */
export type OutgoingRow<For extends Audience = Audience> = SessionSummary & {
  readonly [brand]: For;
};

/**
 * For lists of sessions, which cannot wait for each session to be read. A row's texts were shortened
 * before today's rules saw them, and no rule knows half an address, so a word that was cut goes too.
 */
export const outgoingRows = <For extends Audience>(
  rows: SessionSummary[],
  masker: Masker<For>,
): OutgoingRow<For>[] => mapText(masker.unchecked(rows), withoutCutWord) as OutgoingRow<For>[];
