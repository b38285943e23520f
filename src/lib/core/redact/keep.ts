import { findPlaceholders } from './placeholder';

/** Whether `stored` could be `fresh` with some of its text replaced by placeholders. */
function isRedactionOf(stored: string, fresh: string): boolean {
  let read = 0;
  let matched = 0;
  for (const { index, length } of findPlaceholders(stored)) {
    // `fresh` may have a placeholder of its own here, so only the text between them is compared.
    const at = fresh.indexOf(stored.slice(read, index), matched);
    if (at < 0 || (read === 0 && at > 0)) return false;
    matched = at + index - read;
    read = index + length;
  }
  return read > 0 && fresh.slice(matched).endsWith(stored.slice(read));
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/**
 * `fresh`, except where `stored` has the same text with parts removed. What the user redacted by
 * hand in format 1 has no digest, so only this keeps a second import from bringing it back.
 */
export function keepRedacted<Value>(stored: unknown, fresh: Value): Value {
  if (typeof stored === 'string' && typeof fresh === 'string')
    return isRedactionOf(stored, fresh) ? (stored as Value) : fresh;
  if (!isObject(stored) || !isObject(fresh)) return fresh;
  const kept = Object.entries(fresh).map(([key, value]) => [key, keepRedacted(stored[key], value)]);
  return (
    Array.isArray(fresh) ? kept.map(([, value]) => value) : Object.fromEntries(kept)
  ) as Value;
}
