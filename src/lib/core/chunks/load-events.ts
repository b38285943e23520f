import { partOf, type BodyPart } from './chunk';
import { versionKey } from '../model/events';
import type { ChunkSource } from './store';
import type { LogEvent } from '../model/events';
import { groupBy } from '../model/groups';
import { keepRecent } from '../model/recent';
import type { LinkedEvent } from '../model/session';
import { unpackBody } from './repeats';

const CACHED_BODIES = 48;
const READS_AT_ONCE = 8;

/** An entry, with the key of the chunk that holds its event. */
export type Placed = Pick<LinkedEvent, 'entry' | 'chunk'>;

type Body = Promise<Map<string, LogEvent>>;

/** Loads whole events from their chunks, and keeps the bodies that were used last. */
export function eventLoader(source: ChunkSource): (wanted: Placed[]) => Promise<LogEvent[]> {
  const cache = new Map<string, Body>();

  function bodyOf(chunk: string, part: BodyPart): Body {
    const key = `${part}/${chunk}`;
    const body =
      cache.get(key) ??
      source
        .readPart(chunk, part)
        .then((json) => new Map(unpackBody(json).map((event) => [versionKey(event), event])));
    keepRecent(cache, key, body, CACHED_BODIES);
    body.catch(() => cache.delete(key));
    return body;
  }

  return async (wanted) => {
    const found = new Map<Placed, LogEvent | undefined>();
    const groups = [...groupBy(wanted, ({ chunk, entry }) => partOf(entry) + chunk).values()];
    while (groups.length) {
      const loading = groups.splice(0, READS_AT_ONCE).map(async (group) => {
        const [{ chunk, entry }] = group as [Placed];
        const body = await bodyOf(chunk, partOf(entry));
        for (const event of group) found.set(event, body.get(versionKey(event.entry)));
      });
      await Promise.all(loading);
    }
    return wanted.map((event) => found.get(event) as LogEvent);
  };
}
