import { Refusal } from '../../formats/refusal';
import type { SourceFile } from '../../model/import';
import { MAX_ARCHIVE_FILES } from '../limits';

/** A file of an archive, or the reason why it cannot be had. */
export type Member = SourceFile | { path: string; refusal: Refusal };

/** macOS packs a second, hidden file beside each real one. */
export const isMacMetadata = (name: string): boolean => /(?:^|\/)(?:__MACOSX\/|\._)/.test(name);

export const memberPath = (archive: SourceFile, name: string): string =>
  `${archive.path}/${name.replaceAll('\\', '/').replace(/^(?:\.?\/)+/, '')}`;

export function memberOf(archive: SourceFile, name: string, parts: BlobPart[]): SourceFile {
  const path = memberPath(archive, name);
  const { lastModified } = archive.file;
  return { path, file: new File(parts, path.slice(path.lastIndexOf('/') + 1), { lastModified }) };
}

export function checkCount(count: number): void {
  if (count > MAX_ARCHIVE_FILES)
    throw new Refusal(`holds more than the limit of ${MAX_ARCHIVE_FILES} files.`);
}

/** A library's error as a refusal that names it. An error of reading the disk is thrown on. */
export function damaged(what: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof DOMException) throw error;
  const cause = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
  return Object.assign(new Refusal(`${what} (${cause}).`), { cause: error });
}
