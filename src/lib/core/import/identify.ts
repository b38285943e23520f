import { ownersOf } from '../model/ids';
import type { SourceFile } from '../model/import';
import { FileCollector, type ThreadBuffer } from './collector';
import { abridged } from './documents';
import { SourceReader } from './source';

/** Which format and session a file belongs to, judging by its start. */
export interface Identity {
  thread: string;
  /** Files that share one of these are imported together. */
  joins: string[];
  /** If one of these threads was deleted, so was the file's session. */
  owners: string[];
  isCompanion?: boolean;
}

/** Reads a file up to its first thread. Throws what reading it whole would throw by then. */
export async function identify(source: SourceFile): Promise<Identity> {
  const { file, path, start } = source;
  const short = start && (await abridged(file, start));
  const glanced = short ? { path, file: new File([short], file.name) } : source;
  const collector = new FileCollector();
  const blocks = new SourceReader(collector).read(glanced, { strict: false, growing: false });
  try {
    while (!(await blocks.next()).done) if (collector.buffers.size) await blocks.return();
  } catch (error) {
    // The import itself keeps the turns before a fault, and reports it.
    if (!collector.buffers.size) throw error;
  }
  collector.expectThreads();
  const [{ header, joins }, ...others] = [...collector.buffers.values()] as [
    ThreadBuffer,
    ...ThreadBuffer[],
  ];
  const { id, parent } = header;
  // An index of many sessions' titles belongs to none of them.
  if (parent?.relation === 'companion' && others.length)
    return { thread: id, joins: [], owners: [] };
  return {
    thread: id,
    joins,
    isCompanion: parent?.relation === 'companion',
    owners: ownersOf(header),
  };
}
