import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import type { Mark } from '$lib/core/model/mark';
import type { Recap } from '$lib/core/model/recap';
import type { SessionSummary } from '$lib/core/model/summary';
import type { Thread } from '$lib/core/model/thread';
import type { Items, Redacted } from '$lib/core/redact/redactor';
import type { Piece } from '$lib/core/tree/patch';
import { DATABASE_VERSION, migrate } from './migrations';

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

export type StoredSummary = Redacted<SessionSummary> & {
  /** New at every change, so that a loaded session can tell that it is out of date. */
  revision: string;
  /** The `DERIVED_VERSION` of the row and of all its session's entries. */
  derived?: number;
};

/** A large session's nodes as JSON arrays, so that it opens before its worker has joined it. */
export interface DrawnTree {
  revision: string;
  build: string;
  pieces: Redacted<Piece>[];
  recap: Redacted<Recap>;
}

interface Schema extends DBSchema {
  threads: { key: string; value: Redacted<Thread>; indexes: { joins: string } };
  sessions: { key: string; value: StoredSummary; indexes: { threads: string } };
  entries: { key: string; value: Items };
  talk: { key: string; value: Items };
  work: { key: string; value: Items };
  /** By session id. Whatever replaces or deletes a session deletes its tree. */
  trees: { key: string; value: DrawnTree };
  pending: { key: string; value: PendingImport };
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

const OPEN_FAILURES = new Map([
  ['VersionError', 'The library was saved by a newer Coppice. Reload the page to update.'],
  [
    'AbortError',
    'The library could not be upgraded, and is unchanged. Free some disk space, then reload the page.',
  ],
]);
const UNAVAILABLE =
  'The browser’s storage is unavailable, so nothing can be kept. Allow site data for this page, or leave private browsing.';

let opened: Promise<Database> | undefined;
let onBlocked: (() => void) | undefined;
let isBlocked = false;

/** Hears that an upgrade has to wait for a tab that keeps the old database open. */
export function whenBlocked(listener: () => void): void {
  onBlocked = listener;
  // The home page opens the database before the app has started.
  if (isBlocked) listener();
}

async function open(): Promise<Database> {
  try {
    const db: IDBPDatabase = await openDB('coppice', DATABASE_VERSION, {
      upgrade: (upgrading, from, _, transaction) => void migrate(upgrading, from, transaction),
      blocked() {
        isBlocked = true;
        onBlocked?.();
      },
      blocking() {
        db.close();
        opened = undefined;
      },
      terminated: () => (opened = undefined),
    });
    return db as unknown as Database;
  } catch (cause) {
    opened = undefined;
    throw new Error(OPEN_FAILURES.get((cause as Error).name) ?? UNAVAILABLE, { cause });
  } finally {
    isBlocked = false;
  }
}

export const database = (): Promise<Database> => (opened ??= open());

/** Closes the connection once its transactions have ended. The next use opens another. */
export async function closeDatabase(): Promise<void> {
  const closing = opened;
  opened = undefined;
  (await closing?.catch(() => undefined))?.close();
}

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
