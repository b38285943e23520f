/** Where calls run, and which folders belong to the project. */

import type { Entry } from '../model/entry';
import type { ScriptCommand } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { isAbsolute, isInside, isTemporary, resolvePath, spelledLike } from './paths';
import { readScript } from './script';

export interface Site {
  /** The project's folder, and the folder that the shell is in. */
  root?: string;
  folder?: string;
  /** Where a `cd` led while the log went on recording `folder`. The shell may be in either. */
  otherFolder?: string;
  /** Worktrees that the session added or listed, and other repositories, or their worktrees, that it began. */
  worktrees: string[];
  scratch: string[];
}

const scripts = new WeakMap<Entry, ScriptCommand[]>();
const sites = new WeakMap<LinkedEvent, Site>();

/** A share without tool text has only the gist of each command. */
export function scriptOf(entry: Entry): ScriptCommand[] {
  let script = entry.script ?? scripts.get(entry);
  if (!script) scripts.set(entry, (script = readScript(entry.gist, entry.tool === 'PowerShell')));
  return script;
}

export function folderOf({ folder }: ScriptCommand, call: Entry, site: Site): string {
  return resolvePath(folder ?? '.', resolvePath(call.folder ?? '.', site.folder));
}

/** Whether the log shows where a path that a command names really is. */
export function isLocated(path: string, { folder = '' }: ScriptCommand, site: Site): boolean {
  return !site.otherFolder || isAbsolute(resolvePath(path, folder));
}

/**
 * Claude Code's shell stays where a successful `cd` left it inside the project, unless it is set to
 * return. Its desktop app sometimes goes on recording the old folder, and the two cases look alike.
 */
function siteAfterShell(site: Site, call: LinkedEvent): Site {
  const { entry, thread } = call;
  if (!/^(?:Bash|PowerShell)$/.test(entry.tool ?? '') || thread.parent?.relation === 'subagent')
    return site;
  const last = scriptOf(entry).at(-1);
  if (!last?.folder || !site.folder || !site.root) return site;
  const reached = folderOf(last, entry, sites.get(call) ?? site);
  const isRecorded = isInside(reached, site.folder) && isInside(site.folder, reached);
  return {
    ...site,
    otherFolder: !isRecorded && isInside(reached, site.root) ? reached : undefined,
  };
}

/** A list of worktrees is the project's if it names the project's folder, or one that holds it. */
function withListed(site: Site, listed: string[]): Site {
  const { root, worktrees } = site;
  if (!root || !listed.some((one) => isInside(root, one))) return site;
  return { ...site, worktrees: [...new Set([...worktrees, ...listed])].slice(-100) };
}

function siteAfter(before: Site, { entry, call }: LinkedEvent): Site {
  let site = before;
  const folder = entry.place?.folder;
  if (folder && folder !== site.folder) {
    const staysInProject = site.root && (isInside(folder, site.root) || isTemporary(folder));
    site = { ...site, folder, root: staysInProject ? site.root : folder, otherFolder: undefined };
  }
  // The next turn begins in the recorded folder again.
  if (entry.kind === 'prompt' && site.otherFolder) site = { ...site, otherFolder: undefined };
  if (call && entry.output?.worktrees) site = withListed(site, entry.output.worktrees);
  if (call && entry.status === 'ok') return siteAfterShell(site, call);
  if (entry.meaning !== 'run') return site;
  for (const command of scriptOf(entry)) {
    const { worktree, name, text } = command;
    if (!worktree && name !== 'git init') continue;
    const from = folderOf(command, entry, site);
    const made = resolvePath(worktree ?? / init(?: -q)? ([^-\s]\S*)$/.exec(text)?.[1] ?? '.', from);
    if (worktree && isProject(from, site))
      site = { ...site, worktrees: [...site.worktrees.slice(-50), made] };
    else if (site.root && !isInside(site.root, made))
      site = { ...site, scratch: [...site.scratch.slice(-50), made] };
  }
  return site;
}

/** Each event of a history is visited once, however many calls ask. */
export function siteOf(call: LinkedEvent): Site {
  const unknown = new Set<LinkedEvent>();
  let site: Site | undefined;
  let first = call;
  for (
    let at: LinkedEvent | undefined = call;
    at && !unknown.has(at);
    at = at.before ?? at.startedBy
  ) {
    if ((site = sites.get(at))) break;
    unknown.add((first = at));
  }
  const folder = first.entry.place?.folder ?? first.thread.details.folder;
  site ??= { root: folder, folder, worktrees: [], scratch: [] };
  for (const event of [...unknown].reverse()) {
    site = siteAfter(site, event);
    if (event.entry.kind === 'call') sites.set(event, site);
  }
  return site;
}

/** Whether git, run in a folder, works on the project's repository or one of its worktrees. */
export function isProject(folder: string, { root, worktrees, scratch }: Site): boolean {
  if (worktrees.some((worktree) => isInside(folder, worktree))) return true;
  if (folder.includes('$') || scratch.some((one) => isInside(folder, one))) return false;
  if (!root) return !isTemporary(folder) && !folder.startsWith('..');
  if (isInside(folder, root)) return true;
  if (isTemporary(folder)) return false;
  // Worktrees made before the session are commonly kept in a folder with this word in its name.
  return isInside(root, folder) || /worktrees?\//.test(folder);
}

/** What tools keep for themselves, and make again. */
const TOOLS_OWN =
  /(?:^|\/)(?:\.(?:git|next|nuxt|svelte-kit|turbo|\w+_cache)|node_modules|__pycache__)(?:\/|$)/;

/** Whether writing or removing a path changes the project. */
export const isProjectsOwn = (path: string, site: Site): boolean =>
  isProject(path, site) && !TOOLS_OWN.test(path);

/** One spelling for each file: absolute where the folder is known, with forward slashes. */
export function pathOf(path: string, call: LinkedEvent): string {
  const { root, folder } = siteOf(call);
  // Outside Windows a backslash is a letter of the name, and must not turn into a folder.
  if (path.includes('\\') && (root ?? path).startsWith('/') && !/^\w:/.test(path)) return path;
  const from = resolvePath(call.entry.folder ?? '.', folder);
  const whole = resolvePath(path.startsWith('$') ? `./${path}` : path, from);
  return root && /^\w:/.test(root) ? resolvePath(spelledLike(whole, root)) : whole;
}
