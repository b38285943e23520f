/** V8 cannot hold a string much over 512 MB, and parsing needs several times the text. */
export const MAX_RECORD_BYTES = 256e6;

export const MAX_UNPACKED_BYTES = 20e9;

/**
 * Logs pack about 5 to 1. Filler, such as gigabytes of one byte, packs 1,000 to 1 or more. A small
 * file may pack as well as it likes, since it is soon read.
 */
export const MAX_PACKING_RATIO = 500;
export const ANY_RATIO_UP_TO_BYTES = 300e6;

/** A tar can only be read from its start, so copies of its files are kept during the import. */
export const MAX_TAR_CONTENT = 4e9;
export const MAX_ARCHIVE_FILES = 200_000;

/** A file in which this many lines belong to no format is not a log. */
export const MAX_UNRECOGNISED_LINES = 500;

/**
 * Limits on the lines between two records. Past them, reading on would take minutes and find
 * nothing.
 */
export const MAX_BROKEN_LINES_IN_A_ROW = 100_000;
export const MAX_BLANK_LINES_IN_A_ROW = 20_000_000;

export const MAX_PROBLEMS_KEPT = 200;
