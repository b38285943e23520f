import type { SessionSummary } from '../model/summary';
import { baseName } from '../text/format';

type Located = Pick<SessionSummary, 'folder' | 'branch' | 'repository'>;

interface Named {
  key: string;
  name: string;
}

/** Where a session was held: its repository, and the worktree or folder within that. */
export interface Home {
  /** `path` tells two projects of one name apart. */
  project: Named & { path: string };
  checkout: Named & { isWorktree: boolean };
}

/** Folders in which tools keep a repository's worktrees, inside it or beside it. */
const WORKTREES = /(?:\/\.claude\/worktrees|\/\.git\/(?:wt|worktrees)|\/?\.worktrees)\/(?=.)/;
const HOME_FOLDER = /^(?:(?:[a-z]:)?\/(?:users|home)\/[^/]+|\/root|~)(?=\/|$)/i;
const NOWHERE = { key: '', name: 'No folder', path: '' };

const withSlashes = (folder: string): string =>
  folder
    .replace(/^\\\\\?\\/, '')
    .split(/[\\/]/)
    .filter((part, index) => part || index === 0)
    .join('/') || '/';

/** Windows ignores case. */
const keyOf = (path: string): string => (/^[a-z]:/i.test(path) ? path.toLowerCase() : path);

const abbreviate = (path: string): string => path.replace(HOME_FOLDER, '~');

/** `host/owner/name`, whether the remote is an https, ssh or scp address. */
function remotePath(url: string): string {
  const address = url
    .trim()
    .replace(/^[a-z+]+:\/\//i, '')
    .replace(/^[^/@]*@/, '')
    .replace(/^([^/:]+):(?:\d+\/)?/, '$1/');
  return withSlashes(address).replace(/\.git$/, '');
}

function splitWorktree({ folder = '', branch }: Located): { root: string; worktree?: string } {
  const path = folder && withSlashes(folder);
  const match = WORKTREES.exec(path);
  if (!match) return { root: path };
  const rest = path.slice(match.index + match[0].length);
  // A worktree named after its branch can have slashes in its name.
  const worktree = branch && `${rest}/`.startsWith(`${branch}/`) ? branch : rest.split('/', 1)[0];
  return { root: path.slice(0, match.index), worktree };
}

/** The folder and those above it, nearest first. A repository of dotfiles owns no project. */
function upwards(root: string): string[] {
  const floor = Math.max(HOME_FOLDER.exec(root)?.[0].length ?? 0, root.indexOf('/'));
  const folders = [root];
  for (let end = root.lastIndexOf('/'); end > floor; end = root.lastIndexOf('/', end - 1))
    folders.push(root.slice(0, end));
  return folders;
}

/** Most logs name no remote, so a session takes that of others in its folder or above it. */
export function findHomes<Session extends Located>(sessions: Session[]): Map<Session, Home> {
  const placed = sessions.map((session) => ({
    session,
    remote: session.repository && remotePath(session.repository),
    ...splitWorktree(session),
  }));

  /** Folders known to be in a repository, with their remotes by key. */
  const known = new Map<string, Map<string, string>>();
  for (const { root, remote, worktree } of placed) {
    if (!root || (!remote && !worktree)) continue;
    const remotes = known.get(keyOf(root)) ?? new Map<string, string>();
    known.set(keyOf(root), remote ? remotes.set(remote.toLowerCase(), remote) : remotes);
  }

  function projectOf(root: string, own: string | undefined): Home['project'] {
    const top = own ? root : (upwards(root).find((folder) => known.has(keyOf(folder))) ?? root);
    const remotes = [...(known.get(keyOf(top))?.values() ?? [])];
    // A folder that has held several repositories, as in a container, tells nothing.
    const remote = own || (remotes.length === 1 && remotes[0]);
    if (remote) return { key: remote.toLowerCase(), name: baseName(remote), path: remote };
    const path = remotes.length ? root : top;
    return path ? { key: keyOf(path), name: baseName(path), path: abbreviate(path) } : NOWHERE;
  }

  return new Map(
    placed.map(({ session, remote, root, worktree }) => {
      const checkout = {
        key: keyOf(`${root}\n${worktree ?? ''}`),
        name: worktree ?? (abbreviate(root) || NOWHERE.name),
        isWorktree: !!worktree,
      };
      return [session, { project: projectOf(root, remote), checkout }];
    }),
  );
}
