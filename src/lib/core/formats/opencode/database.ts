/** Only the tables named here are ever read. Others hold the user's sign-in secrets. */

import type { Database, LazyRecord, StoredSession } from '../format';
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

function version1({ rows }: Database, id: string): JsonObject {
  const [row = {}] = rows('select id, data from message where id = ?', id);
  // A prompt's summary repeats the turn's diffs, often with whole files.
  const { summary, ...info } = recordOf(row);
  return {
    info: { ...info, summary: summary === true },
    parts: rows('select data from part where message_id = ? order by id', id).map(recordOf),
  };
}

const version2 = ({ rows }: Database, id: string): JsonObject =>
  recordOf(rows('select id, type, data from session_message where id = ?', id)[0] ?? {});

/** `contents` are the tables that hold a session's text, the one of its messages first. */
const VERSIONS = [
  { sessions: 'session', contents: ['message', 'part'], order: 'time_created', message: version1 },
  // An upgraded database holds old sessions in both, and goes on with these.
  { sessions: 'session_v2', contents: ['session_message'], order: 'seq', message: version2 },
];

const versionsIn = (tables: Set<string>): typeof VERSIONS =>
  VERSIONS.filter(({ sessions, contents }) =>
    [sessions, ...contents].every((table) => tables.has(table)),
  );

export const holdsSessions = (tables: Set<string>): boolean => versionsIn(tables).length > 0;

export function sessionsIn(database: Database): StoredSession[] {
  const { rows, tables } = database;
  const found = new Map<string, StoredSession>();
  for (const { sessions, contents, order, message } of versionsIn(tables)) {
    const messages = `from ${contents[0]} where session_id = ? order by ${order}`;
    for (const row of rows(`select * from ${sessions}`)) {
      const id = asText(row.id);
      // A session's own time stands still while a reply is written.
      const [newest] = rows(`select time_updated ${messages} desc limit 1`, id);
      // Unlike `length`, `octet_length` does not load the text.
      const bytesIn = (table: string): number =>
        Number(
          rows(`select total(octet_length(data)) as n from ${table} where session_id = ?`, id)[0]
            ?.n,
        );
      const header = headerOf(row);
      found.set(id, {
        name: id,
        changed: Math.max(asNumber(row.time_updated) ?? 0, asNumber(newest?.time_updated) ?? 0),
        size: () => contents.reduce((sum, table) => sum + bytesIn(table), 0),
        records: () => [
          () => header,
          ...rows(`select id ${messages}, id`, id).map(
            (listed): LazyRecord =>
              () =>
                message(database, asText(listed.id)),
          ),
        ],
      });
    }
  }
  return [...found.values()];
}
