import type { Target } from '$lib/core/session-files/agents';
import { makeSessionFile, type SessionFile } from '$lib/core/session-files/session-file';
import { siteOf, type Site } from '$lib/core/session-files/site';
import type { BriefRequest } from '$lib/core/resume/request';
import { outgoingRedactor, redactFor } from './outgoing';
import { getSession, loadEvents } from './sessions';

export const sessionFiles = {
  async file(id: string, request: BriefRequest, target: Target): Promise<SessionFile> {
    const [session, redactor] = await Promise.all([getSession(id), outgoingRedactor('self')]);
    return makeSessionFile(session, loadEvents, request, target, redactor);
  },

  async site(id: string, request: Parameters<typeof siteOf>[1]): Promise<Site> {
    const { tip, ...place } = siteOf(await getSession(id), request);
    const [masked, nativeId] = await redactFor('self', [place, tip?.id ?? ''] as const);
    return { ...masked, tip: tip && { ...tip, id: nativeId } };
  },
};
