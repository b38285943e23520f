/** Only the tables named here are ever read. Others hold the user's sign-in secrets. */

import { groupBy } from '../../model/groups';
import type { Database, StoredSession } from '../format';
import { asNumber, asObject, asText, parseJson, type JsonObject } from '../json';

const recordOf = ({ data, ...columns }: JsonObject): JsonObject => ({
  ...asObject(parseJson(asText(data))),
  ...columns,
});

/** A session's row, in the shape of an export that has no messages yet. */
const headerOf = (row: JsonObject): JsonObject => ({
  info: {
    id: row.id,
    title: row.title,
    directory: row.directory,
    parentID: row.parent_id,
    fork: { sessionID: row.fork_session_id },
    revert: { messageID: asObject(parseJson(asText(row.revert))).messageID },
    time: { created: row.time_created },
  },
  messages: [],
});

function* version1({ rows }: Database, id: string): Iterable<JsonObject> {
  const parts = groupBy(
    rows('select message_id, data from part where session_id = ? order by id', id),
    (row) => row.message_id,
  );
  for (const row of rows(
    'select id, data from message where session_id = ? order by time_created, id',
    id,
  )) {
    // A prompt's summary repeats the turn's diffs, often with whole files.
    const { summary, ...info } = recordOf(row);
    yield {
      info: { ...info, summary: summary === true },
      parts: (parts.get(row.id) ?? []).map(recordOf),
    };
  }
}

function* version2({ rows }: Database, id: string): Iterable<JsonObject> {
  for (const row of rows(
    'select id, type, data from session_message where session_id = ? order by seq',
    id,
  ))
    yield recordOf(row);
}

const VERSIONS = [
  {
    sessions: 'session',
    needs: ['message', 'part'],
    messages: version1,
    last: 'from message where session_id = ? order by time_created desc',
  },
  // An upgraded database holds old sessions in both, and goes on with these.
  {
    sessions: 'session_v2',
    needs: ['session_message'],
    messages: version2,
    last: 'from session_message where session_id = ? order by seq desc',
  },
];

const versionsIn = (tables: Set<string>): typeof VERSIONS =>
  VERSIONS.filter(({ sessions, needs }) =>
    [sessions, ...needs].every((table) => tables.has(table)),
  );

export const holdsSessions = (tables: Set<string>): boolean => versionsIn(tables).length > 0;

export function sessionsIn(database: Database): StoredSession[] {
  const found = new Map<string, StoredSession>();
  for (const { sessions, messages, last } of versionsIn(database.tables)) {
    for (const row of database.rows(`select * from ${sessions}`)) {
      const id = asText(row.id);
      // A session's own time stands still while a reply is written.
      const [newest] = database.rows(`select time_updated ${last} limit 1`, id);
      found.set(id, {
        name: id,
        changed: Math.max(asNumber(row.time_updated) ?? 0, asNumber(newest?.time_updated) ?? 0),
        records: () => [headerOf(row), ...messages(database, id)],
      });
    }
  }
  return [...found.values()];
}
