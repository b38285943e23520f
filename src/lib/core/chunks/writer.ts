import type { Entry } from '../model/entry';
import type { LogEvent } from '../model/events';
import { restored, type Items, type Redacted, type Redactor } from '../redact/redactor';
import { packChunk, readEvents, sizeOfChunk, textsOf, type Chunk, type ChunkPart } from './chunk';
import { eventLoader } from './load-events';
import type { ChunkSource, ImportStore } from './store';

/** Characters of fresh chunks that stay in memory, to spare reading them back. Past it, none do. */
const CACHE_SIZE = 48e6;
/** Characters that may wait to be written. */
const MOST_UNWRITTEN = 6e6;
const SMALL_CHUNK = 30_000;
const FOLD_FROM = 64;

/** Writes and rewrites the chunks of one import. */
export class ChunkWriter implements ChunkSource {
  private readonly cache = new Map<string, Chunk>();
  private cached = 0;
  private readonly small = new Set<string>();
  /** How many values the redactor knew when each chunk last passed it. */
  private readonly cleanAt = new Map<string, number>();
  /** Those under way or failed. Several callers may wait for the same one. */
  private readonly writes = new Set<Promise<void>>();
  private unwritten = 0;
  /** Loads whole events, stored or just written. */
  load = eventLoader(this);

  constructor(
    private readonly store: ImportStore,
    readonly redactor: Redactor,
  ) {}

  /** `cleanAt` is how many values were known before the first of these events was redacted. */
  async write(events: Redacted<LogEvent>[], cleanAt: number): Promise<string> {
    const chunk = packChunk(this.store.newChunkKey(), events);
    this.cleanAt.set(chunk.key, cleanAt);
    const size = sizeOfChunk(chunk);
    if (size < SMALL_CHUNK) this.small.add(chunk.key);
    this.cached += size;
    if (this.cached < CACHE_SIZE) this.cache.set(chunk.key, chunk);
    else this.cache.clear();
    this.unwritten += size;
    const writing = this.store.writeChunk(chunk).then(() => {
      this.unwritten -= size;
      this.writes.delete(writing);
    });
    // A failure surfaces when the write is awaited, here or in `settled`.
    writing.catch(() => {});
    this.writes.add(writing);
    for (const oldest of this.writes) {
      if (this.unwritten <= MOST_UNWRITTEN) break;
      await oldest;
    }
    return chunk.key;
  }

  /** A chunk that holds only a link event. */
  link(id: string, parent: string): Promise<string> {
    return this.write(
      [this.redactor.deep<LogEvent>({ kind: 'link', id, parent })],
      this.redactor.learned,
    );
  }

  async settled(): Promise<void> {
    await Promise.all(this.writes);
  }

  /** Frees the memory of chunks that are committed. */
  release(): void {
    this.cache.clear();
    this.cached = 0;
    this.load = eventLoader(this);
  }

  async readPart(key: string, part: ChunkPart): Promise<Items> {
    const chunk = this.cache.get(key);
    if (chunk) return chunk[part];
    await this.settled();
    return this.store.readPart(key, part);
  }

  async readEntries(key: string): Promise<Entry[]> {
    return restored<Entry>(await this.readPart(key, 'entries'));
  }

  /** The chunk's key, or that of a copy with only the events that pass. */
  async filtered(
    key: string,
    keep: (event: Pick<Entry, 'id' | 'revision'>) => boolean,
  ): Promise<string> {
    if ((await this.readEntries(key)).every(keep)) return key;
    return this.write((await this.readEvents(key)).filter(keep), this.cleanAt.get(key) ?? 0);
  }

  /** A followed file adds a small chunk at every write. A long run of them becomes one. */
  async folded(keys: string[]): Promise<string[]> {
    const from = keys.findLastIndex((key) => !this.small.has(key)) + 1;
    const run = keys.slice(from);
    if (run.length < FOLD_FROM) return keys;
    const events = (await Promise.all(run.map((key) => this.readEvents(key)))).flat();
    const cleanAt = Math.min(...run.map((key) => this.cleanAt.get(key) ?? 0));
    return [...keys.slice(0, from), await this.write(events, cleanAt)];
  }

  /** The chunk's key, or that of a copy without the values that were found after it was written. */
  async scrubbed(key: string): Promise<string> {
    const { redactor } = this;
    const since = this.cleanAt.get(key) ?? 0;
    if (since === redactor.learned) return key;
    const bodies = await Promise.all([this.readPart(key, 'talk'), this.readPart(key, 'work')]);
    const mayHold = textsOf(...bodies).some((json) => redactor.holdsLearned(json, since));
    const known = redactor.learned;
    const stored = mayHold ? await this.readEvents(key) : [];
    const clean = stored.map((event) => redactor.scrub<LogEvent>(event));
    if (clean.some((event, index) => event !== stored[index])) return this.write(clean, known);
    this.cleanAt.set(key, known);
    return key;
  }

  readEvents(key: string): Promise<Redacted<LogEvent>[]> {
    return readEvents(this, key);
  }
}
