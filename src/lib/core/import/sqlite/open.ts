import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import type { Database } from '../../formats/format';
import type { JsonObject } from '../../formats/json';
import { Refusal } from '../../formats/refusal';
import type { RandomAccess } from './pages';

const FILE_SYSTEM = 'picked-file';

export interface OpenDatabase extends Database {
  close(): void;
}

/** Opens picked files in SQLite, through a file system that can only read the file at hand. */
export class Sqlite {
  /** The file of the running query. Queries are synchronous, so there is only ever one. */
  private file?: RandomAccess;
  /** An exception cannot pass through SQLite, so the cause of a failed read waits here. */
  private failure?: unknown;

  constructor(private readonly sqlite: Sqlite3Static) {
    const { capi, wasm, vfs } = sqlite;
    const [io, system] = [new capi.sqlite3_io_methods(), new capi.sqlite3_vfs()];
    Object.assign(io, { $iVersion: 1 });
    Object.assign(system, {
      $iVersion: 1,
      $szOsFile: new capi.sqlite3_file().structInfo.sizeof,
      $mxPathname: 64,
    });
    const done = (): number => capi.SQLITE_OK;
    const answers = (out: number, value: number): number => (wasm.poke32(out, value), done());
    const ofFile = {
      xClose: done,
      xLock: done,
      xUnlock: done,
      xSectorSize: () => 4096,
      xFileControl: () => capi.SQLITE_NOTFOUND,
      xDeviceCharacteristics: () => capi.SQLITE_IOCAP_IMMUTABLE,
      xFileSize: (_: number, out: number) => (
        wasm.poke64(out, BigInt(this.file?.size ?? 0) as never),
        done()
      ),
      xRead: (_: number, to: number, length: number, start: bigint) =>
        this.read(to, length, Number(start)),
    };
    const ofSystem = {
      xOpen(_: number, __: number, file: number, ___: number, flags: number) {
        wasm.pokePtr(file, io.pointer);
        return flags ? answers(flags, capi.SQLITE_OPEN_READONLY) : done();
      },
      xAccess: (_: number, __: number, ___: number, out: number) => answers(out, 0),
      xFullPathname: (_: number, name: number, most: number, out: number) => (
        wasm.cstrncpy(out, name, most),
        done()
      ),
      xGetLastError: done,
    };
    vfs.installVfs({
      io: { struct: io, methods: ofFile },
      vfs: { struct: system, name: FILE_SYSTEM, methods: ofSystem },
    } as never);
  }

  open(file: RandomAccess): OpenDatabase {
    this.file = file;
    const handle = new this.sqlite.oo1.DB({ filename: 'picked', flags: 'r', vfs: FILE_SYSTEM });
    const rows = (sql: string, ...values: string[]): JsonObject[] => {
      Object.assign(this, { file, failure: undefined });
      try {
        return handle.selectObjects(sql, values.length ? values : undefined);
      } catch (error) {
        throw (
          this.failure ??
          new Refusal(
            `is a database that cannot be read (${(error as Error).message.split(': ').at(-1)}).`,
          )
        );
      }
    };
    try {
      rows('pragma trusted_schema = off');
      rows('pragma temp_store = memory');
      const tables = rows("select name from sqlite_schema where type = 'table'");
      const names = new Set(tables.map(({ name }) => String(name)));
      return { tables: names, rows, close: () => handle.close() };
    } catch (error) {
      handle.close();
      throw error;
    }
  }

  private read(to: number, length: number, start: number): number {
    const { capi, wasm } = this.sqlite;
    try {
      const bytes = this.file?.read(start, length) ?? new Uint8Array();
      wasm
        .heap8u()
        .fill(0, to, to + length)
        .set(bytes, to);
      return bytes.length < length ? capi.SQLITE_IOERR_SHORT_READ : capi.SQLITE_OK;
    } catch (error) {
      this.failure = error;
      return capi.SQLITE_IOERR_READ;
    }
  }
}
