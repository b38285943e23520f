import type { SourceFile } from '../../model/import';
import { readContent } from '../bytes';
import { peek } from './blocks';
import type { Member } from './member';
import { isTar, isZip } from './signatures';
import { tarMembers } from './tar';
import { zipMembers } from './zip';

/**
 * The files of a zip or tar, or else the source itself. Each can be sent to another worker and read
 * many times. Read them with `readContent`, because some are still compressed.
 *
 * Only an archive that was picked by itself is opened. One that lies in a folder or in another
 * archive is most often an old copy, or has nothing to do with logs.
 */
export async function* unpack(source: SourceFile): AsyncGenerator<Member> {
  if (source.path.includes('/')) return yield source;
  const content = readContent(source.file);
  try {
    const [head, blocks] = await peek(content);
    if (isTar(head)) yield* tarMembers(source, blocks);
    else if (isZip(head)) yield* zipMembers(source);
    else yield source;
  } finally {
    await content.return(undefined);
  }
}
