import type { Outgoing } from '../outgoing/outgoing';
import { RECAP_TITLES, type Recap, type RecapItem } from '../model/recap';
import { recapOf } from '../tree/recap';

export interface RecapSection {
  title: string;
  items: RecapItem[];
}

/** The session's summary as it heads print and exports, without its empty sections. */
export function recapSections({ session }: Outgoing): RecapSection[] {
  const recap = recapOf(session);
  return Object.entries(RECAP_TITLES)
    .map(([name, title]) => ({ title, items: recap[name as keyof Recap] }))
    .filter(({ items }) => items.length);
}

/** For example "a41f0c2 Retry webhooks (4.2)". */
export const recapLine = ({ ref, text, at }: RecapItem): string =>
  [ref, text, at && `(${at})`].filter(Boolean).join(' ');
