/** Puts a value last in a cache, and drops the one used longest ago if that makes too many. */
export function keepRecent<Value>(
  cache: Map<string, Value>,
  key: string,
  value: Value,
  most: number,
): void {
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > most) cache.delete(cache.keys().next().value ?? '');
}
