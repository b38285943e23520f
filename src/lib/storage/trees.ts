import type { SessionSummary } from '$lib/core/model/summary';
import { database, write, type DrawnTree } from './database';
import { findSession } from './sessions';

/** The kept tree of a thread's session, if this build drew it from what is stored now. */
export async function readDrawnTree(
  thread: string,
  build: string,
): Promise<(DrawnTree & { summary: SessionSummary }) | undefined> {
  const summary = await findSession(thread);
  const tree = summary && (await (await database()).get('trees', summary.id));
  if (!summary || tree?.revision !== summary.revision || tree.build !== build) return undefined;
  return { ...tree, summary };
}

/** Keeps a tree unless its session has changed since, which may have removed text that it holds. */
export function keepDrawnTree(id: string, tree: DrawnTree): Promise<void> {
  return write(['sessions', 'trees'], async (transaction) => {
    const summary = await transaction.objectStore('sessions').get(id);
    if (summary?.revision === tree.revision) await transaction.objectStore('trees').put(tree, id);
  });
}
