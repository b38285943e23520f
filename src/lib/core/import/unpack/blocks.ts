export type Bytes = Uint8Array<ArrayBuffer>;

export interface Block {
  bytes: Bytes;
  /** How far into the file, as it is on disk, reading has come. */
  position: number;
}

/** A stream tells of a file that changed or vanished by a network error, or by ending early. */
export function throwChanged(cause?: unknown): never {
  throw Object.assign(new DOMException('The file changed', 'NotReadableError'), { cause });
}

/** The first block's bytes, and all the blocks again, the first included. */
export async function peek(blocks: AsyncGenerator<Block>): Promise<[Bytes, AsyncGenerator<Block>]> {
  const first = await blocks.next();
  async function* all(): AsyncGenerator<Block> {
    try {
      if (!first.done) yield first.value;
      yield* blocks;
    } finally {
      await blocks.return(undefined);
    }
  }
  return [first.done ? new Uint8Array() : first.value.bytes, all()];
}

/** Stands in for `for await` over a stream, which Safari before 27 does not have. */
export async function* chunksOf<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // This fails only for a stream whose error `read` has just thrown.
    reader.cancel().catch(() => {});
  }
}

/** A stream that asks for each chunk only when it is read. */
export const streamOf = <Chunk>(chunks: AsyncGenerator<Chunk>): ReadableStream<Chunk> =>
  new ReadableStream(
    {
      async pull(controller) {
        const next = await chunks.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await chunks.return(undefined)),
    },
    { highWaterMark: 0 },
  );

const PART_BYTES = 8e6;

/** Hands the bytes to the browser a part at a time. It moves large blobs to disk by itself. */
export async function collect(chunks: AsyncIterable<Bytes>): Promise<Blob> {
  const parts: Blob[] = [];
  const pieces: Bytes[] = [];
  let held = 0;
  for await (const bytes of chunks) {
    pieces.push(bytes);
    held += bytes.length;
    if (held < PART_BYTES) continue;
    parts.push(new Blob(pieces.splice(0)));
    held = 0;
  }
  return new Blob([...parts, ...pieces]);
}
