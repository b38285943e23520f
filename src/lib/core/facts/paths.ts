export const isAbsolute = (path: string): boolean => /^(?:[\\/~$]|\w:)/.test(path);

/** A backslash, or a part that is empty, `.` or `..`. */
const UNTIDY = /\\|(?:^|\/)\.\.?(?:\/|$)|\/(?:\/|$)/;

/** A path as seen from a folder, with forward slashes. */
export function resolvePath(path: string, folder = ''): string {
  const whole = isAbsolute(path) || !folder ? path : path === '.' ? folder : `${folder}/${path}`;
  if (!UNTIDY.test(whole)) return whole;
  const parts: string[] = [];
  for (const part of whole.split(/[\\/]/)) {
    const last = parts.at(-1);
    if (part === '..' && last && last !== '..') parts.pop();
    else if (part !== '.' && (part || !parts.length)) parts.push(part);
  }
  return parts.join('/');
}

/** One spelling for `D:\app`, Git Bash's `/d/app` and WSL's `/mnt/d/app`, and for `~` and its path. */
const comparable = (path: string): string =>
  resolvePath(path)
    .toLowerCase()
    .replace(/^(?:(\w):|(?:\/mnt)?\/(\w)(?=\/))/, '/$1$2')
    .replace(/^\/private(?=\/)/, '')
    .replace(/^(?:\/\w)?\/(?:users|home)\/[^/]+|^\/root\b/, '~');

/**
 * Whether a path is a folder or lies in it, letter for letter. It is for resolved paths where a near
 * miss would be a false claim: `rm -r Docs` may leave `docs` alone.
 */
export const isInsideAsSpelled = (path: string, folder: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');

/** Whether a path is a folder or lies in it, however either is spelled. */
export const isInside = (path: string, folder: string): boolean =>
  isInsideAsSpelled(comparable(path), comparable(folder));

export const isHomeFolder = (path: string): boolean => comparable(path) === '~';

export const isTemporary = (path: string): boolean =>
  /^\/(?:tmp|dev|var\/(?:tmp|folders))(?:\/|$)|\/appdata\/local\/temp\b/.test(comparable(path));

/** A path in the spelling of the session's folder, so that it equals the paths of its edits. */
export function spelledLike(path: string, folder: string | undefined): string {
  if (!folder || !isInside(path, folder)) return path;
  const depth = comparable(path).split('/').length - comparable(folder).split('/').length;
  const parts = depth ? path.split('/').slice(-depth) : [];
  return [folder.replace(/[\\/]$/, ''), ...parts].join(folder.includes('\\') ? '\\' : '/');
}

/** A path without its way up, to be found at the end of others: `/app/a.ts` for `../app/a.ts`. */
export const endOf = (path: string): string =>
  `/${resolvePath(path).replace(/^(?:\.\.\/|\/)+/, '')}`;
