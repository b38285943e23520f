import { readFileSync } from 'node:fs';
import type { Chunk, ChunkPart } from '../../src/lib/core/chunks/chunk';
import { ImportJob } from '../../src/lib/core/import/job';
import { inReadingOrder } from '../../src/lib/core/import/source';
import type { ImportStore, Revision } from '../../src/lib/core/chunks/store';
import { groupByKeys } from '../../src/lib/core/model/groups';
import type { FileOutcome, ImportOptions, SourceFile } from '../../src/lib/core/model/import';
import { buildSession } from '../../src/lib/core/tree/build';
import { loadThreads } from '../../src/lib/core/chunks/load-threads';
import { eventLoader } from '../../src/lib/core/chunks/load-events';

export const OPTIONS: ImportOptions = {
  strict: false,
  maskPersonal: false,
  words: [],
  restoreDeleted: true,
};

export function source(content: string | Uint8Array, path = 'log.jsonl'): SourceFile {
  return { file: new File([content as BlobPart], path), path };
}

export const sourceAt = (path: string, name = path) => source(readFileSync(path), name);

/** A library in memory, filled by the real import. */
export class MemoryLibrary implements ImportStore {
  readonly chunks = new Map<string, Chunk>();
  readonly threads = new Map<string, Revision['threads'][number]>();
  private count = 0;

  newChunkKey = () => `chunk-${this.count++}`;
  writeChunk = async (chunk: Chunk) => void this.chunks.set(chunk.key, chunk);
  readPart = async (key: string, part: ChunkPart) => this.chunks.get(key)![part];

  async relatives(joins: string[]) {
    const wanted = new Set(joins);
    const touches = (thread: { joins: string[] }) => thread.joins.some((key) => wanted.has(key));
    return this.families()
      .filter((family) => family.some(touches))
      .flat();
  }

  async commit<Made extends Revision>(revise: () => Promise<Made>) {
    const revision = await revise();
    for (const thread of revision.threads) this.threads.set(thread.id, thread);
    const kept = new Set([...this.threads.values()].flatMap((thread) => thread.chunks));
    for (const key of this.chunks.keys()) if (!kept.has(key)) this.chunks.delete(key);
    return revision;
  }

  /** Imports the files as one job. */
  async import(files: SourceFile[], options: Partial<ImportOptions> = {}) {
    const job = new ImportJob(this, { ...OPTIONS, ...options });
    const outcomes: FileOutcome[] = [];
    for (const file of inReadingOrder(files)) outcomes[files.indexOf(file)] = await job.read(file);
    await job.commit();
    return outcomes;
  }

  async sessions() {
    const loaded = await Promise.all(this.families().map((family) => loadThreads(family, this)));
    return loaded
      .flatMap((threads) => buildSession(threads) ?? [])
      .sort((a, b) => a.summary.id.localeCompare(b.summary.id))
      .map((session) => ({ session, load: eventLoader(this) }));
  }

  /** Everything that is stored, for searching it. */
  dump() {
    return JSON.stringify([...this.threads.values(), ...this.chunks.values()]);
  }

  private families() {
    return groupByKeys([...this.threads.values()], (thread) => thread.joins);
  }
}

export async function readSessions(files: SourceFile[], options: Partial<ImportOptions> = {}) {
  const library = new MemoryLibrary();
  await library.import(files, options);
  return library.sessions();
}

/** The one session that these files, or this text, hold. */
export async function readSession(files: SourceFile[] | string) {
  const library = new MemoryLibrary();
  const outcomes = await library.import(typeof files === 'string' ? [source(files)] : files);
  const sessions = await library.sessions();
  if (sessions.length !== 1)
    throw new Error(`${sessions.length} sessions: ${JSON.stringify(outcomes)}`);
  return { ...sessions[0]!, outcomes, library };
}
