import type { Entry } from '$lib/core/model/entry';
import { nodeShowing, type LinkedEvent, type Session } from '$lib/core/model/session';
import { ROOT_ID } from '$lib/core/model/tree';
import { IN_DETAILS, IN_NOTES, sightingsIn } from '$lib/core/privacy/places';
import {
  byKind,
  countRemoved,
  removalsIn,
  type Removal,
  type RemovedCount,
  type RemovedKind,
} from '$lib/core/privacy/removed';
import { RULES_VERSION } from '$lib/core/redact/redactor';
import { listMarks } from '$lib/storage/marks';
import { readThreads } from '$lib/storage/sessions';
import { getSession, loadEvents } from './sessions';

const EVENTS_AT_ONCE = 500;

/** Kept with each event, so that a session that grows is not read again. */
const scanned = new WeakMap<Entry, Removal[]>();

async function inEvents({ events }: Session): Promise<Removal[]> {
  const marked = [...events.values()].filter(({ entry }) => entry.hasRemoved);
  const unread = marked.filter(({ entry }) => !scanned.has(entry));
  while (unread.length) {
    const batch = unread.splice(0, EVENTS_AT_ONCE);
    (await loadEvents(batch)).forEach((event, index) =>
      scanned.set((batch[index] as LinkedEvent).entry, removalsIn(event)),
    );
  }
  return marked.flatMap(({ entry }) => scanned.get(entry) ?? []);
}

async function removed(id: string): Promise<RemovedKind[]> {
  const session = await getSession(id);
  const marks = await listMarks(session.summary.threads);
  const details = session.threads.map(({ details, fileName }) => ({ details, fileName }));
  const kinds = byKind([
    ...(await inEvents(session)),
    ...sightingsIn(details).map((found) => ({ ...found, place: IN_DETAILS, node: ROOT_ID })),
    ...marks.flatMap((mark) =>
      sightingsIn({ ...mark, seenAs: undefined }).map((found) => ({
        ...found,
        place: IN_NOTES,
        node: mark.node,
      })),
    ),
  ]);
  const nodeOf = (event = ''): string | undefined => nodeShowing(session.events.get(event));
  return kinds.map((kind) => ({
    ...kind,
    removals: kind.removals.map((found) => ({ ...found, node: found.node ?? nodeOf(found.event) })),
  }));
}

export const privacy = {
  /** The placeholders in a session, by kind and place. */
  removed,
  hasOlderRules: async (): Promise<boolean> =>
    (await readThreads()).some(({ rules }) => rules < RULES_VERSION),
  countRemoved: async (id: string): Promise<RemovedCount> => countRemoved(await removed(id)),
};
