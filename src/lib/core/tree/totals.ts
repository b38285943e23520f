import type { Linked } from '../model/session';
import type { NodeKind, TreeNode } from '../model/tree';
import { changesOf, hasFailed, isCheck } from './checks';
import { distinctUsage } from './stats';

function addCall(node: TreeNode, call: Linked, files: Set<string>): void {
  const { entry } = call;
  const result = call.result?.entry;
  const failed = hasFailed(call);
  node.calls++;
  if (failed) node.failed++;
  for (const change of changesOf(call)) {
    files.add(change.path);
    node.added = (node.added ?? 0) + change.added;
    node.removed = (node.removed ?? 0) + change.removed;
  }
  if (entry.meaning !== 'run' || !result) return;
  if (result.commit && entry.gist.includes('git')) node.commit = result.commit;
  const finished =
    result.status !== 'denied' && result.status !== 'cancelled' && !result.background;
  if (finished && isCheck(entry.gist))
    node.check = { ...result.tally, ok: !failed && !result.tally?.failed };
}

/** A node with the counts of its events, and no label yet. */
export function nodeOver(
  id: string,
  parent: string | null,
  kind: NodeKind,
  events: Linked[],
): TreeNode {
  const node: TreeNode = { id, parent, kind, label: '', calls: 0, failed: 0 };
  const files = new Set<string>();
  for (const event of events) {
    const { time, usage } = event.entry;
    if (time && event.entry.kind !== 'link') {
      node.start ??= time;
      node.end = Math.max(node.end ?? time, time);
    }
    if (usage?.input) node.contextTokens = usage.input;
    if (event.entry.kind === 'call') addCall(node, event, files);
  }
  if (files.size) node.files = [...files];
  if (node.contextTokens)
    node.outputTokens = distinctUsage(events).reduce((sum, usage) => sum + usage.output, 0);
  return node;
}
