import type { Mark } from '../model/mark';
import type { SessionSummary } from '../model/summary';
import type { Thread } from '../model/thread';
import type { Redacted } from '../redact/redactor';
import type { Chunk, ChunkPart } from './chunk';

export interface ChunkSource {
  readPart(key: string, part: ChunkPart): Promise<Redacted<string>>;
}

/** Takes effect whole or not at all. Written chunks that no thread here names are dropped. */
export interface Revision {
  threads: Redacted<Thread>[];
  /** These replace every summary of the same threads. */
  summaries: Redacted<SessionSummary>[];
  /** Stored chunks that were rewritten. */
  retired: string[];
  marks?: Redacted<Mark>[];
}

/** What an import needs of storage. */
export interface ImportStore extends ChunkSource {
  newChunkKey(): string;
  /** Nothing shows a chunk until a revision names it. */
  writeChunk(chunk: Chunk): Promise<void>;
  /** The stored threads that have one of these keys, and all that join them. */
  relatives(joins: string[]): Promise<Redacted<Thread>[]>;
  /** Runs `revise` while nobody else may change the library, and stores what it returns. */
  commit<Made extends Revision>(revise: () => Promise<Made>): Promise<Made>;
}
