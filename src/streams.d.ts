/**
 * Safari before 27 cannot iterate over a stream. This makes `for await` over one a type error.
 * Use `chunksOf` from core/import/unpack/blocks.ts.
 */
interface ReadableStream {
  [Symbol.asyncIterator](): never;
}
