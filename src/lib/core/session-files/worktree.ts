/** "Get the code as it was": a new git worktree, with the uncommitted work and the session file. */

import { EDITS_FILE } from '../files/names';
import { baseName } from '../text/format';

import { usableFolder } from './commands';
import { SHELLS, type ShellName } from './shells';
import type { Site } from './site';

const HASH = /^[0-9a-f]{4,64}$/i;

/**
 * The last commit seen. Without one, it is the last that `revision` leads back to before a time. The
 * reflog is not asked, because git answers with its oldest entry where it does not reach that far.
 */
export function revisionOf({
  commit = '',
  nextCommit = '',
  branch,
  time,
}: Site): { revision: string; before?: string } | undefined {
  if (HASH.test(commit)) return { revision: commit };
  const date = time ? new Date(time).toJSON() : undefined;
  if (!date) return undefined;
  const isPlain = branch && /^[\p{L}\p{N}_][\p{L}\p{N}_./+#-]*$/u.test(branch);
  const revision = HASH.test(nextCommit) ? `${nextCommit}~1` : isPlain ? branch : 'HEAD';
  return { revision, before: `${date.slice(0, 19)}Z` };
}

export interface Checkout {
  site: Site;
  /** Tells forks apart. */
  name: string;
  /** Where the zip of uncommitted work was saved, if there is any. */
  zip?: string;
  deleted: string[];
  hasPatch: boolean;
  /** The command that opens the session file in the current folder. */
  launch?: string;
}

interface Steps {
  /** Notes the project's subfolder, and goes to the top of its repository. */
  climb: string;
  /** Enters the new worktree at that subfolder. */
  descend(folder: string): string;
  unzip(file: string): string;
  /** A program whose failure must end the list. */
  run(command: string): string;
  apply: string;
  join(steps: string[]): string;
}

/** PowerShell goes on after a program has failed, and would then write into the wrong folder. */
const orStop = (command: string): string => `${command}; if ($LASTEXITCODE) { return }`;

const STEPS: Record<ShellName, Steps> = {
  posix: {
    climb: `sub=$(git rev-parse --show-prefix) && cd "./$(git rev-parse --show-cdup)"`,
    descend: (folder) => `cd ${folder}/"$sub"`,
    unzip: (file) => `unzip -oq ${file}`,
    run: (command) => command,
    apply: `git apply ${EDITS_FILE} && rm ${EDITS_FILE}`,
    join: (steps) => steps.join(' &&\n'),
  },
  powershell: {
    climb: `$sub = git rev-parse --show-prefix; Set-Location "./$(git rev-parse --show-cdup)"`,
    descend: (folder) => `Set-Location -LiteralPath (${folder} + "/$sub") -ErrorAction Stop`,
    unzip: (file) =>
      `Expand-Archive -LiteralPath ${file} -DestinationPath . -Force -ErrorAction Stop`,
    run: orStop,
    apply: `${orStop(`git apply ${EDITS_FILE}`)}; Remove-Item ${EDITS_FILE}`,
    join: (steps) => `& {\n${steps.map((step) => `  ${step}\n`).join('')}}`,
  },
};

/** One list that stops at the first failure. It changes nothing in the project's own folder. */
export function worktreeCommands(
  { site, name, zip, deleted, hasPatch, launch }: Checkout,
  shell: ShellName,
): string | undefined {
  const start = revisionOf(site);
  if (!start) return undefined;
  const [{ word, path, enter }, steps] = [SHELLS[shell], STEPS[shell]];
  const plain = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '-');
  const project = usableFolder(site.otherFolder ?? site.folder);
  const branch = plain(`fork ${name}`);
  const folder = `../${plain(baseName(project ?? 'project'))}-${branch}`;
  const words = (...all: string[]): string => all.map(word).join(' ');
  // Where git finds no commit, the `^0` is left alone and stops the list.
  const revision = start.before
    ? `"$(git rev-list -1 --first-parent ${words('--before', start.before, start.revision)})^0"`
    : word(start.revision);
  const all = [
    project && enter(project),
    steps.climb,
    steps.run(`git worktree add -b ${words(branch, folder)} ${revision}`),
    // A worktree's paths start at its top, wherever in the repository the other folder lies.
    site.otherFolder ? enter(folder) : steps.descend(word(folder)),
    deleted.length > 0 &&
      steps.run(
        `git --literal-pathspecs rm -rfq --ignore-unmatch -- ${deleted.map(word).join(' ')}`,
      ),
    zip && steps.unzip(path(zip)),
    hasPatch && steps.apply,
    launch,
  ];
  return steps.join(all.filter((step): step is string => Boolean(step)));
}
