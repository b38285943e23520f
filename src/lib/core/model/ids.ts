import { EVENTS, type LogEvent } from './events';
import type { Field, Table } from './field';
import { THREAD_HEADER, type ThreadHeader } from './thread';

type ChangeId = (id: string) => string;
type Mapper = <Value>(value: Value, change: ChangeId) => Value;

/** Undefined for a field with no id in it. */
function fieldMapper(field: Field): Mapper | undefined {
  const ofId: Mapper = (id, change) => change(id as string) as typeof id;
  const one = field.holds === 'record' ? tableMapper(field.fields) : field.holds === 'id' && ofId;
  if (!one || !field.isList) return one || undefined;
  return (items, change) => (items as unknown[]).map((item) => one(item, change)) as typeof items;
}

/** Works out once which fields hold ids, since every event of an import passes here. */
function tableMapper(table: Table): Mapper | undefined {
  const holders = Object.entries(table).flatMap(([name, field]) => {
    const map = fieldMapper(field);
    return map ? [{ name, map, isOptional: field.isOptional }] : [];
  });
  if (!holders.length) return undefined;
  return (value, change) => {
    const copy: Record<string, unknown> = { ...(value as object) };
    for (const { name, map, isOptional } of holders) {
      // Readers leave an optional id empty where the log does.
      if (copy[name] || (copy[name] === '' && !isOptional)) copy[name] = map(copy[name], change);
    }
    return copy as typeof value;
  };
}

const BY_KIND = new Map(Object.entries(EVENTS).map(([kind, table]) => [kind, tableMapper(table)]));
const ofHeader = tableMapper(THREAD_HEADER) as Mapper;

/** A copy of the event with each id that it holds replaced. */
export const mapEventIds = (event: LogEvent, change: ChangeId): LogEvent =>
  (BY_KIND.get(event.kind) as Mapper)(event, change);

export const mapHeaderIds = (header: ThreadHeader, change: ChangeId): ThreadHeader =>
  ofHeader(header, change);

/** The keys by which other threads can join this one. */
export function joinsOf({ id, aliases = [], anchors = [], parent }: ThreadHeader): string[] {
  return [id, ...aliases, ...anchors, ...(parent ? [parent.thread] : [])];
}

/** If one of these threads was deleted, so was this one's session. A fork outlives its parent. */
export const ownersOf = ({ id, parent }: ThreadHeader): string[] =>
  parent && parent.relation !== 'fork' ? [id, parent.thread] : [id];
