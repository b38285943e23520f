import { transfer } from 'comlink';
import { pickedNodes, type PickedNode } from '$lib/core/annotations/picks';
import type { Mark } from '$lib/core/model/mark';
import { nodeShowing, type Session } from '$lib/core/model/session';
import type { SessionSummary } from '$lib/core/model/summary';
import type { Recap } from '$lib/core/model/recap';
import type { TreeNode } from '$lib/core/model/tree';
import { recapOf } from '$lib/core/tree/recap';
import { diffNodes, type Piece } from '$lib/core/tree/patch';
import type { Redacted } from '$lib/core/redact/redactor';
import { keepDrawnTree } from '$lib/storage/trees';
import { findLoadedSession, getSession, revisionOf } from './sessions';

/** What the page holds of each tree that it has open. */
const sent = new Map<string, TreeNode[]>();

/**
 * Only trees this large are cached. A smaller one is built about as fast as it is read from
 * storage.
 */
const KEPT_FROM_NODES = 2000;
/** A followed session changes every few seconds, so its tree is kept only once it rests. */
const KEPT_AFTER_MS = 1000;

async function keepLater(session: Session, build: string): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, KEPT_AFTER_MS));
  const revision = await revisionOf(session);
  if (!revision) return;
  // Nodes and the recap are made from stored entries alone.
  const pieces = diffNodes([], session.nodes) as Redacted<Piece>[];
  const recap = recapOf(session) as Redacted<Recap>;
  await keepDrawnTree(session.summary.id, { revision, build, pieces, recap });
}

export const tree = {
  /** `isKnown` says that the page still has the nodes of the last answer. */
  async open(
    id: string,
    isKnown: boolean,
    build: string,
  ): Promise<{ summary: SessionSummary; pieces: Piece[] } | undefined> {
    const session = await findLoadedSession(id);
    if (!session) return undefined;
    const pieces = diffNodes((isKnown && sent.get(id)) || [], session.nodes);
    sent.set(id, session.nodes);
    // It only saves time, so a full disk is no error here.
    if (session.nodes.length >= KEPT_FROM_NODES) keepLater(session, build).catch(() => {});
    const buffers = pieces.flatMap((piece) => (Array.isArray(piece) ? [] : piece.buffer));
    return transfer({ summary: session.summary, pieces }, buffers);
  },

  async prepare(id: string): Promise<void> {
    await getSession(id);
  },

  async picked(id: string, marks: Mark[]): Promise<PickedNode[]> {
    return pickedNodes((await getSession(id)).nodes, marks);
  },

  recap: async (id: string): Promise<Recap> => recapOf(await getSession(id)),

  close(id: string): void {
    sent.delete(id);
  },

  /** The node that shows an event. Stored output is shown with its call. */
  async nodeOfEvent(id: string, eventId: string): Promise<string | undefined> {
    const { events } = await getSession(id);
    let event = events.get(eventId);
    if (event?.entry.kind === 'output')
      event = [...events.values()].find(({ entry }) => entry.fullOutput === eventId);
    return nodeShowing(event);
  },
};
