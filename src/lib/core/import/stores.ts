/**
 * Some agents keep no file for each session, but a database or a folder of single records. Each
 * session in such a store is written out as a log, which then takes the ordinary way in.
 */

import type { RecordFile, StoredSession } from '../formats/format';
import { asObject, parseJson } from '../formats/json';
import { FORMATS } from '../formats/registry';
import type { FileOutcome, SourceFile } from '../model/import';
import { asRefusal } from './source';

/** Logs, and what must be said about the stores that they came from. */
export interface Opened {
  logs: SourceFile[];
  remarks: Pick<FileOutcome, 'path' | 'status' | 'message' | 'caveat'>[];
}

/** When each log was last changed as it was read before, by its path. */
export type Seen = Map<string, number>;

export const isNews = (store: string, { name, changed }: StoredSession, seen: Seen): boolean =>
  seen.get(`${store}/${name}`) !== changed;

/** Gives the logs of a database's sessions that are news. */
export type ReadDatabase = (
  database: SourceFile,
  log: File | undefined,
  seen: Seen,
) => Promise<Opened>;

const SQLITE = 'SQLite format 3\0';
const DATABASE_NAME = /\.(?:db|sqlite3?|vscdb)$/i;
const SIDE_FILE = /-(?:wal|shm)$/;

/** Compressed, because the logs of a whole store wait in the browser's memory until they are read. */
export async function asLog(
  store: string,
  { name, changed, records }: StoredSession,
): Promise<SourceFile> {
  const lines = (await records()).map((record) => `${JSON.stringify(record)}\n`);
  const packed = new Blob(lines).stream().pipeThrough(new CompressionStream('gzip'));
  const file = new File([await new Response(packed).blob()], name, { lastModified: changed });
  return { file, path: `${store}/${name}` };
}

export function refused(path: string, error: unknown): Opened {
  const { status, message } = asRefusal(error);
  return { logs: [], remarks: [{ path, status, message }] };
}

/** Whether a file may be part of a store, by its name. */
export const mayBeInStore = (path: string): boolean =>
  DATABASE_NAME.test(path.replace(SIDE_FILE, '')) ||
  FORMATS.some(({ recordFiles }) => recordFiles?.matches(path));

const recordFile = ({ file, path }: SourceFile): RecordFile => ({
  path,
  changed: file.lastModified,
  read: async () => asObject(parseJson(await file.text())),
});

/** Replaces the files of each store with the logs of its sessions, and leaves other files as they are. */
export async function openStores(
  sources: SourceFile[],
  readDatabase: ReadDatabase,
  seen: Seen = new Map(),
): Promise<Opened> {
  const rest = new Set(sources);
  const opened: Opened[] = [];
  const byPath = new Map(sources.map((source) => [source.path, source]));
  for (const source of sources) {
    const [log, index] = [byPath.get(`${source.path}-wal`), byPath.get(`${source.path}-shm`)];
    if (!log && !DATABASE_NAME.test(source.path)) continue;
    // A file that cannot be read gets its message where any other does.
    if (
      (await source.file
        .slice(0, SQLITE.length)
        .text()
        .catch(() => '')) !== SQLITE
    )
      continue;
    for (const part of [source, log, index]) if (part) rest.delete(part);
    opened.push(await readDatabase(source, log?.file, seen));
  }
  for (const { id, recordFiles } of FORMATS) {
    const own = sources.filter(({ path }) => recordFiles?.matches(path));
    const sessions = own.length ? (recordFiles?.sessions(own.map(recordFile)) ?? []) : [];
    if (sessions.length) for (const source of own) rest.delete(source);
    for (const session of sessions.filter((one) => isNews(id, one, seen)))
      opened.push(
        await asLog(id, session).then(
          (log) => ({ logs: [log], remarks: [] }),
          (error: unknown) => refused(`${id}/${session.name}`, error),
        ),
      );
  }
  return {
    logs: [...rest, ...opened.flatMap(({ logs }) => logs)],
    remarks: opened.flatMap(({ remarks }) => remarks),
  };
}
