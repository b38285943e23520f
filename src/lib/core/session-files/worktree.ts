/** "Get the code as it was": a new git worktree, with the uncommitted work and the session file. */

import { EDITS_FILE, SPARES_FILE } from '../files/names';
import { baseName } from '../text/format';

import { typedFolder, usableFolder } from './commands';
import { literal, SHELLS, type ShellName } from './shells';
import type { Site } from './site';

const HASH = /^[0-9a-f]{4,64}$/i;

/** The last commit seen, or else the last before a time behind the first of `revisions` that has one. */
export type Start = { commit: string } | { revisions: string[]; before: string; branch?: string };

export function startOf({ commit = '', nextCommit = '', branch, time }: Site): Start | undefined {
  if (HASH.test(commit)) return { commit };
  const date = time ? new Date(time).toJSON() : undefined;
  if (!date) return undefined;
  const isPlain = branch && /^[\p{L}\p{N}_][\p{L}\p{N}_./+#-]*$/u.test(branch);
  const revisions = [
    ...(HASH.test(nextCommit) ? [`${nextCommit}~1`] : []),
    ...(isPlain ? [branch, `origin/${branch}`] : []),
  ];
  return {
    revisions: revisions.length ? revisions : ['HEAD'],
    before: `${date.slice(0, 19)}Z`,
    branch: isPlain ? branch : undefined,
  };
}

/** The folder that the commands start from. `workIn` is what the user typed for it. */
export const projectFolder = ({
  site,
  workIn = '',
}: Pick<Checkout, 'site' | 'workIn'>): string | undefined =>
  usableFolder(typedFolder(workIn) || (site.otherFolder ?? site.folder));

export interface Checkout {
  site: Site;
  /** The project's folder as the user typed it, in place of the log's. */
  workIn?: string;
  /** Tells forks apart. */
  name: string;
  /** Where the zip of uncommitted work was saved, if there is any. */
  zip?: string;
  deleted: string[];
  hasPatch: boolean;
  spares?: string[];
  /** The command that opens the session file in the current folder. */
  launch?: string;
}

interface Steps {
  /** Notes the project's subfolder, and goes to the top of its repository. */
  climb: string;
  /** Sets `$start` to the first line printed by `each`, run for each `$rev`, or else by `last`. */
  lookUp(revisions: string[], each: string, last: string): string;
  /** Runs `then` only where `query` prints something. */
  ifFound(query: string, then: string): string;
  /** Stops the list where no commit was found. */
  stopIfNone: string;
  /** Enters the new worktree at that subfolder. */
  descend(folder: string): string;
  unzip(file: string): string;
  /** Unpacks the spares, but over no file that is there. */
  fillIn: string;
  /** A program whose failure must end the list. */
  run(command: string): string;
  apply: string;
  join(steps: string[]): string;
}

/** PowerShell goes on after a program has failed, and would then write into the wrong folder. */
const orStop = (command: string): string => `${command}; if ($LASTEXITCODE) { return }`;

const NO_COMMIT = 'This repository has no commit of that time.';

const STEPS: Record<ShellName, Steps> = {
  posix: {
    climb: `sub=$(git rev-parse --show-prefix) && cd "./$(git rev-parse --show-cdup)"`,
    lookUp: (revisions, each, last) =>
      `start=$({ for rev in ${revisions.map(SHELLS.posix.word).join(' ')}; do ${each}; done; ${last}; } | sed -n 1p)`,
    ifFound: (query, then) => `${query} | grep -q . && ${then}`,
    stopIfNone: `{ [ -n "$start" ] || ! echo '${NO_COMMIT}' >&2; }`,
    descend: (folder) => `cd ${folder}/"$sub"`,
    unzip: (file) => `unzip -oq ${file}`,
    fillIn: `{ unzip -nq ${SPARES_FILE}; rm ${SPARES_FILE}; }`,
    run: (command) => command,
    apply: `git apply ${EDITS_FILE} && rm ${EDITS_FILE}`,
    join: (steps) => steps.join(' &&\n'),
  },
  powershell: {
    climb: `${orStop('$sub = git rev-parse --show-prefix')}; Set-Location "./$(git rev-parse --show-cdup)"`,
    lookUp: (revisions, each, last) =>
      `$start = @(foreach ($rev in ${revisions.map(literal).join(', ')}) { ${each} }; ${last}) | Select-Object -First 1`,
    ifFound: (query, then) => `if (${query}) { ${then} }`,
    stopIfNone: `if (!$start) { throw '${NO_COMMIT}' }`,
    descend: (folder) => `Set-Location -LiteralPath (${folder} + "/$sub") -ErrorAction Stop`,
    unzip: (file) =>
      `Expand-Archive -LiteralPath ${file} -DestinationPath . -Force -ErrorAction Stop`,
    // Without -Force, each file that is there gives an error and is passed over.
    fillIn: `Expand-Archive ${SPARES_FILE} -DestinationPath . -ErrorAction SilentlyContinue; Remove-Item ${SPARES_FILE}`,
    run: orStop,
    apply: `${orStop(`git apply ${EDITS_FILE}`)}; Remove-Item ${EDITS_FILE}`,
    join: (steps) => `& {\n${steps.map((step) => `  ${step}\n`).join('')}}`,
  },
};

/**
 * A branch may be deleted by now, but the reflog still tells what was checked out then. It is walked,
 * because for `HEAD@{time}` git gives its oldest entry where it does not reach that far. It tells nothing of
 * a branch that this folder never had checked out, such as that of a removed worktree.
 */
function lookUp(
  { revisions, before, branch }: Exclude<Start, { commit: string }>,
  shell: ShellName,
): string {
  const [{ word }, steps] = [SHELLS[shell], STEPS[shell]];
  const last = `git rev-list -1 --before ${word(before)}`;
  const checkedOut = `${last} --walk-reflogs HEAD --`;
  const left = `git rev-list -1 --walk-reflogs -F --grep-reflog ${word(`from ${branch} to `)} HEAD --`;
  return steps.lookUp(
    revisions,
    `${last} --first-parent --ignore-missing "$rev" --`,
    branch ? steps.ifFound(left, checkedOut) : checkedOut,
  );
}

/** One list that stops at the first failure. It changes nothing in the project's own folder. */
export function worktreeCommands(
  { site, workIn, name, zip, deleted, hasPatch, spares = [], launch }: Checkout,
  shell: ShellName,
): string | undefined {
  const start = startOf(site);
  if (!start) return undefined;
  const [{ word, path, enter }, steps] = [SHELLS[shell], STEPS[shell]];
  const plain = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '-');
  const project = projectFolder({ site, workIn });
  const branch = plain(`fork ${name}`);
  const folder = `../${plain(baseName(project ?? 'project'))}-${branch}`;
  const words = (...all: string[]): string => all.map(word).join(' ');
  const all = [
    project && enter(project),
    steps.climb,
    ...('commit' in start ? [] : [lookUp(start, shell), steps.stopIfNone]),
    steps.run(
      `git worktree add -b ${words(branch, folder)} ${'commit' in start ? word(start.commit) : '"$start"'}`,
    ),
    // A worktree's paths start at its top, wherever in the repository the other folder lies.
    site.otherFolder ? enter(folder) : steps.descend(word(folder)),
    deleted.length > 0 &&
      steps.run(
        `git --literal-pathspecs rm -rfq --ignore-unmatch -- ${deleted.map(word).join(' ')}`,
      ),
    zip && steps.unzip(path(zip)),
    spares.length > 0 && steps.fillIn,
    // A spare that git neither has nor ignores was deleted before the commit.
    spares.length > 0 && steps.run(`git --literal-pathspecs clean -fq -- ${words(...spares)}`),
    hasPatch && steps.apply,
    launch,
  ];
  return steps.join(all.filter((step): step is string => Boolean(step)));
}
