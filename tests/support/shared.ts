import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A path in the folder of real logs and test tools, which is not part of the project. */
export function sharedPath(...parts: string[]) {
  const folder = resolve(process.env.COPPICE_SHARED ?? '../shared');
  if (!existsSync(folder)) {
    throw new Error(
      `This check needs the sample folder at ${folder}. Set COPPICE_SHARED to move it.`,
    );
  }
  return resolve(folder, ...parts);
}
