import { LEVELS, type Field, type Level, type Table } from '../model/field';

const levelsUpTo = (level: Level): string[] => LEVELS.slice(0, LEVELS.indexOf(level) + 1);

const eachOf = (value: unknown, change: (item: unknown) => unknown): unknown =>
  Array.isArray(value) ? value.map(change) : change(value);

/** What stands in a field whose content stays behind. */
export const emptyValue = ({ isOptional, isList, holds }: Field): unknown =>
  isOptional ? undefined : isList ? [] : holds === 'text' ? '' : undefined;

/** A copy in which the fields of later levels are empty. It keeps its type. */
export function upTo<Model extends object>(model: Model, table: Table, level: Level): Model {
  const later: string[] = LEVELS.slice(LEVELS.indexOf(level) + 1);
  if (!later.length) return model;
  const copy = { ...model } as Record<string, unknown>;
  for (const name in table) {
    const field = table[name] as Field;
    if (copy[name] === undefined) continue;
    if (later.includes(field.reach)) copy[name] = emptyValue(field);
    else if (field.holds === 'record')
      copy[name] = eachOf(copy[name], (item) => upTo(item as object, field.fields, level));
  }
  return copy as Model;
}

/** A new object with the fields that may leave at a level, and with its ids renumbered. */
export function pick(
  model: object,
  table: Table,
  level: Level,
  renumber: (id: string) => string,
): object {
  const allowed = levelsUpTo(level);
  const picked: Record<string, unknown> = {};
  for (const name in table) {
    const field = table[name] as Field;
    const value: unknown = Reflect.get(model, name);
    if (value === undefined || value === null || !allowed.includes(field.reach)) continue;
    picked[name] = eachOf(value, (item) => {
      if (field.holds === 'record') return pick(item as object, field.fields, level, renumber);
      return field.holds === 'id' || field.holds === 'node' ? renumber(String(item)) : item;
    });
  }
  return picked;
}

/** These text fields hold the numbers of turns and steps, which no mask may touch. */
const NUMBERING = new Set(['number', 'turns', 'steps']);

/** A copy with each text field of a table changed. */
export function withTexts<Model extends object>(
  model: Model,
  table: Table,
  change: (text: string) => string,
): Model {
  const copy = { ...model } as Record<string, unknown>;
  for (const name in table) {
    const field = table[name] as Field;
    if (copy[name] === undefined || NUMBERING.has(name)) continue;
    if (field.holds === 'text') copy[name] = eachOf(copy[name], (text) => change(text as string));
    else if (field.holds === 'record')
      copy[name] = eachOf(copy[name], (item) => withTexts(item as object, field.fields, change));
  }
  return copy as Model;
}
