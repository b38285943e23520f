/** A turn is drawn from its own events, so it cannot know that a later turn amended its commit. */

import type { LinkedEvent } from '../model/session';
import type { TreeNode } from '../model/tree';
import type { Canvas } from './canvas';
import type { Course } from './course';

type Commit = NonNullable<TreeNode['commits']>[number];

/** The call that made each commit of a node. */
export const commitCalls = new WeakMap<Commit, LinkedEvent>();

/** Marks the commits that no longer stand. Drawn steps are kept between trees, so each is copied. */
export function markReplaced(canvas: Canvas, { made, commits }: Course): void {
  const replaced = new Set<LinkedEvent | undefined>(made.map(({ event }) => event));
  for (const { event } of commits) replaced.delete(event);
  if (!replaced.size) return;
  const isReplaced = (commit: Commit): boolean => replaced.has(commitCalls.get(commit));
  for (const span of canvas.spans.values()) {
    if (!span.node.commits?.some(isReplaced)) continue;
    const marked = span.node.commits.map((one): Commit =>
      isReplaced(one) ? { ...one, replaced: true } : one,
    );
    const marks = { commits: marked, commit: marked.findLast((one) => !one.replaced)?.hash };
    // A turn's node is a copy already, which the caller holds.
    if (span.node.kind === 'turn') Object.assign(span.node, marks);
    else canvas.spans.set(span.node.id, { ...span, node: { ...span.node, ...marks } });
  }
}
