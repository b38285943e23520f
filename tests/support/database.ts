import { vi } from 'vitest';
import { database } from '$lib/services/database';

/** Node cannot read a File synchronously, so the stand-in serves slices of what was read before. */
async function held(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    name: file.name,
    size: file.size,
    slice: (from, to) => bytes.slice(from, to),
  } as unknown as File;
}

export async function open(key, { file, path }, log: File | undefined, seen) {
  vi.stubGlobal(
    'FileReaderSync',
    class {
      readAsArrayBuffer = (bytes: Uint8Array) => bytes.buffer;
    },
  );
  return database.open(key, { path, file: await held(file) }, log && (await held(log)), seen);
}

export const { read } = database;
