/** A Gemini CLI log has no field for its folder, only the SHA-256 of the folder's path. */

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { asObject, asObjects, asText, type JsonObject } from '../json';

const STATED =
  /(?:Workspace Directories:\*\*\n {1,9}- |currently working in the directory: |^Current workspace directories:\n- )(.+)/;
const ABSOLUTE = /^(?:\/|[A-Za-z]:\\)[^\n]{1,500}$/;
/** The project's own files come early, so a log that names none is not searched to its end. */
const MOST_GUESSES = 200;

/** The folder that the client's opening context or its `/directory` command names. */
export const folderIn = (text: string): string | undefined => STATED.exec(text)?.[1];

/** Finds the folder among those above the paths that calls name. */
export class FolderFinder {
  private readonly tried = new Set<string>();

  constructor(private readonly projectHash: string) {}

  find(message: JsonObject): string | undefined {
    if (this.tried.size > MOST_GUESSES) return undefined;
    const paths = asObjects(message.toolCalls)
      .flatMap(({ args, resultDisplay }) => [
        ...Object.values(asObject(args)),
        asObject(resultDisplay).filePath,
      ])
      .map(asText)
      .filter((text) => ABSOLUTE.test(text));
    for (const path of paths) {
      for (const { index } of `${path}/`.matchAll(/[\\/]/g)) {
        const folder = path.slice(0, index);
        if (this.tried.has(folder)) continue;
        this.tried.add(folder);
        if (bytesToHex(sha256(utf8ToBytes(folder))) === this.projectHash) return folder;
      }
    }
    return undefined;
  }
}
