/** Signs of how far work got in git, beside the commits and pushes that a call is shown to make. */

import type { LinkedEvent } from '../model/session';
import { factsOf } from './calls';
import { scriptOf } from './site';

/** The call finished a rebase, merge, cherry-pick or revert, which commits the mended files. */
export const concludesMerge = (call: LinkedEvent): boolean =>
  factsOf(call).git.some(
    ({ action, subject = '', elsewhere }) =>
      !elsewhere && (action === 'reset' || action === 'revert') && / --continue\b/.test(subject),
  );

/**
 * The branches of the pushes that a call started, where the log shows neither success nor failure,
 * as when one runs in the background. Undefined stands for the current branch.
 */
export function unsettledPushes(call: LinkedEvent): (string | undefined)[] {
  const { failure, git } = factsOf(call);
  const { status = 'ok', output } = call.result?.entry ?? {};
  const hasFailed = failure ?? output?.refused ?? !/^(?:ok|unknown)$/.test(status);
  if (hasFailed || call.report?.entry.status === 'failed') return [];
  if (git.some(({ action }) => action === 'push')) return [];
  return scriptOf(call.entry).flatMap(({ git }) => (git?.action === 'push' ? [git.branch] : []));
}

/** The branch that `git status` shows to have no commit that its remote branch lacks. */
export const branchShownPushed = (call: LinkedEvent): string | undefined =>
  factsOf(call).commands.findLast(({ name }) => /^git (?:status|commit)$/.test(name))?.name ===
  'git status'
    ? call.result?.entry.output?.pushedBranch
    : undefined;
