import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import type { Mark } from '$lib/core/model/mark';
import type { SessionSummary } from '$lib/core/model/summary';
import type { Thread } from '$lib/core/model/thread';
import type { Redacted } from '$lib/core/redact/redactor';

/** An import that has written chunks and not committed them. Their keys start with its `run`. */
interface PendingImport {
  run: string;
  preview?: Redacted<Thread>[];
}

/** A file of a folder as it was when it was last imported. */
export interface SourceStamp {
  /** A digest of its path. */
  key: string;
  /** Its size, its time and the readers' versions. */
  state: string;
  thread: string;
  joins: string[];
  owners: string[];
}

/** `revision` is new at every change, so that a loaded session can tell that it is stale. */
export type StoredSummary = Redacted<SessionSummary> & { revision: string };

/** A large session's nodes as JSON arrays, so that it opens before its worker has joined it. */
export interface DrawnTree {
  revision: string;
  build: string;
  pieces: Redacted<string>[];
}

interface Schema extends DBSchema {
  threads: { key: string; value: Redacted<Thread>; indexes: { joins: string } };
  sessions: { key: string; value: StoredSummary; indexes: { threads: string } };
  entries: { key: string; value: Redacted<string> };
  talk: { key: string; value: Redacted<string> };
  work: { key: string; value: Redacted<string> };
  /** By session id. Whatever replaces or deletes a session deletes its tree. */
  trees: { key: string; value: DrawnTree };
  drafts: { key: string; value: PendingImport };
  marks: { key: [thread: string, node: string]; value: Redacted<Mark> };
  sources: { key: string; value: SourceStamp };
  /** Ids and aliases of deleted threads. */
  deleted: { key: string; value: true };
  settings: { key: string; value: unknown };
  folders: { key: string; value: FileSystemDirectoryHandle };
}

export type Database = IDBPDatabase<Schema>;
export type Write = IDBPTransaction<Schema, StoreNames<Schema>[], 'readwrite'>;

export const CHUNK_PARTS = ['entries', 'talk', 'work'] as const;

/** Step N takes a database from version N to N + 1. All run in one transaction. Never edit one. */
const MIGRATIONS: ((db: Database) => void)[] = [
  (db) => {
    db.createObjectStore('threads', { keyPath: 'id' }).createIndex('joins', 'joins', {
      multiEntry: true,
    });
    db.createObjectStore('sessions', { keyPath: 'id' }).createIndex('threads', 'threads', {
      multiEntry: true,
    });
    db.createObjectStore('drafts', { keyPath: 'run' });
    db.createObjectStore('marks', { keyPath: ['thread', 'node'] });
    db.createObjectStore('sources', { keyPath: 'key' });
    for (const name of [
      'entries',
      'talk',
      'work',
      'trees',
      'deleted',
      'settings',
      'folders',
    ] as const)
      db.createObjectStore(name);
  },
];

let opened: Promise<Database> | undefined;

async function open(): Promise<Database> {
  try {
    const db = await openDB<Schema>('coppice', MIGRATIONS.length, {
      upgrade: (upgrading, version) =>
        MIGRATIONS.slice(version).forEach((migrate) => migrate(upgrading)),
      blocking() {
        db.close();
        opened = undefined;
      },
      terminated: () => (opened = undefined),
    });
    return db;
  } catch (cause) {
    opened = undefined;
    const message =
      (cause as Error).name === 'VersionError'
        ? 'The library was saved by a newer Coppice. Reload the page to update.'
        : 'The browser’s storage is unavailable, so nothing can be kept. Allow site data for this page, or leave private browsing.';
    throw new Error(message, { cause });
  }
}

export const database = (): Promise<Database> => (opened ??= open());

/** One transaction: all of `change` is stored or none of it. */
export async function write(
  stores: StoreNames<Schema>[],
  change: (transaction: Write) => Promise<unknown>,
): Promise<void> {
  const transaction = (await database()).transaction(stores, 'readwrite');
  // Every request of a failed transaction rejects; the transaction's own error names the cause.
  const done = transaction.done.then(
    () => undefined,
    (error: unknown) => error,
  );
  try {
    await change(transaction);
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It had ended already.
    }
    await done;
    throw transaction.error ?? error;
  }
  const failure = await done;
  if (failure) throw transaction.error ?? failure;
}

/** Runs `task` while no other worker or tab changes threads. */
export async function exclusively<Result>(task: () => Promise<Result>): Promise<Result> {
  return await navigator.locks.request('coppice-library', task);
}
