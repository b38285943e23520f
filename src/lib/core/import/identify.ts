import type { SourceFile } from '../model/import';
import { FileCollector, type ThreadBuffer } from './collector';
import { SourceReader } from './source';

/** Who a file is, as far as its start tells. */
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
  const collector = new FileCollector();
  const blocks = new SourceReader(collector).read(source, { strict: false, growing: false });
  while (!(await blocks.next()).done) if (collector.buffers.size) await blocks.return();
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
    owners: parent && parent.relation !== 'fork' ? [id, parent.thread] : [id],
  };
}
