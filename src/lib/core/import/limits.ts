/** V8 cannot hold a string much over 512 MB, and parsing needs several times the text. */
export const MAX_RECORD_BYTES = 256e6;

/** Logs pack about 5 to 1 and repeated ones 1,000 to 1, so a ratio cannot tell a bomb. Size does. */
export const MAX_UNPACKED_BYTES = 20e9;

/** A zip is read whole, and browsers give one buffer at most 2 GB. */
export const MAX_ARCHIVE_BYTES = 2e9;
export const MAX_ARCHIVE_CONTENT = 4e9;
export const MAX_ARCHIVE_FILES = 200_000;

/** A file in which this many lines belong to no format is not a log. */
export const MAX_UNRECOGNISED_LINES = 500;

export const MAX_PROBLEMS_KEPT = 200;
