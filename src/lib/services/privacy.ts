import type { BodyPart } from '$lib/core/import/chunk';
import type { Session } from '$lib/core/model/session';
import { ROOT_ID } from '$lib/core/model/tree';
import { IN_DETAILS, IN_NOTES, sightingsIn } from '$lib/core/privacy/places';
import {
  byKind,
  countRemoved,
  removalsInBody,
  type Removal,
  type RemovedCount,
  type RemovedKind,
} from '$lib/core/privacy/removed';
import { RULES_VERSION } from '$lib/core/redact/redactor';
import { storedChunks } from '$lib/storage/chunks';
import { listMarks } from '$lib/storage/marks';
import { readThreads } from '$lib/storage/sessions';
import { redactFor } from './outgoing';
import { getSession } from './sessions';

/** By chunk key, for the session that was looked at last. A chunk never changes. */
let scanned = new Map<string, Removal[]>();

async function scan(key: string): Promise<Removal[]> {
  const read = async (part: BodyPart): Promise<Removal[]> =>
    removalsInBody(await storedChunks.readPart(key, part));
  return (await Promise.all([read('talk'), read('work')])).flat();
}

/** One chunk at a time, so that the worker answers other calls in between. */
async function inEvents({ threads, events }: Session): Promise<Removal[]> {
  const now = new Map<string, Removal[]>();
  for (const key of threads.flatMap((thread) => thread.chunks))
    now.set(key, scanned.get(key) ?? (await scan(key)));
  scanned = now;
  // Forks hold copies of the same events.
  const distinct = new Map(
    [...now.values()]
      .flat()
      .map((found) => [`${found.event} ${found.kind} ${found.number}`, found]),
  );
  const orderOf = ({ event = '' }: Removal): number => events.get(event)?.order ?? 0;
  return [...distinct.values()].sort((a, b) => orderOf(a) - orderOf(b));
}

async function removed(id: string): Promise<RemovedKind[]> {
  const session = await getSession(id);
  const marks = await listMarks(session.summary.threads);
  const details = session.threads.map(({ facts, fileName }) => ({ facts, fileName }));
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
  const nodeOf = (event = ''): string | undefined => {
    const linked = session.events.get(event);
    return (linked?.entry.kind === 'result' && linked.call?.node) || linked?.node;
  };
  return kinds.map((kind) => ({
    ...kind,
    removals: kind.removals.map((found) => ({ ...found, node: found.node ?? nodeOf(found.event) })),
  }));
}

export const privacy = {
  forOthers: (value: unknown): Promise<unknown> => redactFor('others', value),
  /** The placeholders in a session, by kind and place. */
  removed,
  hasOlderRules: async (): Promise<boolean> =>
    (await readThreads()).some(({ rules }) => rules < RULES_VERSION),
  countRemoved: async (id: string): Promise<RemovedCount> => countRemoved(await removed(id)),
};
