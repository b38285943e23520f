import startSqlite from '@sqlite.org/sqlite-wasm';
import inlined from '@sqlite.org/sqlite-wasm/sqlite3.wasm?url&inline';
import { transfer } from 'comlink';
import type { LazyRecord, StoredSession } from '$lib/core/formats/format';
import { Refusal } from '$lib/core/formats/refusal';
import { FORMATS } from '$lib/core/formats/registry';
import { asRefusal, isLoose } from '$lib/core/import/source';
import { Sqlite, type OpenDatabase } from '$lib/core/import/sqlite/open';
import { withLog, type RandomAccess } from '$lib/core/import/sqlite/pages';
import { listNews, pieceOf, refused, type Databases } from '$lib/core/import/stores';
import { keepRecent } from '$lib/core/model/recent';

/** The byte of a database's header that is 2 if changes go to a write-ahead log first. */
const JOURNAL_MODE = 18;

/** More sessions than this are never read at once. */
const MOST_READINGS = 200;

interface Store {
  handle: OpenDatabase;
  sessions: Map<string, StoredSession>;
  /** The records of the sessions that are being read, so that each piece need not list them again. */
  readings: Map<string, LazyRecord[]>;
}

let started: Promise<Sqlite> | undefined;
const stores = new Map<string, Store>();

/** The page may fetch nothing, so SQLite's code comes inside this script. Its own stores stay off. */
async function start(): Promise<Sqlite> {
  const ownStores = ['kvvfs', 'opfs', 'opfs-vfs', 'opfs-sahpool', 'opfs-wl'];
  const sqlite3ApiConfig = {
    disable: { vfs: Object.fromEntries(ownStores.map((name) => [name, true])) },
  };
  Object.assign(globalThis, { sqlite3ApiConfig });
  const bytes = Uint8Array.from(atob(inlined.slice(inlined.indexOf(',') + 1)), (char) =>
    char.charCodeAt(0),
  );
  const module = await WebAssembly.compile(bytes);
  const instantiateWasm = (
    imports: WebAssembly.Imports,
    done: (...made: unknown[]) => void,
  ): unknown => WebAssembly.instantiate(module, imports).then((instance) => done(instance, module));
  return new Sqlite(
    await (startSqlite as (options: object) => ReturnType<typeof startSqlite>)({ instantiateWasm }),
  );
}

const randomAccess = (file: File): RandomAccess => ({
  size: file.size,
  read: (start, length) =>
    new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, start + length))),
});

function storeIn(handle: OpenDatabase): Store {
  try {
    const kind = FORMATS.find(({ database }) => database?.recognises(handle.tables))?.database;
    if (!kind)
      throw new Refusal('is a database that holds no sessions that Coppice reads.', 'foreign');
    const sessions = new Map(kind.sessions(handle).map((session) => [session.name, session]));
    return { handle, sessions, readings: new Map() };
  } catch (error) {
    handle.close();
    throw error;
  }
}

export const database: Databases = {
  async open(key, source, log, seen) {
    const sqlite = await (started ??= start());
    const { path } = source;
    try {
      const file = withLog(randomAccess(source.file), log && randomAccess(log));
      const store = storeIn(sqlite.open(file));
      stores.get(key)?.handle.close();
      stores.set(key, store);
      // In a folder, a missing log means that there is none.
      const mayBeStale = !log && isLoose(source) && file.read(JOURNAL_MODE, 1)[0] === 2;
      const caveat = `came without ${source.file.name}-wal, so its latest work may be missing. If that file exists, open the two together.`;
      return {
        sessions: listNews(path, [...store.sessions.values()], seen),
        remarks: mayBeStale ? [{ path, status: 'imported', caveat }] : [],
      };
    } catch (error) {
      const cut = error instanceof RangeError && new Refusal('is a database that is cut off.');
      return { sessions: [], remarks: refused(path, cut || error) };
    }
  },

  async read(key, name, from) {
    const { sessions, readings } = stores.get(key) as Store;
    try {
      const records = readings.get(name) ?? (await sessions.get(name)?.records());
      if (!records) throw new Refusal('is no longer in its database.', 'foreign');
      keepRecent(readings, name, records, MOST_READINGS);
      const piece = await pieceOf(records, from);
      return transfer(piece, 'bytes' in piece ? [piece.bytes.buffer] : []);
    } catch (error) {
      // An error loses its class on the way to another worker.
      const { status, message } = asRefusal(error);
      return { status, message };
    }
  },
};
