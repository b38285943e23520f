import { groupBy } from '../model/groups';
import type { SessionSummary } from '../model/summary';
import { baseName } from '../text/format';

type Located = Pick<SessionSummary, 'folder' | 'branch' | 'repository'>;

/** Where a session was held. This file is the one owner of a session's project. */
export interface Home {
  /** The repository, or else the folder. `path` tells two projects of one name apart. */
  project: { key: string; name: string; path: string };
  worktree?: string;
}

/** Folders in which tools keep a repository's worktrees, inside it or beside it. */
const WORKTREES =
  /(?:\/\.(?:claude|gemini)\/worktrees|\/\.git\/(?:wt|worktrees)|(?:\/\.|[.-])worktrees)\/(?=.)/;
/** Tools that keep worktrees away from the repository, in a path that gives only its name. */
const DISTANT_WORKTREES = [
  /^(?<store>.*\/\.codex\/worktrees)\/(?<worktree>[^/]+)\/(?<name>[^/]+)/,
  /^(?<store>.*\/(?:\.cursor\/worktrees|\.claude-worktrees|conductor\/workspaces))\/(?<name>[^/]+)\/(?<worktree>[^/]+)/,
];
const HOME_FOLDER = /^(?:(?:[a-z]:)?\/(?:users|home)\/[^/]+|\/root|~)(?=\/|$)/i;
const NOWHERE = { key: '', name: 'No folder', path: '' };

const withSlashes = (folder: string): string =>
  folder
    .replace(/^\\\\\?\\/, '')
    .split(/[\\/]/)
    .filter((part, index) => part || index === 0)
    .join('/') || '/';

const abbreviate = (path: string): string => path.replace(HOME_FOLDER, '~');

/** Windows ignores case. `~/src/shop` is one project, whether on a laptop or on a server. */
const keyOf = (path: string): string =>
  abbreviate(/^[a-z]:/i.test(path) ? path.toLowerCase() : path);

/** `host/owner/name`, whether the remote is an https, ssh or scp address. */
function remotePath(url: string): string {
  const address = url
    .trim()
    .replace(/^[a-z+]+:\/\//i, '')
    .replace(/^[^/@]*@/, '')
    .replace(/^([^/:]+):(?:\d+\/)?/, '$1/');
  return withSlashes(address).replace(/\.git$/, '');
}

interface Checkout {
  root: string;
  worktree?: string;
  /** `root` only ends in the repository's name. */
  isDistant?: true;
}

function splitWorktree({ folder = '', branch }: Located): Checkout {
  // Some logs give their folder as ".", which names no place.
  const path = /^[./\\]*\.[/\\]?$/.test(folder) ? '' : folder && withSlashes(folder);
  for (const pattern of DISTANT_WORKTREES) {
    const { store, name, worktree } = pattern.exec(path)?.groups ?? {};
    if (store) return { root: `${store}/${name}`, worktree, isDistant: true };
  }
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
  // Thousands of sessions share a few dozen places.
  const groups = groupBy(
    sessions,
    ({ folder, branch, repository }) => `${folder}\n${branch}\n${repository}`,
  );
  const placed = [...groups.values()].map((members) => {
    const [first] = members as [Session];
    const remote = first.repository && remotePath(first.repository);
    return { members, remote, ...splitWorktree(first) };
  });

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

  const found = placed.map((place) => ({ ...place, project: projectOf(place.root, place.remote) }));
  const isNameOnly = ({ isDistant, project, root }: (typeof found)[number]): boolean =>
    !!isDistant && project.key === keyOf(root);
  const namesakes = groupBy(
    found.filter((place) => !isNameOnly(place)),
    ({ project }) => project.name,
  );

  const homes = new Map<Session, Home>();
  for (const place of found) {
    // A distant worktree joins the project of its name, if there is only one.
    const [first, ...others] = (isNameOnly(place) && namesakes.get(place.project.name)) || [];
    const isSole = first && others.every(({ project }) => project.key === first.project.key);
    const home = { project: (isSole ? first : place).project, worktree: place.worktree };
    for (const session of place.members) homes.set(session, home);
  }
  return homes;
}

export const isSameHome = (a: Home, b: Home): boolean =>
  a.project.key === b.project.key && a.project.path === b.project.path && a.worktree === b.worktree;

/** For a session that is seen without the rest of the library, as in an export. */
export const homeAlone = (session: Located): Home => findHomes([session]).get(session) as Home;

/** "shop", or "shop · worktree tax". */
export const homeLabel = ({ project, worktree }: Home): string =>
  worktree ? `${project.name} · worktree ${worktree}` : project.name;
