import * as v from 'valibot';

const hex = v.pipe(v.string(), v.regex(/^[\da-f]{2,32}$/));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const kind = v.pipe(v.string(), v.regex(/^[a-z][a-z0-9-]{0,39}$/));

/** Recognises a text without holding it. `redact/digests.ts` makes these and searches with them. */
const DigestSchema = v.object({
  /** Random, so that equal texts have different tags in different places. */
  key: hex,
  /** The start of a hash of the key and the text. */
  tag: hex,
  length: count,
  /** A few bits from the text's end, which tell a search where the tag is worth checking. */
  anchor: count,
});

/** A value that is only recognised, not searched for, has no length and no anchor. */
const RememberedSchema = v.object({
  ...v.partial(DigestSchema, ['length', 'anchor']).entries,
  kind,
  number: count,
});

/** Text that the user listed or selected, which goes from the whole library. */
export const ListedWordSchema = v.object({
  /** One for each form in which the text may be written. */
  digests: v.pipe(v.array(DigestSchema), v.nonEmpty()),
  /** It is too short to be removed from inside longer words. */
  isWhole: v.boolean(),
  /** Unknown for the words of format 1. */
  added: v.optional(count),
});

/** What was removed from a session's threads. One of them holds it for all. */
export const MemorySchema = v.object({
  /** The highest placeholder number of each kind. */
  numbers: v.record(kind, count),
  values: v.array(RememberedSchema),
  /** Text that was selected under format 1, which kept no list of it. */
  words: v.array(ListedWordSchema),
});

export type Digest = v.InferOutput<typeof DigestSchema>;
export type Remembered = v.InferOutput<typeof RememberedSchema>;
export type Memory = v.InferOutput<typeof MemorySchema>;
export type ListedWord = v.InferOutput<typeof ListedWordSchema>;
