/** Before its database, OpenCode kept each session, message and part in a JSON file of its own. */

import { groupBy } from '../../model/groups';
import type { RecordFile, StoredSession } from '../format';
import { asNumber, asObject, asText, type JsonObject } from '../json';

/** The second name is the project of a session, the session of a message, or the message of a part. */
const RECORD = /(?:^|\/)(session|message|part)\/([^/]+)\/((?:ses|msg|prt)_[^/]+)\.json$/;

export const isRecordFile = (path: string): boolean => RECORD.test(path);

const createdAt = ({ time }: JsonObject): number => asNumber(asObject(time).created) ?? 0;

export function sessionsAmong(files: RecordFile[]): StoredSession[] {
  const named = files.map((file) => {
    const [, kind = '', owner = '', id = ''] = RECORD.exec(file.path) ?? [];
    return { ...file, kind, owner, id };
  });
  const byOwner = groupBy(
    named.sort((a, b) => (a.id < b.id ? -1 : 1)),
    ({ kind, owner }) => `${kind}/${owner}`,
  );
  const partsOf = (message: string): RecordFile[] => byOwner.get(`part/${message}`) ?? [];
  const readAll = (some: RecordFile[]): Promise<JsonObject[]> =>
    Promise.all(some.map(({ read }) => read()));

  return named
    .filter(({ kind }) => kind === 'session')
    .map((session) => {
      const messages = byOwner.get(`message/${session.id}`) ?? [];
      const own = [session, ...messages, ...messages.flatMap(({ id }) => partsOf(id))];
      return {
        name: session.id,
        changed: own.reduce((latest, { changed }) => Math.max(latest, changed), 0),
        size: () => own.reduce((sum, { size }) => sum + size, 0),
        records: async () => [
          async () => ({ info: { id: session.id, ...(await session.read()) }, messages: [] }),
          ...(await readAll(messages))
            .sort((a, b) => createdAt(a) - createdAt(b))
            .map((info) => async () => ({ info, parts: await readAll(partsOf(asText(info.id))) })),
        ],
      };
    });
}
