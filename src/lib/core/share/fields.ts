import { LEVELS, type Field, type Level, type Table } from '../model/field';

/** A new object with the fields that may leave at a level, and with its ids renumbered. */
export function pick(
  model: object,
  table: Table,
  level: Level,
  renumber: (id: string) => string,
): object {
  const allowed: string[] = LEVELS.slice(0, LEVELS.indexOf(level) + 1);
  const copy = (value: unknown, field: Field): unknown => {
    if (field.holds === 'record') return pick(value as object, field.fields, level, renumber);
    return field.holds === 'id' || field.holds === 'node' ? renumber(String(value)) : value;
  };
  const picked: Record<string, unknown> = {};
  for (const name in table) {
    const field = table[name] as Field;
    const value: unknown = Reflect.get(model, name);
    if (value === undefined || value === null || !allowed.includes(field.reach)) continue;
    picked[name] = Array.isArray(value)
      ? value.map((item) => copy(item, field))
      : copy(value, field);
  }
  return picked;
}
