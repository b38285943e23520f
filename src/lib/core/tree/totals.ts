import type { LinkedEvent } from '../model/session';
import type { NodeKind, TreeNode } from '../model/tree';
import { changesOf, hasFailed, isCheck } from '../facts/checks';

function addCall(node: TreeNode, call: LinkedEvent, files: string[]): void {
  const { entry } = call;
  const result = call.result?.entry;
  const failed = hasFailed(call);
  node.calls++;
  if (failed) node.failed++;
  for (const change of changesOf(call)) {
    files.push(change.path);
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
  events: LinkedEvent[],
): TreeNode {
  const no = undefined;
  // prettier-ignore
  const node: TreeNode = {
    id, parent, kind, number: no, label: '', hint: no, aside: no, start: no, end: no, calls: 0, failed: 0,
    files: no, added: no, removed: no, outputTokens: no, contextTokens: no, check: no, commit: no,
  };
  const files: string[] = [];
  for (const event of events) {
    const { time, usage } = event.entry;
    if (time && event.entry.kind !== 'link') {
      node.start ??= time;
      node.end = Math.max(node.end ?? time, time);
    }
    if (event.spent) node.outputTokens = (node.outputTokens ?? 0) + event.spent;
    if (usage?.input) node.contextTokens = usage.input;
    if (event.entry.kind === 'call') addCall(node, event, files);
  }
  if (files.length) node.files = [...new Set(files)];
  return node;
}

/** A node with the counts of other nodes, in their order. */
export function nodeAbove(
  id: string,
  parent: string | null,
  kind: NodeKind,
  parts: TreeNode[],
): TreeNode {
  const node = nodeOver(id, parent, kind, []);
  const files = new Set<string>();
  for (const part of parts) {
    for (const key of ['calls', 'failed', 'added', 'removed', 'outputTokens'] as const) {
      if (part[key] !== undefined) node[key] = (node[key] ?? 0) + part[key];
    }
    for (const path of part.files ?? []) files.add(path);
    node.start ??= part.start;
    if (part.end) node.end = Math.max(node.end ?? part.end, part.end);
    node.contextTokens = part.contextTokens ?? node.contextTokens;
    node.check = part.check ?? node.check;
    node.commit = part.commit ?? node.commit;
  }
  if (files.size) node.files = [...files];
  return node;
}
