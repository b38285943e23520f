/** Keeps a check that passed from hiding another that failed in the same turn. */

import { factsOf } from '../facts/calls';
import { covers } from '../facts/goals';
import { isCheckKind } from '../facts/programs';
import { goalsOf } from '../facts/setbacks';
import type { Check, Purpose } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import { checkMarkOf } from './totals';

/** Only the latest failures are watched, which bounds the work. */
const MOST_WATCHED = 20;

interface Failure {
  call: LinkedEvent;
  kind: Check['kind'];
  /** Those of its commands that have not passed since. */
  goals: string[];
  /** Files have changed since, so it may pass by now. */
  isOutdated?: boolean;
}

/** Where the output does not tell what failed, it is one of the call's checks. */
const kindsOf = ({ call, kind }: Failure): Purpose[] =>
  kind
    ? [kind]
    : factsOf(call)
        .commands.map(({ purpose }) => purpose)
        .filter(isCheckKind);

/**
 * The last check of a turn that failed and was not put right. It is put right when it passes, or
 * when files change and a check of its kind passes; tests that pass also show that the code builds.
 * After a change with no such check, its outcome is unknown.
 */
export function unsettledCheck(
  events: LinkedEvent[],
): { call: LinkedEvent; mark: NonNullable<TreeNode['check']> } | undefined {
  let open: Failure[] = [];
  for (const call of events) {
    if (call.entry.kind !== 'call') continue;
    const { check, changes, commands } = factsOf(call);
    // A formatter or a script may change files unseen.
    if (
      changes.length ||
      commands.some(({ purpose }) => purpose !== 'look' && !isCheckKind(purpose))
    )
      for (const failure of open) failure.isOutdated = true;
    if (check?.outcome === 'failed')
      open = [...open.slice(-MOST_WATCHED), { call, kind: check.kind, goals: goalsOf(call) }];
    if (check?.outcome !== 'passed') continue;
    const done = goalsOf(call);
    const passed = check.isPartial ? [] : commands;
    const kinds = new Set([check.kind, ...passed.map(({ purpose }) => purpose)]);
    if (kinds.has('test')) kinds.add('build');
    open = open.filter((failure) => {
      failure.goals = failure.goals.filter((goal) => !done.some((one) => covers(one, goal)));
      const isRechecked = failure.isOutdated && kindsOf(failure).some((kind) => kinds.has(kind));
      return failure.goals.length && !isRechecked;
    });
  }
  const last = open.at(-1);
  const mark = last && (last.isOutdated ? { kind: last.kind } : checkMarkOf(last.call));
  return last && mark && { call: last.call, mark };
}
