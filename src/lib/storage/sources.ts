import { database, type SourceStamp } from './database';

/** What earlier imports left, for telling which files need reading. */
export interface ImportHistory {
  stamps: Map<string, SourceStamp>;
  threads: Set<string>;
  deleted: Set<string>;
}

export async function readImportHistory(): Promise<ImportHistory> {
  const db = await database();
  const [stamps, threads, deleted] = await Promise.all([
    db.getAll('sources'),
    db.getAllKeys('threads'),
    db.getAllKeys('deleted'),
  ]);
  return {
    stamps: new Map(stamps.map((stamp) => [stamp.key, stamp])),
    threads: new Set(threads),
    deleted: new Set(deleted),
  };
}
