/** Follows commits through amends, resets and rebases, so that only those that stand are told. */

import type { GitAct } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { branchFromBase } from './intents';

/** A commit or pull request, with the call or note that shows it. */
export interface Shipped extends GitAct {
  event: LinkedEvent;
}

interface Tracked {
  commit: Shipped;
  /** The branch that holds it now, as far as the log shows. */
  branch?: string;
  /** The hash that it was made with, which the commit loses in a rebase. */
  madeAs?: string;
  isPushed?: true;
}

/** A commit that was made to be folded into another. */
const INTERIM = /^(?:wip\b|fixup!|squash!)/i;
/** Only this many of the latest commits can still be dropped, which bounds the work. */
const REACH = 200;

const isSameHash = (a = '', b = ''): boolean =>
  Boolean(a && b) && (a.startsWith(b) || b.startsWith(a));

/** The commits made in one working folder. */
export class CommitLine {
  private recent: Tracked[] = [];
  private branch?: string;
  /** How many of the latest commits are known to be the top of the branch, with nothing between. */
  private onTop = 0;
  /** The commit at which an interactive rebase has stopped. */
  private stoppedAt?: Tracked;
  /** Branches that were begun from a named base, and so do not carry on the current one. */
  private readonly rebuilt = new Set<string>();

  /** `standing` holds the commits of all folders in order, and is kept up to date. */
  constructor(private readonly standing: Set<Shipped>) {}

  commit(commit: Shipped): void {
    if (commit.branch && this.branch && commit.branch !== this.branch) this.onTop = 0;
    this.branch = commit.branch ?? this.branch;
    const replaced = commit.amends ? this.amendedBy(commit) : undefined;
    if (replaced) {
      commit.subject ??= replaced.commit.subject;
      this.drop([replaced]);
    } else this.onTop++;
    this.standing.add(commit);
    this.recent.push({ commit, branch: this.branch, madeAs: commit.hash });
    this.stoppedAt &&= this.recent.at(-1);
    if (this.recent.length > REACH) this.recent.shift();
  }

  /** The log records that the branch has changed, perhaps by a checkout that no call shows. */
  movedTo(branch: string): void {
    if (this.branch && branch !== this.branch) this.onTop = 0;
  }

  push({ branch = this.branch }: GitAct): void {
    for (const one of this.recent) if (!one.branch || one.branch === branch) one.isPushed = true;
  }

  /** `command` is the checkout as it was typed. */
  checkOut({ branch, isNew }: GitAct, command = ''): void {
    if (!isNew) this.onTop = 0;
    this.stoppedAt = undefined;
    this.branch = branch;
    if (!branch || !branchFromBase(command)) return;
    this.rebuilt.add(branch);
    this.drop(this.unpushed());
  }

  /** A reset, rebase, pull or merge, whose `subject` is the command. */
  move({ subject: command = '', hash }: GitAct): void {
    const top = this.onTop ? this.recent.slice(-this.onTop) : [];
    this.onTop = 0;
    const isReset = / reset /.test(command);
    this.stoppedAt = / rebase\b/.test(command)
      ? this.recent.find(({ madeAs }) => isSameHash(madeAs, hash))
      : undefined;
    if (!isReset && !/ (?:(?:--)?rebase|filter-(?:repo|branch))\b/.test(command)) return;
    const target = command.split(' ').findLast((word) => !word.startsWith('-')) ?? '';
    const [, carets, count] = /^HEAD(?:(\^+)|~(\d*))$/.exec(target) ?? [];
    const back = carets?.length ?? (count === undefined ? 0 : Number(count || 1));
    const kept = top.findIndex(({ commit }) => isSameHash(commit.hash, hash));
    if (!isReset) for (const { commit } of this.unpushed()) commit.hash = undefined;
    else if (back || kept >= 0) {
      this.onTop = back ? Math.max(top.length - back, 0) : kept + 1;
      this.drop(top.slice(this.onTop));
      return;
    } else if (this.rebuilt.has(target) && target !== this.branch) this.adopt(target);
    this.drop(this.recent.filter((one) => !one.isPushed && INTERIM.test(one.commit.subject ?? '')));
  }

  /** In a rebase an amend replaces an older commit. Where the stop is not shown, its subject tells which. */
  private amendedBy({ subject }: Shipped): Tracked | undefined {
    const namesake = this.recent.findLast(
      ({ commit, branch }) => subject && commit.subject === subject && branch === this.branch,
    );
    return this.stoppedAt ?? namesake ?? (this.onTop ? this.recent.at(-1) : undefined);
  }

  /** The current branch gives up its own commits for those of a rebuilt one. */
  private adopt(source: string): void {
    this.drop(this.unpushed());
    for (const one of this.recent)
      if (one.branch === source) one.branch = one.commit.branch = this.branch;
  }

  private unpushed(): Tracked[] {
    return this.recent.filter(({ branch, isPushed }) => branch === this.branch && !isPushed);
  }

  private drop(gone: Tracked[]): void {
    for (const { commit } of gone) this.standing.delete(commit);
    this.recent = this.recent.filter(({ commit }) => this.standing.has(commit));
  }
}
