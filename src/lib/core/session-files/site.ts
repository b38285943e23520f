import { uncommittedWork, type Base, type Uncommitted } from '../files/uncommitted';
import type { LinkedEvent, Session } from '../model/session';
import type { Outgoing } from '../outgoing/outgoing';
import { cutFor } from '../resume/brief';

/** Where a cut lies on the user's disk and in their own agent. */
export interface Site extends Base {
  /** When the history ends, in epoch milliseconds. */
  time?: number;
  /** Where the history ends just where the agent's own session does. */
  tip?: { name: string; id: string };
}

const isWork = ({ entry }: LinkedEvent): boolean =>
  entry.kind === 'reply' ||
  entry.kind === 'call' ||
  (entry.kind === 'prompt' && entry.input !== 'local' && !entry.private);

function tipAt(session: Session, history: LinkedEvent[]): Site['tip'] {
  const last = history.findLast(isWork);
  if (!last || history.some(({ startedBy }) => startedBy)) return undefined;
  const { agent: name, details, parent } = last.thread;
  const id = details.nativeId;
  if (!id || parent?.relation === 'subagent') return undefined;
  for (const event of session.events.values()) {
    const isOwn =
      event.thread.details.nativeId === id && event.thread.parent?.relation !== 'subagent';
    if (isOwn && event.order > last.order && isWork(event)) return undefined;
  }
  return { name, id };
}

export function siteOf(session: Session, request: Parameters<typeof cutFor>[1]): Site {
  const { place, history, prompt, mode } = cutFor(session, request);
  const goesOn = mode === 'continue' && !request.added?.length;
  const opening = prompt && !history.includes(prompt) ? prompt.entry.time : undefined;
  return {
    ...place,
    time: opening ?? history.findLast(({ entry }) => entry.time)?.entry.time,
    tip: goesOn ? tipAt(session, history) : undefined,
  };
}

/** What "Get the code as it was" needs: the commit to check out, and the work to lay over it. */
export async function checkoutOf(
  out: Outgoing<'agent'>,
  request: Parameters<typeof cutFor>[1],
): Promise<Uncommitted & { site: Site }> {
  const work = await uncommittedWork(out, cutFor(out.session, request));
  return { ...work, site: { time: siteOf(out.session, request).time, ...work.place } };
}
