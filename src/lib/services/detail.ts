import type { Session } from '$lib/core/model/session';
import { loadCall, type CallBody } from '$lib/core/transcript/calls';
import { editsOf, filesOf, type Edit, type FileLine } from '$lib/core/transcript/changes';
import { partsOf, type Parts } from '$lib/core/transcript/parts';
import { overviewOf, pageOf, type Item, type Overview } from '$lib/core/transcript/transcript';
import { getSession, loadEvents } from './sessions';

async function bodyOf(session: Session, callId: string): Promise<CallBody> {
  const call = session.events.get(callId);
  if (!call) throw new Error('This call is no longer in the session.');
  return loadCall(session, call, loadEvents);
}

export const detail = {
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
};
