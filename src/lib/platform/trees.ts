/** The page's copies of trees. A kept tree opens without the session worker or its large script. */
import { version } from '$app/environment';
import type { Recap } from '$lib/core/model/recap';
import type { SessionSummary } from '$lib/core/model/summary';
import type { TreeNode } from '$lib/core/model/tree';
import { nodesOfPiece } from '$lib/core/tree/patch';
import { readDrawnTree } from '$lib/storage/trees';
import { pacer } from './tasks';

export interface LoadedTree {
  summary: SessionSummary;
  nodes: TreeNode[];
  /** Only a kept tree comes with it. The worker makes that of any other when it is asked. */
  recap?: Recap;
}

/** The worker is inlined in this module, which is too heavy for the first load. */
export const sessionClient = (): Promise<typeof import('./session-client')> =>
  import('./session-client');

const trees = new Map<string, TreeNode[]>();

/** Calls for one id must not overlap: each answer is a difference from the one before. */
export async function openTree(id: string): Promise<LoadedTree | undefined> {
  const before = trees.get(id);
  trees.delete(id);
  const client = sessionClient();
  const kept = before ? undefined : await readDrawnTree(id, version);
  // The conversation beside the tree needs the worker to have joined the session.
  if (kept) client.then(({ prepareTree }) => prepareTree(id)).catch(() => {});
  const answer =
    kept ?? (await (await client).sessionWorker().tree.open(id, !!before?.length, version));
  if (!answer) return undefined;
  const nodes: TreeNode[] = [];
  const pace = pacer();
  for (const piece of answer.pieces) {
    await pace();
    for (const node of nodesOfPiece(piece, before ?? [])) nodes.push(node);
  }
  // Later answers are changes to what the worker sent, and it sent none of a kept tree's nodes.
  trees.set(id, kept ? [] : nodes);
  return { summary: answer.summary, nodes, recap: kept?.recap };
}

export function closeTree(id: string): void {
  if (trees.delete(id))
    void sessionClient().then(({ sessionWorker }) => sessionWorker().tree.close(id));
}
