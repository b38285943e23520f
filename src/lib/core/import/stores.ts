/**
 * Some agents keep no file for each session, but a database or a folder of single records. Each
 * session in such a store takes the ordinary way in as a log, which is written out a piece at a time
 * while it is read. So no more of a store is in memory than of a file.
 */

import type { LazyRecord, RecordFile, StoredSession } from '../formats/format';
import { asObject, parseJson } from '../formats/json';
import { Refusal } from '../formats/refusal';
import { FORMATS } from '../formats/registry';
import type { FileOutcome, SourceFile } from '../model/import';
import { asRefusal, isLoose } from './source';
import type { Block, Bytes } from './unpack/blocks';

/** Logs, and what must be said about the stores that they came from. */
export interface Opened {
  logs: SourceFile[];
  remarks: Pick<FileOutcome, 'path' | 'status' | 'message' | 'caveat'>[];
}

/** When each log was last changed as it was read before, by its path. */
export type Seen = Map<string, number>;

/** A session of a store, as plain data. */
export type Listed = Pick<StoredSession, 'name' | 'changed'> & { size: number };

/** Some lines of a session's log, or why they cannot be had. `next` is the first record after them. */
export type Piece = { bytes: Bytes; next?: number } | Pick<Refusal, 'status' | 'message'>;

/** Reads databases. Each stays open under its `key`, until a newer version of it takes that key. */
export interface Databases {
  /** Lists the sessions that are news. */
  open(
    key: string,
    database: SourceFile,
    log: File | undefined,
    seen: Seen,
  ): Promise<{ sessions: Listed[]; remarks: Opened['remarks'] }>;
  read(key: string, session: string, from: number): Promise<Piece>;
}

const SQLITE = 'SQLite format 3\0';
const DATABASE_NAME = /\.(?:db|sqlite3?|vscdb)$/i;
const SIDE_FILE = /-(?:wal|shm)$/;
/** Planning reads only the first piece. A header and two messages tell whose relative a session is. */
const FIRST_RECORDS = 3;
const PIECE_CHARACTERS = 250_000;

export const listNews = (store: string, sessions: StoredSession[], seen: Seen): Listed[] =>
  sessions
    .filter(({ name, changed }) => seen.get(`${store}/${name}`) !== changed)
    .map(({ name, changed, size }) => ({ name, changed, size: size() }));

export async function pieceOf(records: LazyRecord[], from: number): Promise<Piece> {
  let text = '';
  let next = from;
  while (next < records.length && (from ? text.length < PIECE_CHARACTERS : next < FIRST_RECORDS))
    text += `${JSON.stringify(await records[next++]?.())}\n`;
  return { bytes: new TextEncoder().encode(text), next: next < records.length ? next : undefined };
}

function asLog(
  store: string,
  { name, changed, size }: Listed,
  seen: Seen,
  startReading: () => (from: number) => Promise<Piece>,
): SourceFile {
  const path = `${store}/${name}`;
  async function* content(): AsyncGenerator<Block> {
    const read = startReading();
    let position = 0;
    try {
      for (let from: number | undefined = 0; from !== undefined;) {
        const piece = await read(from);
        if ('message' in piece) throw new Refusal(piece.message, piece.status);
        position += piece.bytes.length;
        yield { bytes: piece.bytes, position: Math.min(position, size) };
        from = piece.next;
      }
    } catch (error) {
      // Most often the store has just changed. The session is news again when that is noticed.
      seen.set(path, NaN);
      throw error;
    }
  }
  const file = new File([], name, { lastModified: changed });
  return { file: Object.defineProperty(file, 'size', { value: size }), path, content };
}

export function refused(path: string, error: unknown): Opened['remarks'] {
  const { status, message } = asRefusal(error);
  return [{ path, status, message }];
}

/** Whether a file may be part of a store, by its name. */
export const mayBeInStore = (path: string): boolean =>
  DATABASE_NAME.test(path.replace(SIDE_FILE, '')) ||
  FORMATS.some(({ recordFiles }) => recordFiles?.matches(path));

const recordFile = ({ file, path }: SourceFile): RecordFile => ({
  path,
  changed: file.lastModified,
  size: file.size,
  read: async () => asObject(parseJson(await file.text())),
});

/** A file that cannot be read is no database here, and gets its message where any other file does. */
const isDatabase = (file: File): Promise<boolean> =>
  file
    .slice(0, SQLITE.length)
    .text()
    .then(
      (start) => start === SQLITE,
      () => false,
    );

/** Replaces the files of each store with the logs of its sessions, and leaves other files as they are. */
export async function openStores(
  sources: SourceFile[],
  databases: Databases,
  seen: Seen = new Map(),
): Promise<Opened> {
  const logs = new Set(sources);
  const remarks: Opened['remarks'] = [];
  const byPath = new Map(sources.map((source) => [source.path, source]));
  for (const [place, source] of sources.entries()) {
    const { path, file } = source;
    const [log, index] = [byPath.get(`${path}-wal`), byPath.get(`${path}-shm`)];
    if (!(log || DATABASE_NAME.test(path)) || !(await isDatabase(file))) continue;
    for (const part of [source, log, index]) if (part) logs.delete(part);
    // Picked files may share a name.
    const key = byPath.get(path) === source ? path : `${path} ${place}`;
    const opened = await databases.open(key, source, log?.file, seen);
    remarks.push(...opened.remarks);
    for (const listed of opened.sessions)
      logs.add(asLog(path, listed, seen, () => (from) => databases.read(key, listed.name, from)));
  }
  for (const source of logs) {
    const name = source.path.replace(SIDE_FILE, '');
    if (name === source.path || !isLoose(source) || !DATABASE_NAME.test(name) || byPath.has(name))
      continue;
    logs.delete(source);
    const refusal = new Refusal(`is only a part of ${name}. Open the two together.`);
    remarks.push(...refused(source.path, refusal));
  }
  for (const { id, recordFiles } of FORMATS) {
    const own = sources.filter(({ path }) => recordFiles?.matches(path));
    const sessions = own.length ? (recordFiles?.sessions(own.map(recordFile)) ?? []) : [];
    if (sessions.length) for (const source of own) logs.delete(source);
    for (const session of sessions) {
      const startReading = (): ((from: number) => Promise<Piece>) => {
        const records = session.records();
        return async (from) => pieceOf(await records, from);
      };
      for (const listed of listNews(id, [session], seen))
        logs.add(asLog(id, listed, seen, startReading));
    }
  }
  return { logs: [...logs], remarks };
}
