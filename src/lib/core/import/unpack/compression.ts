import { Decompress } from 'fzstd';
import { Inflate, Z_SYNC_FLUSH } from 'pako';
import { Refusal } from '../../formats/refusal';
import { formatBytes } from '../../text/format';
import { ANY_RATIO_UP_TO_BYTES, MAX_PACKING_RATIO, MAX_UNPACKED_BYTES } from '../limits';
import { peek, type Block, type Bytes } from './blocks';
import { damaged } from './member';
import { isGzip, isZstd } from './signatures';

/** A gzip inside a zip has two. */
const MOST_LAYERS = 2;

interface Decoder {
  /** What is pushed at once is unpacked at once, so this bounds the memory. */
  pieceBytes: number;
  push(piece: Uint8Array): void;
  /** Throws if the input stopped too early. */
  end(): void;
}

type Emit = (bytes: Uint8Array) => void;

/** The browser's own DecompressionStream refuses joined gzips, as `cat a.gz b.gz` makes them. */
function gzipDecoder(emit: Emit): Decoder {
  const start = (): Inflate => Object.assign(new Inflate(), { onData: emit });
  let inflater = start();
  return {
    pieceBytes: 16 * 1024,
    push(piece) {
      // After a member's end comes the next member, or padding of zeros.
      if (inflater.ended && piece[0]) inflater = start();
      if (!inflater.push(piece, Z_SYNC_FLUSH)) throw new Error(inflater.msg);
    },
    end() {
      if (!inflater.ended) throw new Error('it ends too early');
    },
  };
}

function zstdDecoder(emit: Emit): Decoder {
  const decompressor = new Decompress(emit);
  return {
    pieceBytes: 2048,
    push: (piece) => decompressor.push(piece),
    end: () => decompressor.push(new Uint8Array(), true),
  };
}

/** Why `packed` bytes must not be unpacked to `unpacked` bytes, if they must not. */
export function sizeRefusal(packed: number, unpacked: number): Refusal | undefined {
  if (unpacked > MAX_UNPACKED_BYTES)
    return new Refusal(`unpacks to more than the limit of ${formatBytes(MAX_UNPACKED_BYTES)}.`);
  if (unpacked <= ANY_RATIO_UP_TO_BYTES || unpacked <= packed * MAX_PACKING_RATIO) return undefined;
  return new Refusal(
    `unpacks to over ${formatBytes(ANY_RATIO_UP_TO_BYTES)} and over ${MAX_PACKING_RATIO} times its size, which is the limit. If it holds logs, unpack it and open those.`,
  );
}

/** Gives all that could be unpacked before it throws. */
async function* decode(
  blocks: AsyncGenerator<Block>,
  decoderFor: (emit: Emit) => Decoder,
): AsyncGenerator<Block> {
  const ready: Bytes[] = [];
  const decoder = decoderFor((bytes) => bytes.length && ready.push(bytes as Bytes));
  let unpacked = 0;
  let position = 0;

  function* step(work: () => void): Generator<Block> {
    let refusal: Refusal | undefined;
    try {
      work();
    } catch (error) {
      refusal = damaged('is a damaged or cut compressed file', error);
    }
    for (const bytes of ready.splice(0)) {
      unpacked += bytes.length;
      yield { bytes, position };
    }
    refusal ??= sizeRefusal(position, unpacked);
    if (refusal) throw refusal;
  }

  for await (const { bytes, position: end } of blocks) {
    for (let start = 0; start < bytes.length; start += decoder.pieceBytes) {
      const piece = bytes.subarray(start, start + decoder.pieceBytes);
      position = Math.max(position, end - bytes.length + start + piece.length);
      yield* step(() => decoder.push(piece));
    }
  }
  yield* step(() => decoder.end());
}

/** Blocks of gzip or zstd, unpacked. Other blocks pass as they are. */
export async function* decompressed(
  packed: AsyncGenerator<Block>,
  layers = MOST_LAYERS,
): AsyncGenerator<Block> {
  const [head, blocks] = await peek(packed);
  const decoderFor = isGzip(head) ? gzipDecoder : isZstd(head) ? zstdDecoder : undefined;
  yield* decoderFor && layers ? decompressed(decode(blocks, decoderFor), layers - 1) : blocks;
}
