export interface Paging {
  offset: number;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  total: number;
  /** Absent on the last page. */
  next_offset?: number;
}

/** MCP clients cut or refuse answers much longer than this. */
const MOST_CHARACTERS = 40_000;

/** Up to `limit` items, and fewer where they are long. */
export function pageOf<Item, Shown>(
  all: Item[],
  { offset, limit }: Paging,
  show: (item: Item) => Shown,
): Page<Shown> {
  const items: Shown[] = [];
  let room = MOST_CHARACTERS;
  for (const item of all.slice(offset, offset + limit)) {
    const shown = show(item);
    if ((room -= JSON.stringify(shown).length) < 0 && items.length) break;
    items.push(shown);
  }
  const end = offset + items.length;
  return { items, total: all.length, next_offset: end < all.length ? end : undefined };
}

export const moreLines = ({ total, next_offset: next }: Page<unknown>): string =>
  next ? `\n\n${total - next} more. Call again with offset ${next}.` : '';
