import type { Session } from '$lib/core/model/session';
import { runFactsOf } from '$lib/core/view/run-facts';
import { previewOf, type Preview } from '$lib/core/transcript/preview';
import { loadCall, type CallBody } from '$lib/core/transcript/calls';
import { editsOf, filesOf, type Edit, type FileLine } from '$lib/core/transcript/changes';
import { partsOf, type Parts } from '$lib/core/transcript/parts';
import { overviewOf, pageOf, type Item, type Overview } from '$lib/core/transcript/transcript';
import { exporting } from './export';
import { getSession, loadEvents } from './sessions';

const NODES_A_PIECE = 200;

async function bodyOf(session: Session, callId: string): Promise<CallBody> {
  const call = session.events.get(callId);
  if (!call) throw new Error('This call is no longer in the session.');
  return loadCall(session, call, loadEvents);
}

export const detail = {
  ...exporting,

  overview: async (id: string, node: string, event?: string): Promise<Overview> =>
    overviewOf(await getSession(id), node, event),

  page: async (id: string, node: string, page: number): Promise<Item[]> =>
    pageOf(await getSession(id), node, page, loadEvents),

  call: async (id: string, call: string): Promise<Parts> =>
    partsOf(await bodyOf(await getSession(id), call)),

  files: async (id: string, node: string): Promise<FileLine[]> =>
    filesOf(await getSession(id), node),

  edits: async (id: string, node: string, path: string, range: [number, number]): Promise<Edit[]> =>
    editsOf(await getSession(id), node, path, range, loadEvents),

  /** As pieces of JSON, which the page can parse a few at a time. */
  async runFacts(id: string): Promise<string[]> {
    const facts = [...runFactsOf(await getSession(id))];
    const pieces: string[] = [];
    for (let at = 0; at < facts.length; at += NODES_A_PIECE)
      pieces.push(JSON.stringify(facts.slice(at, at + NODES_A_PIECE)));
    return pieces;
  },

  preview: async (id: string, call: string, lines: number): Promise<Preview> =>
    previewOf(await bodyOf(await getSession(id), call), lines),
};
