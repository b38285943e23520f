import * as v from 'valibot';
import { ListedWordSchema } from '../model/memory';

const name = v.pipe(v.string(), v.regex(/^[a-zA-Z-]{0,24}$/));
const threadId = v.pipe(v.string(), v.regex(/^[\da-f][\w.]{0,120}$/));
const rate = v.pipe(v.number(), v.finite(), v.minValue(0));
const price = v.strictObject({
  input: rate,
  output: rate,
  cacheRead: v.optional(rate),
  cacheWrite: v.optional(rate),
  cacheWriteHour: v.optional(rate),
});

/**
 * The only settings that leave in a backup or come back from one. Not here: what
 * belongs to one machine, and whatever grants access.
 */
const PORTABLE = new Map<string, v.GenericSchema>([
  ['theme', v.picklist(['system', 'light', 'dark'])],
  ['strict', v.boolean()],
  ['maskPersonal', v.literal(true)],
  // Digests only. Without them, a restored library would let the words in again, and into shares.
  ['words', v.array(ListedWordSchema)],
  ['shareRemovals', v.record(threadId, v.array(ListedWordSchema))],
  ['briefLanguage', v.picklist(['auto', 'en', 'ko'])],
  ['briefSize', v.picklist(['short', 'standard', 'long'])],
  ['follow', v.boolean()],
  ['subagents', v.picklist(['nested', 'flattened', 'hidden'])],
  ['view', name],
  ['runDetail', v.boolean()],
  ['runOutputLines', v.pipe(v.number(), v.safeInteger(), v.minValue(0))],
  ['textTree', v.picklist(['unicode', 'ascii'])],
  ['timeline', v.boolean()],
  ['minimap', v.boolean()],
  ['prices', v.record(v.string(), price)],
  [
    'dismissed',
    v.record(v.pipe(v.string(), v.hexadecimal()), v.pipe(v.string(), v.regex(/^[\d ]+$/))),
  ],
  ['librarySort', name],
]);

export function portableSettings(settings: unknown): Record<string, unknown> {
  const entries = Object.entries(settings ?? {}).filter(([key, value]) => {
    const schema = PORTABLE.get(key);
    return schema && v.is(schema, value);
  });
  return Object.fromEntries(entries);
}
