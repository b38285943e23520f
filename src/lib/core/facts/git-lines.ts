/** What git and gh print of their work. Each pattern is for one line. */

import type { GitAct, Output } from '../model/facts';
import { oneLine } from '../text/shorten';

const MOST_ACTS = 60;
const MOST_LOGGED = 20;

const REFUSED =
  /^(?:nothing (?:added )?to commit|no changes added to commit|fatal: |error: |CONFLICT |Aborting|husky - |! \[(?:remote )?rejected|pull request create failed|GraphQL: |X Pull request|To use administrator priv|gh pr checkout \d+ && )|already exists|was already merged|is not mergeable|merge queue|hook.* failed/;

/** gh deletes the branch and updates the base only once it has merged. */
const TIDIES_AFTER_MERGE =
  /^failed to delete (?:local|remote) branch|^! warning: not possible to fast-forward/;

function gitActIn(line: string): GitAct | undefined {
  let match = /^\[(\S+|detached HEAD) (?:\(root-commit\) )?([0-9a-f]{7,40})\] (.*)/.exec(line);
  if (match) {
    const branch = match[1] === 'detached HEAD' ? undefined : match[1];
    return { action: 'commit', branch, hash: match[2], subject: oneLine(match[3] ?? '', 160) };
  }
  if ((match = /^(?:Switched to (?:a new |and reset )?branch|Reset branch) '(.+)'/.exec(line)))
    return { action: 'branch', branch: match[1] };
  if ((match = /^Already on '(.+)'/.exec(line)))
    return { action: 'branch', branch: match[1], wasSo: true };
  if (
    (match = /^HEAD is now at ([0-9a-f]{7,40})|^Updating [0-9a-f]+\.\.([0-9a-f]{7,40})$/.exec(line))
  )
    return { action: 'reset', hash: match[1] ?? match[2] };
  // rtk, which shortens output for agents, prints only this of a commit.
  // Some of its versions print the start of the branch's name in place of the hash.
  if ((match = /^ok (?:([0-9a-f]{7})|\S{7})$/.exec(line)))
    return { action: 'commit', hash: match[1] };
  if (/^Updated \d+ paths? from the index/.test(line)) return { action: 'revert' };
  if ((match = /^Stopped at ([0-9a-f]{7,40})\.\.\./.exec(line)))
    return { action: 'reset', hash: match[1] };
  if (/^(?:Successfully rebased|Merge made by)/.test(line)) return { action: 'reset' };
  if (
    (match =
      /^(?:\* \[new branch\]|(?:\+ )?[0-9a-f]{7,}\.{2,3}[0-9a-f]{7,}) +\S+ +-> (?!origin\/|upstream\/|FETCH_HEAD)(\S+)/.exec(
        line,
      ))
  )
    return { action: 'push', branch: match[1] };
  if (
    (match = /^! Pull request \S*#(\d+) .*(?:is already closed|was already (merged))$/.exec(line))
  )
    return { action: match[2] ? 'merge' : 'close', number: Number(match[1]), wasSo: true };
  if ((match = /[Mm]erged pull request \S*#(\d+)/.exec(line)))
    return { action: 'merge', number: Number(match[1]) };
  return pullRequestAt(line.replace(/^ok created #\d+ /, ''));
}

/** The pull request whose address is the whole of a text. */
export function pullRequestAt(url: string): GitAct | undefined {
  const number = /^https?:\/\/\S+\/(?:pull|pulls|merge_requests|pull-requests)\/(\d+)$/.exec(
    url,
  )?.[1];
  return number ? { action: 'pull-request', url, number: Number(number) } : undefined;
}

/** The openings and words of all lines that are read here. One test spares the others. */
const MAY_BE_GIT =
  /^(?:[[*+!#]|[0-9a-f]{7}|\d+ files? ch|ok \S+$|ok cr|http|(?:create|delete) mode|no(?:thing| changes)|fatal|error|husky|pull req|failed to del|! warn|[A-Z](?:[a-z]+\b|EAD |ONFLICT |raphQL| Pull))|[Mm]erge|already exists|hook/;

/** A row of `git worktree list`, plain or with `--porcelain`. */
const WORKTREE = /^((?:\w:)?\/\S+) +[0-9a-f]{7,40} [[(]|^worktree ((?:\w:)?\/.+)/;

export function readGitLine(line: string, output: Output): void {
  const worktree = WORKTREE.exec(line)?.slice(1).find(Boolean);
  if (worktree && (output.worktrees ??= []).length < MOST_ACTS) output.worktrees.push(worktree);
  if (/^FAILED: g(?:it|h) \w/.test(line)) output.hidFailure = output.refused = true;
  if (!MAY_BE_GIT.test(line)) return;
  const act = gitActIn(line);
  if (act && (output.git ??= []).length < MOST_ACTS) output.git.push(act);
  const [, hash, subject] =
    /^([0-9a-f]{7,40})(?: (?:\((?:HEAD|origin|tag)[^)]*\) )?(.+))?$/.exec(line) ?? [];
  if (hash && (output.logged ??= []).length < MOST_LOGGED)
    output.logged.push({ hash, subject: subject && oneLine(subject, 160) });
  if (/^\d+ files? changed|^(?:create|delete) mode \d/.test(line)) output.hasStat = true;
  const level = /^Your branch is up.to.date with '[^/]+\/(.+)'|^(?:##|\*) (\S+)\.{3}\w+\/\2$/.exec(
    line,
  );
  if (level) output.pushedBranch = level[1] ?? level[2];
  const current = /^On branch (\S+)$|^## (\S+)\.{3}\w+\/\S+(?: \[.*\])?$/.exec(line);
  if (current) output.onBranch = current[1] ?? current[2];
  if (line === 'Everything up-to-date') (output.upToDate ??= []).push('push');
  if (/^(?:Already|Current branch \S+ is) up.to.date\.$/.test(line))
    (output.upToDate ??= []).push('reset');
  if (TIDIES_AFTER_MERGE.test(line)) output.followsMerge = true;
  if (REFUSED.test(line) && !line.endsWith('working tree clean')) output.refused = true;
  else if (line.startsWith('nothing to commit')) output.wasClean = true;
}
