import { version } from '$app/environment';
import type { SessionSummary } from '$lib/core/model/summary';
import type { TreeNode } from '$lib/core/model/tree';
import { nodesOfPiece } from '$lib/core/tree/patch';
import { readDrawnTree } from '$lib/storage/trees';
import type { SessionServices } from '$workers/session';
import SessionWorker from '$workers/session?worker&inline';
import { nextTask } from './tasks';
import { WorkerLink, type Services } from './worker-link';

export const newSessionWorker = (): WorkerLink<SessionServices> =>
  new WorkerLink(() => new SessionWorker());

const link = newSessionWorker();
const trees = new Map<string, TreeNode[]>();
const LONGEST_TASK_MS = 12;

export const sessionWorker = (): Services<SessionServices> => link.services;

/** Calls for one id must not overlap: each answer is a difference from the one before. */
export async function openTree(
  id: string,
): Promise<{ summary: SessionSummary; nodes: TreeNode[] } | undefined> {
  const before = trees.get(id);
  trees.delete(id);
  const kept = before ? undefined : await readDrawnTree(id, version);
  if (kept) prepareTree(id);
  const answer = kept ?? (await link.services.tree.open(id, !!before?.length, version));
  if (!answer) return undefined;
  const nodes: TreeNode[] = [];
  let began = performance.now();
  for (const piece of answer.pieces) {
    for (const node of nodesOfPiece(piece, before ?? [])) nodes.push(node);
    if (performance.now() - began < LONGEST_TASK_MS) continue;
    await nextTask();
    began = performance.now();
  }
  // Later answers are changes to what the worker sent, and it sent none of a stored tree's nodes.
  trees.set(id, kept ? [] : nodes);
  return { summary: answer.summary, nodes };
}

export function closeTree(id: string): void {
  if (trees.delete(id)) void link.services.tree.close(id);
}

export function warmUp(): void {
  link.start();
}

/** Has the worker build a tree that is about to be opened. A failure shows when it is. */
export function prepareTree(id: string): void {
  link.services.tree.prepare(id).catch(() => {});
}
