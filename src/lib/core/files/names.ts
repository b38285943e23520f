import { resolvePath } from '../facts/paths';

/** A path from the project's folder. Undefined for a file outside it. */
export function nameIn(path: string, folder: string | undefined): string | undefined {
  const base = folder && `${resolvePath(folder)}/`;
  if (base && path.startsWith(base)) return path.slice(base.length);
  return /^(?:[\\/~]|\w:|\.\.(?:\/|$))/.test(path) ? undefined : path;
}

/** Windows and macOS take all of these for `.git`, where a written file could run code. */
const isGitFolder = (part: string): boolean =>
  /^(?:\.git|git~1)[. ]*$/i.test(part.replace(/\p{Cf}/gu, ''));

/** Whether a zip or patch may write a name: on every system it stays in the folder, and out of git's. */
export const isSafeName = (name: string): boolean =>
  !/[\\\p{Cc}]|^\w:|\.git:/iu.test(name) &&
  name.split('/').every((part) => !/^[. ]*$/.test(part) && !isGitFolder(part));
