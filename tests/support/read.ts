import './browser-storage';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import type { Chunk, ChunkPart } from '$lib/core/chunks/chunk';
import { eventLoader } from '$lib/core/chunks/load-events';
import { loadThreads } from '$lib/core/chunks/load-threads';
import type { ImportOptions, SourceFile } from '$lib/core/model/import';
import type { Thread } from '$lib/core/model/thread';
import { asOneText, type Redacted } from '$lib/core/redact/redactor';
import { buildSession } from '$lib/core/tree/build';
import { backup } from '$lib/services/backup';
import { commitJobs, newJob } from '$lib/services/commit';
import { SessionTail } from '$lib/services/follow/tail';
import { importing } from '$lib/services/import';
import { closeDatabase } from '$lib/storage/database';
import { saveFolder } from '$lib/storage/folders';
import { listSessions, readThreads } from '$lib/storage/sessions';

export const OPTIONS: ImportOptions = {
  strict: false,
  maskPersonal: false,
  words: [],
  restoreDeleted: true,
};

export function source(content: string | Uint8Array, path = 'log.jsonl'): SourceFile {
  return { file: new File([content as BlobPart], path), path };
}

export const sourceAt = (path: string, name = path) => source(readFileSync(path), name);

/** SQLite's build runs here as it does in its worker, loaded when the first database comes. */
export const databases = {
  open: async (...asked) => (await import('./database')).open(...asked),
  read: async (...asked) => (await import('./database')).read(...asked),
};

let running: Promise<unknown> = Promise.resolve();

/** The real services and storage, over an IndexedDB of its own in memory. */
export class MemoryLibrary {
  private readonly factory = new IDBFactory();

  /** Makes this the library that services and storage use, and runs `task`. Calls do not nest. */
  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = running.then(async () => {
      if (globalThis.indexedDB !== this.factory) await closeDatabase();
      globalThis.indexedDB = this.factory;
      return task();
    });
    running = result.catch(() => {});
    return result;
  }

  report(files: SourceFile[], options: Partial<ImportOptions> = {}) {
    const unsent = [...files];
    const page = {
      more: async () => unsent.splice(0),
      databases,
      restore: async (file: File) => void (await backup.restore(file, () => {})),
      hire: async () => [],
      onProgress() {},
    };
    return this.run(() => importing.run({ ...OPTIONS, ...options }, page));
  }

  /** Gives the outcomes in the order of the files. */
  async import(files: SourceFile[], options: Partial<ImportOptions> = {}) {
    const place = ({ path }: { path: string }) => files.findIndex((file) => file.path === path);
    return (await this.report(files, options)).files.sort((a, b) => place(a) - place(b));
  }

  /** Gives a function that reads on in a growing file, as following a folder does. */
  follow() {
    const job = newJob(OPTIONS);
    return (file: SourceFile) =>
      this.run(async () => {
        await job.read(file, { growing: true });
        return (await commitJobs([job])).get(job)!;
      });
  }

  /** Gives a function that stores a followed file's next version, however it has changed. */
  tail() {
    const tail = new SessionTail('folder', OPTIONS);
    const stamp = { key: '', state: '', thread: '', joins: [], owners: [] };
    return (file: SourceFile) =>
      this.run(async () => {
        await saveFolder({ id: 'folder', handle: {} as FileSystemDirectoryHandle });
        return tail.advance([{ ...file, stamp, isKnown: false }]);
      });
  }

  sessions() {
    return this.run(async () => {
      const loading = (await listSessions()).map(async ({ threads }) => ({
        session: buildSession(await loadThreads(await readThreads(threads), this))!,
        load: eventLoader(this),
        library: this as MemoryLibrary,
      }));
      return Promise.all(loading);
    });
  }

  /** A store inside fake-indexeddb, where a test can look or tamper without waiting. */
  protected store(name: string) {
    return this.factory['_databases'].get('coppice')?.rawObjectStores.get(name);
  }

  /** A store's values by key. They are the stored objects themselves, not copies. */
  records<Value>(name: string) {
    const records: { key: string; value: Value }[] = [
      ...(this.store(name)?.records.values() ?? []),
    ];
    return new Map(records.map(({ key, value }) => [key, value]));
  }

  /** Changes stored text behind the product's back, as an older version might have left it. */
  tamper(part: ChunkPart, change: (json: string) => string) {
    for (const record of this.store(part).records.values())
      record.value = change(asOneText(record.value));
  }

  readPart = async (key: string, part: ChunkPart): Promise<Redacted<string>> =>
    asOneText(this.store(part).getValue(key));

  get threads() {
    return this.records<Redacted<Thread>>('threads');
  }

  get chunks() {
    const [talk, work] = [this.records('talk'), this.records('work')];
    return new Map(
      [...this.records('entries')].map(([key, entries]) => [
        key,
        {
          key,
          entries: asOneText(entries),
          talk: asOneText(talk.get(key)),
          work: asOneText(work.get(key)),
        } as Chunk,
      ]),
    );
  }

  /** All that is stored of logs, for searching it. */
  dump() {
    const rows = [...this.records<object>('sessions').values()];
    return JSON.stringify([
      ...this.threads.values(),
      ...this.chunks.values(),
      ...rows.map((row) => ({ ...row, revision: undefined })),
    ]);
  }
}

export async function readSessions(files: SourceFile[], options: Partial<ImportOptions> = {}) {
  const library = new MemoryLibrary();
  await library.import(files, options);
  return library.sessions();
}

/** The one session that these files, or this text, hold. */
export async function readSession(files: SourceFile[] | string) {
  const library = new MemoryLibrary();
  const outcomes = await library.import(typeof files === 'string' ? [source(files)] : files);
  const sessions = await library.sessions();
  if (sessions.length !== 1)
    throw new Error(`${sessions.length} sessions: ${JSON.stringify(outcomes)}`);
  return { ...sessions[0]!, outcomes, library };
}
