import type { Thread } from './thread';

/**
 * The version of all that is made from events: entries, library rows and kept trees. Raise it when
 * `entryOf` or `summarize` changes, and every stored session is derived again. Format 1 has none.
 */
export const DERIVED_VERSION = 7;

export const isStale = ({ chunks, derived }: Thread): boolean =>
  chunks.length > 0 && derived !== DERIVED_VERSION;

export const staleChunks = (threads: Thread[]): string[] =>
  threads.filter(isStale).flatMap(({ chunks }) => chunks);
