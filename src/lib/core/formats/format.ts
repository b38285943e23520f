import type { LogEvent } from '../model/events';
import type { Problem, ThreadDetails, ThreadHeader } from '../model/thread';
import type { FolderFile } from './folder-file';
import type { JsonObject } from './json';

export interface ThreadWriter {
  /** In file order. Of events with one id and revision, the first is kept. */
  emit(event: LogEvent): void;
  describe(details: ThreadDetails): void;
  /** Adds names, anchors or a parent that turn up after the header. */
  join(keys: Omit<ThreadHeader, 'id'>): void;
}

/** Where a reader puts what it finds. Redaction, linking and storage all happen behind it. */
export interface Sink {
  /** Opens a thread as soon as its identity is known. One file may hold several. */
  thread(header: ThreadHeader): ThreadWriter;
  problem(problem: Problem): void;
  /** Text that is not kept. A secret that it names is still removed from all that is. */
  scanOnly(text: string): void;
}

export interface RecordReader {
  /** A line of JSONL, an element of a top-level array, or a whole JSON document. Must not throw. */
  read(record: JsonObject, line: number): void;
  /** The input ends here for now: emit what is held back. More records follow if the file grows. */
  flush?(): void;
}

/** A file that means nothing alone, so it is known by its path (with forward slashes). */
export interface Companion {
  matches(path: string): boolean;
  read(text: string, sink: Sink, path: string): void;
}

/**
 * Is shown a session's records in order, and says whether each is still that session's or begins the
 * `next` one. An `unsure` record goes with the first one after it that is sure.
 */
export type Boundaries = (record: JsonObject) => 'same' | 'next' | 'unsure';

/** A record that is fetched when its turn comes, since a session may be too large to hold. */
export type LazyRecord = () => JsonObject | Promise<JsonObject>;

/** A session that has no file of its own. Its records are read as the lines of a log would be. */
export interface StoredSession {
  name: string;
  /** When it last changed, in epoch milliseconds. */
  changed: number;
  /** About how many bytes its records hold. */
  size(): number;
  records(): LazyRecord[] | Promise<LazyRecord[]>;
}

/** A SQLite file, open for reading. */
export interface Database {
  tables: Set<string>;
  rows(sql: string, ...values: string[]): JsonObject[];
}

/** A file that holds one record of a session. */
export interface RecordFile {
  path: string;
  changed: number;
  size: number;
  read(): Promise<JsonObject>;
}

export interface Format {
  id: string;
  /** The program's name, as people know it. */
  agent: string;
  /** Raise it when the reader's output changes. Importing a log again then corrects what is stored. */
  version: number;
  /** Asked of each record until a format says yes. That format then reads from the first record. */
  recognises(record: JsonObject): boolean;
  open(sink: Sink, path: string): RecordReader;
  /** Tells sessions apart in logs that were joined into one file. Each gets a reader of its own. */
  boundaries?(): Boundaries;
  companions?: Companion[];
  /** For an agent that keeps sessions in SQLite. `sessions` may throw a `Refusal`. */
  database?: {
    recognises(tables: Set<string>): boolean;
    sessions(database: Database): StoredSession[];
  };
  /** For an agent that keeps each record in a file of its own, which is known by its path. */
  recordFiles?: { matches(path: string): boolean; sessions(files: RecordFile[]): StoredSession[] };
  folderFile?: FolderFile;
}
