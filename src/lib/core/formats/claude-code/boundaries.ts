import type { Boundaries } from '../format';

/**
 * A resumed session goes on in the same file under a new id, so a new id alone is no boundary. It is
 * one where the record follows nothing that came before.
 */
export function boundaries(): Boundaries {
  const sessions = new Set<unknown>();
  const records = new Set<unknown>();
  return ({ uuid, sessionId, parentUuid, logicalParentUuid }) => {
    const isKnown = !records.size || sessions.has(sessionId);
    // Titles and summaries stand before a log's first message as well as after its last.
    if (typeof uuid !== 'string') return isKnown ? 'same' : 'unsure';
    const follows = isKnown || records.has(parentUuid) || records.has(logicalParentUuid);
    if (sessionId !== undefined && !follows) return 'next';
    if (sessionId !== undefined) sessions.add(sessionId);
    records.add(uuid);
    return 'same';
  };
}
