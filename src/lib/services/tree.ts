import type { SessionSummary } from '$lib/core/model/summary';
import { diffNodes, type Piece, type SentNodes } from '$lib/core/tree/patch';
import { findLoadedSession, getSession } from './sessions';

/** What the page holds of each tree that it has open. */
const sent = new Map<string, SentNodes>();

export const tree = {
  /** `isKnown` says that the page still has the nodes of the last answer. */
  async open(
    id: string,
    isKnown: boolean,
  ): Promise<{ summary: SessionSummary; pieces: Piece[] } | undefined> {
    const session = await findLoadedSession(id);
    if (!session) return undefined;
    const { pieces, now } = diffNodes(isKnown ? sent.get(id) : undefined, session.nodes);
    sent.set(id, now);
    return { summary: session.summary, pieces };
  },

  async prepare(id: string): Promise<void> {
    diffNodes(undefined, (await getSession(id)).nodes);
  },

  close(id: string): void {
    sent.delete(id);
  },

  /** The node that shows an event. Stored output is shown with its call. */
  async nodeOfEvent(id: string, eventId: string): Promise<string | undefined> {
    const { events } = await getSession(id);
    let event = events.get(eventId);
    if (event?.entry.kind === 'output')
      event = [...events.values()].find(({ entry }) => entry.fullOutput === eventId);
    return (event?.entry.kind === 'result' && event.call?.node) || event?.node;
  },
};
