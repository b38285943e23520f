import { createTarDecoder } from 'modern-tar';
import { Refusal } from '../../formats/refusal';
import type { SourceFile } from '../../model/import';
import { formatBytes } from '../../text/format';
import { MAX_TAR_CONTENT } from '../limits';
import { chunksOf, collect, streamOf, type Block, type Bytes } from './blocks';
import { checkCount, damaged, isMacMetadata, memberOf, type Member } from './member';

/** Beyond this, the copies of a tar's files are compressed, so that they take little memory. */
const PLAIN_COPIES_BYTES = 256e6;

/** Copies each file out of a tar. If the tar is cut, the files before the cut still count. */
export async function* tarMembers(
  archive: SourceFile,
  blocks: AsyncGenerator<Block>,
): AsyncGenerator<Member> {
  // A failed stream drops what it still holds, so a read error ends the input and is told after it.
  let readError: unknown;
  async function* input(): AsyncGenerator<Bytes> {
    try {
      for await (const { bytes } of blocks) yield bytes;
    } catch (error) {
      readError = error;
    }
  }

  let count = 0;
  let total = 0;
  try {
    const entries = streamOf(input()).pipeThrough(createTarDecoder({ strict: true }));
    for await (const { header, body } of chunksOf(entries)) {
      checkCount(++count);
      total += header.size;
      if (total > MAX_TAR_CONTENT) {
        throw new Refusal(
          `unpacks to more than the limit of ${formatBytes(MAX_TAR_CONTENT)} for a tar. Unpack it and drop the folder.`,
        );
      }
      if (header.type !== 'file' || isMacMetadata(header.name)) {
        await body.cancel();
        continue;
      }
      const plain = body as ReadableStream<Bytes>;
      const copy =
        total > PLAIN_COPIES_BYTES ? plain.pipeThrough(new CompressionStream('gzip')) : plain;
      yield memberOf(archive, header.name, [await collect(chunksOf(copy))]);
    }
    if (readError) throw readError;
  } catch (error) {
    const refusal = damaged('is a damaged or cut tar archive', readError ?? error);
    yield { path: archive.path, refusal };
  }
}
