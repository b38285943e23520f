/** What `core/facts` reads from a call and its result. A share carries it in place of tool text. */

import { choice, flag, id, number, optional, text, type Infer } from './field';
import { FILE_ACTIONS } from './kinds';

export const CHECK_KINDS = ['test', 'build', 'lint'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

/** The tests, builds and linters of one call, taken together. */
export const CHECK = {
  /** `test` if any of them runs tests, else `build` if any builds. */
  kind: choice(CHECK_KINDS),
  /** `passed` needs evidence: the check's own exit code, or its own words. */
  outcome: choice(['passed', 'failed', 'unknown']),
  /** The commands alone, without `cd`, filters and redirections: `npm test && npm run lint`. */
  command: optional(text('conversation')),
  /** Equal for reruns of the same commands in the same folder. */
  key: id(),
  /** Numbers of tests, where a runner printed them. */
  passed: optional(number()),
  failed: optional(number()),
  /** The first line of the output that says what is wrong. */
  error: optional(text('tools')),
};

/** Something that a call is shown to have done to a repository. */
export const GIT_ACT = {
  /**
   * `pull-request` opened one and `merge` merged one. `branch` changed the branch. `reset` moved it
   * to another commit, as a rebase, pull or local merge does too. `revert` threw work away.
   */
  action: choice(['commit', 'push', 'pull-request', 'merge', 'branch', 'reset', 'revert']),
  /** The commit made or moved to. A quiet command leaves it unknown. */
  hash: optional(text('outline')),
  /** A commit's subject, a pull request's title, or the command that reverted. */
  subject: optional(text('conversation')),
  branch: optional(text('outline')),
  /** Of a pull request. */
  number: optional(number()),
  url: optional(text('conversation')),
  /** The commit replaces the one before it. */
  amends: flag(),
  /** Where it ran, if that is not the session's folder. */
  folder: optional(text('conversation')),
  /** It was in another repository, such as a scratch one, so it says nothing of the project. */
  elsewhere: flag(),
};

export const CHANGE_SUMMARY = {
  path: text('outline'),
  action: choice(FILE_ACTIONS),
  added: number(),
  removed: number(),
  /** A shell command wrote it. Its lines are counted only where the command spells them out. */
  shell: flag(),
};

export type Check = Infer<typeof CHECK>;
export type GitAct = Infer<typeof GIT_ACT>;
export type ChangeSummary = Infer<typeof CHANGE_SUMMARY>;

export type Purpose = CheckKind | 'git' | 'look' | 'write' | 'install' | 'other';

/** One program run by a shell call. */
export interface Command {
  /** As typed, without the filters and redirections after it, shortened. */
  text: string;
  /** The program and its subcommand, behind any wrapper: `vitest run`, `git commit`. */
  name: string;
  purpose: Purpose;
  /** Absolute where the session's folder is known. */
  folder?: string;
  /** The call's exit code is 0 only if this command's was. A pipe, `;` or `||` after it ends that. */
  ownsExit: boolean;
}
