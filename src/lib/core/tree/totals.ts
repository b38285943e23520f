import { factsOf } from '../facts/calls';
import type { LinkedEvent } from '../model/session';
import type { NodeKind, TreeNode, Trouble } from '../model/tree';

type CheckMark = TreeNode['check'];

/** A linter that passes later says nothing of the tests, so their result stands. */
export const laterCheck = (earlier: CheckMark, later: CheckMark): CheckMark =>
  !later || (earlier?.kind === 'test' && later.kind !== 'test' && later.ok !== false)
    ? earlier
    : later;

export function checkMarkOf(call: LinkedEvent): CheckMark {
  const { check } = factsOf(call);
  if (!check) return undefined;
  const { kind, outcome, passed, failed } = check;
  return { kind, ok: outcome === 'unknown' ? undefined : outcome === 'passed', passed, failed };
}

/** Counts a step's own calls. */
export function addCalls(node: TreeNode, calls: LinkedEvent[]): void {
  const files: string[] = [];
  for (const call of calls) {
    const { failure, changes, check } = factsOf(call);
    node.calls++;
    if (failure) node.failed++;
    if (check) node.check = laterCheck(node.check, checkMarkOf(call));
    for (const change of changes) {
      files.push(change.path);
      node.added = (node.added ?? 0) + change.added;
      node.removed = (node.removed ?? 0) + change.removed;
    }
  }
  if (files.length) node.files = [...new Set(files)];
}

/** A node with the times and tokens of its events, and no label or work yet. */
export function nodeOver(
  id: string,
  parent: string | null,
  kind: NodeKind,
  events: LinkedEvent[],
): TreeNode {
  const no = undefined;
  // Nodes of one shape are several times faster to walk.
  // prettier-ignore
  const node: TreeNode = {
    id, parent, kind, number: no, label: '', hint: no, aside: no, start: no, end: no, workedMs: no,
    calls: 0, failed: 0, files: no, added: no, removed: no, outputTokens: no, contextTokens: no,
    check: no, commit: no, commits: no, pullRequests: no, subagents: no, compactions: no, trouble: no,
  };
  for (const event of events) {
    const { time, usage } = event.entry;
    if (time && event.entry.kind !== 'link') {
      node.start ??= time;
      node.end = Math.max(node.end ?? time, time);
    }
    if (event.spent) node.outputTokens = (node.outputTokens ?? 0) + event.spent;
    if (usage?.input) node.contextTokens = usage.input;
  }
  return node;
}

/** One item for each kind, with the counts added up. */
export function sumTrouble(items: Trouble[]): Trouble[] | undefined {
  if (!items.length) return undefined;
  const counts = new Map<Trouble['kind'], number>();
  for (const { kind, count } of items) counts.set(kind, (counts.get(kind) ?? 0) + count);
  return Array.from(counts, ([kind, count]) => ({ kind, count }));
}

const COUNTS = ['calls', 'failed', 'added', 'removed', 'subagents', 'compactions'] as const;

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

/** Adds the work of other nodes to a node's own. Its lists are replaced, since copies share them. */
export function addWork(node: TreeNode, parts: TreeNode[]): void {
  const files = new Set(node.files);
  const commits = [...(node.commits ?? [])];
  const pullRequests = new Map(node.pullRequests?.map((one) => [one.url ?? one.number, one]));
  const trouble = [...(node.trouble ?? [])];
  for (const part of parts) {
    for (const key of COUNTS) if (part[key] !== undefined) node[key] = (node[key] ?? 0) + part[key];
    if (part.files) for (const path of part.files) files.add(path);
    if (part.commits) for (const commit of part.commits) commits.push(commit);
    for (const one of part.pullRequests ?? [])
      if (!pullRequests.has(one.url ?? one.number)) pullRequests.set(one.url ?? one.number, one);
    if (part.trouble) trouble.push(...part.trouble);
    if (part.end) node.end = Math.max(node.end ?? part.end, part.end);
    node.check = laterCheck(node.check, part.check);
    node.commit = part.commit ?? node.commit;
  }
  node.files = unlessEmpty([...files]);
  node.commits = unlessEmpty(commits);
  node.pullRequests = unlessEmpty([...pullRequests.values()]);
  node.trouble = sumTrouble(trouble);
}

/** A node with the counts of other nodes, in their order. */
export function nodeAbove(
  id: string,
  parent: string | null,
  kind: NodeKind,
  parts: TreeNode[],
): TreeNode {
  const node = nodeOver(id, parent, kind, []);
  addWork(node, parts);
  for (const part of parts) {
    for (const key of ['outputTokens', 'workedMs'] as const)
      if (part[key] !== undefined) node[key] = (node[key] ?? 0) + part[key];
    node.start ??= part.start;
    node.contextTokens = part.contextTokens ?? node.contextTokens;
  }
  return node;
}
