/** A SQLite file with its write-ahead log applied, as https://sqlite.org/fileformat.html lays them out. */

import { keepRecent } from '../../model/recent';

/** SQLite asks for bytes and waits, so reading must be synchronous. */
export interface RandomAccess {
  size: number;
  read(start: number, length: number): Uint8Array;
}

const LOG = { magic: 0x377f0682, header: 32, frameHeader: 24 };
/** Each read of a browser's file costs about a millisecond, whatever its size. */
const BLOCK_BYTES = 256 * 1024;
const CACHED_BLOCKS = 128;

const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);

/** Reads in blocks that overlap by `longest`, so that no read of up to that length needs two. */
function cached(file: RandomAccess, longest: number): RandomAccess {
  const blocks = new Map<string, Uint8Array>();
  return {
    size: file.size,
    read(start, length) {
      const from = start - (start % BLOCK_BYTES);
      const block = blocks.get(String(from)) ?? file.read(from, BLOCK_BYTES + longest);
      keepRecent(blocks, String(from), block, CACHED_BLOCKS);
      return block.subarray(start - from, start - from + length);
    },
  };
}

/** Where the log holds each page's last committed copy. Frames after a bad salt or checksum are stale. */
function committedPages(
  log: RandomAccess,
  pageSize: number,
): { starts: Map<number, number>; count?: number } {
  const committed: ReturnType<typeof committedPages> = { starts: new Map() };
  if (log.size < LOG.header) return committed;
  const header = viewOf(log.read(0, LOG.header));
  const isLittleEndian = header.getUint32(0) === LOG.magic;
  const sums: [number, number] = [0, 0];
  const add = (view: DataView, start: number, end: number): void => {
    for (let at = start; at < end; at += 8) {
      sums[0] = (sums[0] + view.getUint32(at, isLittleEndian) + sums[1]) >>> 0;
      sums[1] = (sums[1] + view.getUint32(at + 4, isLittleEndian) + sums[0]) >>> 0;
    }
  };
  const agrees = (view: DataView, at: number): boolean =>
    sums.every((sum, index) => sum === view.getUint32(at + 4 * index));
  add(header, 0, 24);
  if (!agrees(header, 24) || header.getUint32(8) !== pageSize) return committed;

  const open = new Map<number, number>();
  const length = LOG.frameHeader + pageSize;
  for (let start = LOG.header; start + length <= log.size; start += length) {
    const frame = viewOf(log.read(start, length));
    add(frame, 0, 8);
    add(frame, LOG.frameHeader, length);
    if (frame.getBigUint64(8) !== header.getBigUint64(16) || !agrees(frame, 16)) break;
    open.set(frame.getUint32(0), start + LOG.frameHeader);
    // Only a transaction's last frame gives the database's size.
    if (!frame.getUint32(4)) continue;
    committed.count = frame.getUint32(4);
    for (const [page, at] of open) committed.starts.set(page, at);
    open.clear();
  }
  return committed;
}

export function withLog(file: RandomAccess, logFile?: RandomAccess): RandomAccess {
  const stated = viewOf(file.read(0, 18)).getUint16(16);
  const pageSize = stated === 1 ? 65_536 : stated;
  const main = cached(file, pageSize);
  if (!logFile) return main;
  const log = cached(logFile, LOG.frameHeader + pageSize);
  const { starts, count } = committedPages(log, pageSize);
  return {
    size: count ? count * pageSize : file.size,
    read(start, length) {
      const logged = starts.get(Math.floor(start / pageSize) + 1);
      return logged === undefined
        ? main.read(start, length)
        : log.read(logged + (start % pageSize), length);
    },
  };
}
