import startSqlite from '@sqlite.org/sqlite-wasm';
import inlined from '@sqlite.org/sqlite-wasm/sqlite3.wasm?url&inline';
import type { Database } from '$lib/core/formats/format';
import { Refusal } from '$lib/core/formats/refusal';
import { FORMATS } from '$lib/core/formats/registry';
import { isLoose } from '$lib/core/import/source';
import { Sqlite } from '$lib/core/import/sqlite/open';
import { withLog, type RandomAccess } from '$lib/core/import/sqlite/pages';
import { asLog, isNews, refused, type Opened, type Seen } from '$lib/core/import/stores';
import type { SourceFile } from '$lib/core/model/import';

/** The byte of a database's header that is 2 if changes go to a write-ahead log first. */
const JOURNAL_MODE = 18;

let started: Promise<Sqlite> | undefined;

/** The page may fetch nothing, so SQLite's code comes inside this script. Its own stores stay off. */
async function start(): Promise<Sqlite> {
  const stores = ['kvvfs', 'opfs', 'opfs-vfs', 'opfs-sahpool', 'opfs-wl'];
  const sqlite3ApiConfig = {
    disable: { vfs: Object.fromEntries(stores.map((name) => [name, true])) },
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

async function logsIn(database: Database, path: string, seen: Seen): Promise<SourceFile[]> {
  const store = FORMATS.find((format) => format.database?.recognises(database.tables))?.database;
  if (!store)
    throw new Refusal('is a database that holds no sessions that Coppice reads.', 'foreign');
  const logs: SourceFile[] = [];
  for (const session of store.sessions(database))
    if (isNews(path, session, seen)) logs.push(await asLog(path, session));
  return logs;
}

export const database = {
  /** Calls must not overlap. */
  async read(source: SourceFile, log: File | undefined, seen: Seen): Promise<Opened> {
    const sqlite = await (started ??= start());
    try {
      const file = withLog(randomAccess(source.file), log && randomAccess(log));
      const logs = await sqlite.using(file, (opened) => logsIn(opened, source.path, seen));
      // In a folder, a missing log means that there is none.
      const mayBeStale = !log && isLoose(source) && file.read(JOURNAL_MODE, 1)[0] === 2;
      const caveat = `came without ${source.file.name}-wal, so its latest work may be missing. If that file exists, open the two together.`;
      return {
        logs,
        remarks: mayBeStale ? [{ path: source.path, status: 'imported', caveat }] : [],
      };
    } catch (error) {
      return refused(
        source.path,
        error instanceof RangeError ? new Refusal('is a database that is cut off.') : error,
      );
    }
  },
};
