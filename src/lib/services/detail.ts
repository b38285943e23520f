import type { Session } from '$lib/core/model/session';
import { runFactsOf } from '$lib/core/view/run-facts';
import { previewOf, type Preview } from '$lib/core/transcript/preview';
import { loadCall, type CallBody } from '$lib/core/transcript/calls';
import { partsOf, type Parts } from '$lib/core/transcript/parts';
import { loadBodies, type RowBody } from '$lib/core/transcript/bodies';
import { layoutOf, locate, locateLink, type Spot } from '$lib/core/transcript/rows';
import { billOfNode } from '$lib/core/transcript/spending';
import type { Bill } from '$lib/core/model/bill';
import { getSession, loadEvents } from './sessions';

/** A long list as pieces of JSON, which the page can parse a few at a time. */
function inPieces(list: unknown[], size: number): string[] {
  const pieces: string[] = [];
  for (let at = 0; at < list.length; at += size)
    pieces.push(JSON.stringify(list.slice(at, at + size)));
  return pieces;
}

async function bodyOf(session: Session, callId: string): Promise<CallBody> {
  const call = session.events.get(callId);
  if (!call) throw new Error('This call is no longer in the session.');
  return loadCall(session, call, loadEvents);
}

export const detail = {
  /** The rows of one line of the reader, without their text. */
  async rows(id: string, line: string): Promise<string[]> {
    const { rows } = layoutOf(await getSession(id), line);
    return inPieces(
      Array.from(rows.values(), ({ kind, key, node }) => ({ kind, key, node })),
      10_000,
    );
  },

  bodies: async (id: string, line: string, keys: string[]): Promise<RowBody[]> =>
    loadBodies(await getSession(id), line, keys, loadEvents),

  locate: async (id: string, node: string, event?: string): Promise<Spot> =>
    locate(await getSession(id), node, event),

  locateLink: async (id: string, line: string): Promise<Spot> =>
    locateLink(await getSession(id), line),

  call: async (id: string, call: string): Promise<Parts> =>
    partsOf(await bodyOf(await getSession(id), call)),

  bill: async (id: string, node: string): Promise<Bill | undefined> =>
    billOfNode(await getSession(id), node),

  runFacts: async (id: string): Promise<string[]> =>
    inPieces([...runFactsOf(await getSession(id))], 200),

  preview: async (id: string, call: string, lines: number): Promise<Preview> =>
    previewOf(await bodyOf(await getSession(id), call), lines),
};
