import { asArray, asNumber, isObject, type JsonObject } from '../json';

const [SET, APPEND, DELETE] = [1, 2, 3];

/** Keys come from the file, so only those that JSON itself could have made are followed. */
function isKeyOf(holder: unknown, key: unknown): holder is JsonObject {
  if (Array.isArray(holder))
    return typeof key === 'number' && Number.isInteger(key) && key >= 0 && key <= holder.length;
  return isObject(holder) && typeof key === 'string' && !(key in Object.prototype);
}

/** Applies one line of a `.jsonl` chat: `k` is a path, `v` a value, and `i` a length to cut to first. */
export function applyChange(state: JsonObject, { kind, k, v, i }: JsonObject): void {
  const path = asArray(k) as string[];
  const key = path.at(-1) as string;
  const holder = path
    .slice(0, -1)
    .reduce<unknown>((outer, step) => (isKeyOf(outer, step) ? outer[step] : undefined), state);
  if (!isKeyOf(holder, key)) return;
  if (kind === SET || kind === DELETE) holder[key] = v;
  if (kind !== APPEND) return;
  const list = asArray(holder[key]);
  list.splice(Math.max(0, asNumber(i) ?? Infinity));
  for (const item of asArray(v)) list.push(item);
  holder[key] = list;
}
