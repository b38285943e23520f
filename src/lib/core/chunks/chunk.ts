import type { Entry } from '../model/entry';
import type { LogEvent } from '../model/events';
import { hasPlaceholder } from '../redact/placeholder';
import { derived, restored, serialize, type Items, type Redacted } from '../redact/redactor';
import { entryMaker } from './entry';
import { packBody, unpackBody } from './repeats';

/**
 * A run of events as three lists, stored apart so that each reader loads only what it needs:
 * `entries` is the skeleton, `talk` the conversation, and `work` the tool traffic and thinking.
 */
export interface Chunk extends Record<ChunkPart, Items> {
  key: string;
}

export type BodyPart = 'talk' | 'work';
export type ChunkPart = 'entries' | BodyPart;

/** Which body holds an event, told from the event or from its entry. */
export function partOf({ kind }: Pick<Entry, 'kind'>): BodyPart {
  const isWork =
    kind === 'call' ||
    kind === 'result' ||
    kind === 'output' ||
    kind === 'thinking' ||
    kind === 'link';
  return isWork ? 'work' : 'talk';
}

/** The JSON texts of some parts, for scanning them without parsing. */
export const textsOf = (...parts: Items[]): string[] => parts.flat();

/** `anyRemoved` is false where the caller knows that no event holds a placeholder. */
export function packEntries(events: Redacted<LogEvent>[], anyRemoved = true): Items {
  const entryOf = entryMaker();
  return events.map((event) => {
    const entry = derived<LogEvent, Entry>(event, entryOf);
    if (anyRemoved && hasPlaceholder(serialize<LogEvent>(event))) entry.hasRemoved = true;
    return serialize<Entry>(entry);
  });
}

export function packChunk(key: string, events: Redacted<LogEvent>[]): Chunk {
  const body = (part: BodyPart): Items =>
    packBody(events.filter((event) => partOf(event) === part));
  const [talk, work] = [body('talk'), body('work')];
  const entries = packEntries(events, textsOf(talk, work).some(hasPlaceholder));
  return { key, entries, talk, work };
}

export const sizeOfChunk = ({ entries, talk, work }: Chunk): number =>
  textsOf(entries, talk, work).reduce((sum, json) => sum + json.length, 0);

export interface ChunkSource {
  readPart(key: string, part: ChunkPart): Promise<Items>;
}

export async function readChunk(source: ChunkSource, key: string): Promise<Chunk> {
  const read = (part: ChunkPart): Promise<Items> => source.readPart(key, part);
  const [entries, talk, work] = await Promise.all([read('entries'), read('talk'), read('work')]);
  return { key, entries, talk, work };
}

export async function readEvents(source: ChunkSource, key: string): Promise<Redacted<LogEvent>[]> {
  return unpackChunk(await readChunk(source, key));
}

/** The events in their first order. */
export function unpackChunk(chunk: Chunk): Redacted<LogEvent>[] {
  const bodies = {
    talk: unpackBody(chunk.talk).values(),
    work: unpackBody(chunk.work).values(),
  };
  return restored<Entry>(chunk.entries).flatMap(
    (entry) => bodies[partOf(entry)].next().value ?? [],
  );
}
