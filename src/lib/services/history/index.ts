import { strToU8, Zip, ZipDeflate } from 'fflate';
import {
  HISTORY_FOLDER,
  OWN_MARK,
  SESSIONS_FOLDER,
  type HistoryFile,
} from '$lib/core/history/names';
import { throttled } from '$lib/core/model/throttle';
import { findSession } from '$lib/storage/sessions';
import { exits, libraryExits } from '../exits';
import { listHistory, type Listed, type Scope } from './contents';
import { entriesOf, replaceOwn, writeOwn } from './own-files';

/** Lists the stamp at which each session's folder was written, so that only changes cost time. */
const STAMPS = '.stamps';
const SESSION_FOLDER = /-[0-9a-f]{16}$/;
const SAVED_EVERY = 25;

type OnProgress = (left: number) => void;

export interface Synced {
  sessions: number;
  /** Paths that hold somebody else's file. */
  blocked: string[];
}

const topFiles = (listed: Listed[]): Promise<HistoryFile[]> =>
  libraryExits.historyTop({ sessions: listed.map(({ id }) => id) });

/** None for a session that was deleted since it was listed. */
const filesOf = ({ id }: Listed): Promise<HistoryFile[]> =>
  exits.history(id, {}).catch(async (error: unknown) => {
    if (await findSession(id)) throw error;
    return [];
  });

async function readStamps(top: FileSystemDirectoryHandle): Promise<Set<string>> {
  const file = await (await top.getFileHandle(STAMPS, { create: true })).getFile();
  return new Set((await file.text()).split('\n'));
}

async function removeSession(sessions: FileSystemDirectoryHandle, name: string): Promise<void> {
  const folder = await sessions.getDirectoryHandle(name);
  await replaceOwn(folder, []);
  if (!(await entriesOf(folder)).size) await sessions.removeEntry(name);
}

async function sync(
  picked: FileSystemDirectoryHandle,
  scope: Scope,
  onProgress: OnProgress,
): Promise<Synced> {
  const create = { create: true };
  const top =
    picked.name === HISTORY_FOLDER
      ? picked
      : await picked.getDirectoryHandle(HISTORY_FOLDER, create);
  const sessions = await top.getDirectoryHandle(SESSIONS_FOLDER, create);
  const [listed, present, stamps] = await Promise.all([
    listHistory(scope),
    entriesOf(sessions),
    readStamps(top),
  ]);

  // Deleted sessions are removed first, since writing a whole library takes a while.
  const wanted = new Set(listed.map(({ folder }) => folder));
  for (const [name, { kind }] of present)
    if (kind === 'directory' && SESSION_FOLDER.test(name) && !wanted.has(name))
      await removeSession(sessions, name);
  const blocked = await replaceOwn(top, await topFiles(listed), [STAMPS]);

  const lineOf = ({ folder, stamp }: Listed): string => `${folder} ${stamp}`;
  const stale = new Set(listed.filter((it) => !present.has(it.folder) || !stamps.has(lineOf(it))));
  const saveStamps = (): Promise<boolean> => {
    const lines = listed.filter((it) => !stale.has(it)).map(lineOf);
    return writeOwn(top, { name: STAMPS, text: [OWN_MARK, ...lines].join('\n') });
  };
  for (const session of stale) {
    onProgress(stale.size);
    const folder = await sessions.getDirectoryHandle(session.folder, create);
    const names = await replaceOwn(folder, await filesOf(session));
    blocked.push(...names.map((name) => `${SESSIONS_FOLDER}/${session.folder}/${name}`));
    stale.delete(session);
    if (stale.size % SAVED_EVERY === 0) await saveStamps();
  }
  await saveStamps();
  return { sessions: listed.length, blocked };
}

export const history = {
  /** Brings the history in a folder up to date. Tabs take turns. */
  sync: async (
    folder: FileSystemDirectoryHandle,
    scope: Scope,
    onProgress: OnProgress,
  ): Promise<Synced> =>
    await navigator.locks.request('coppice-history', () =>
      sync(folder, scope, throttled(onProgress)),
    ),

  async zip(scope: Scope, onProgress: OnProgress): Promise<Blob> {
    const report = throttled(onProgress);
    const parts: BlobPart[] = [];
    const zip = new Zip((error, bytes) => {
      if (error) throw error;
      parts.push(bytes as BlobPart);
    });
    const add = (path: string, files: HistoryFile[]): void => {
      for (const { name, text } of files) {
        const entry = new ZipDeflate(`${path}/${name}`);
        zip.add(entry);
        entry.push(strToU8(text), true);
      }
    };
    const listed = await listHistory(scope);
    add(HISTORY_FOLDER, await topFiles(listed));
    for (const [index, session] of listed.entries()) {
      report(listed.length - index);
      add(`${HISTORY_FOLDER}/${SESSIONS_FOLDER}/${session.folder}`, await filesOf(session));
    }
    zip.end();
    return new Blob(parts, { type: 'application/zip' });
  },
};
