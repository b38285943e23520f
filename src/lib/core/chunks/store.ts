import type { Mark } from '../model/mark';
import type { SessionSummary } from '../model/summary';
import type { Thread } from '../model/thread';
import type { Items, Redacted } from '../redact/redactor';
import type { Chunk, ChunkSource } from './chunk';

export type { ChunkSource };

export interface EntryStore extends ChunkSource {
  /** Replaces the entries of chunks, by key. Skips those that were deleted meanwhile. */
  replaceEntries(entries: Map<string, Items>): Promise<void>;
}

/** Takes effect whole or not at all. Written chunks that no thread here names are dropped. */
export interface Revision {
  threads: Redacted<Thread>[];
  /** These replace every summary of the same threads. */
  summaries: Redacted<SessionSummary>[];
  /** Stored chunks that were rewritten. */
  retired: string[];
  /** Ids of threads that go, with their library rows. */
  removedThreads?: string[];
  marks?: Redacted<Mark>[];
  removedMarks?: Mark[];
}

/** What an import needs of storage. */
export interface ImportStore extends EntryStore {
  newChunkKey(): string;
  /** Nothing shows a chunk until a revision names it. */
  writeChunk(chunk: Chunk): Promise<void>;
  /** The stored threads that have one of these keys, and all that join them. */
  relatives(joins: string[]): Promise<Redacted<Thread>[]>;
  marksOf(threads: string[]): Promise<Redacted<Mark>[]>;
  /** Runs `revise` while nobody else may change the library, and stores what it returns. */
  commit<Made extends Revision>(revise: () => Promise<Made>): Promise<Made>;
}
