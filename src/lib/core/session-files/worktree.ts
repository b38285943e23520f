/** "Get the code as it was": a new git worktree, with the uncommitted work and the session file. */

import { EDITS_FILE } from '../files/names';
import { baseName } from '../text/format';

import { usableFolder } from './commands';
import { SHELLS, type ShellName } from './shells';
import type { Site } from './site';

/** The last commit seen, or else where the reflog says that the branch stood. */
export function revisionOf({
  commit,
  branch,
  time,
}: Site): { revision: string; seen: boolean } | undefined {
  if (commit && /^[0-9a-f]{4,64}$/i.test(commit)) return { revision: commit, seen: true };
  const date = time ? new Date(time).toJSON() : undefined;
  if (!date) return undefined;
  const isPlain = branch && branch !== 'HEAD' && /^[\p{L}\p{N}_./+#-]+$/u.test(branch);
  const ref = isPlain ? `refs/heads/${branch}` : 'HEAD';
  return { revision: `${ref}@{${date.slice(0, 19).replace('T', ' ')} +0000}`, seen: false };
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
  /** Adds the worktree beside the repository, and enters it at the same subfolder as the project. */
  enter(add: string, folder: string): string[];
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
    enter: (add, folder) => [
      `sub=$(git rev-parse --show-prefix) && cd "./$(git rev-parse --show-cdup)"`,
      add,
      `cd ${folder}/"$sub"`,
    ],
    unzip: (file) => `unzip -oq ${file}`,
    run: (command) => command,
    apply: `git apply ${EDITS_FILE} && rm ${EDITS_FILE}`,
    join: (steps) => steps.join(' &&\n'),
  },
  powershell: {
    enter: (add, folder) => [
      `$sub = git rev-parse --show-prefix; Set-Location "./$(git rev-parse --show-cdup)"`,
      orStop(add),
      `Set-Location -LiteralPath (${folder} + "/$sub") -ErrorAction Stop`,
    ],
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
  const project = usableFolder(site.folder);
  const branch = plain(`fork ${name}`);
  const folder = `../${plain(baseName(project ?? 'project'))}-${branch}`;
  const add = `git worktree ${['add', '-b', branch, folder, start.revision].map(word).join(' ')}`;
  const all = [
    project && enter(project),
    ...steps.enter(add, word(folder)),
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
