/** The columns that Coppice reads of OpenCode 1, and OpenCode's indexes. */
const SCHEMA = `
  pragma journal_mode = off;
  create table session (id text primary key, parent_id, directory, title, time_created, time_updated);
  create table message (id text primary key, session_id text, time_created, time_updated, data);
  create table part (id text primary key, message_id text, session_id text, data);
  create index message_session on message (session_id, time_created, id);
  create index part_message on part (message_id, id);
  create index part_session on part (session_id);
`;

const insert = (table: string, ...values: unknown[]) => {
  const literals = values.map((value) =>
    typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : (value ?? 'null'),
  );
  return `insert into ${table} values (${literals.join()});\n`;
};

/** The SQL of a database in which each turn reads six files. `output` gives each read its text. */
export function* databaseScript({
  sessions,
  turns,
  output,
  parentOf = (() => undefined) as (session: number) => string | undefined,
}) {
  yield `${SCHEMA} begin;\n`;
  let time = Date.UTC(2026, 5, 1);
  let count = 0;
  const newId = (kind: string) => `${kind}_${String(++count).padStart(9, '0')}`;

  for (let session = 0; session < sessions; session++) {
    const id = `ses_${session}`;
    yield insert('session', id, parentOf(session), '/work/shop', `Session ${session}`, time, time);
    const say = (info: object, parts: object[]) => {
      const message = newId('msg');
      const data = { ...info, time: { created: (time += 1000), completed: time + 500 } };
      return [
        insert('message', message, id, time, time, JSON.stringify(data)),
        ...parts.map((part) => insert('part', newId('prt'), message, id, JSON.stringify(part))),
      ].join('');
    };
    for (let turn = 0; turn < turns; turn++) {
      yield say({ role: 'user' }, [{ type: 'text', text: `Tidy module ${session}-${turn}` }]);
      const reads = Array.from({ length: 6 }, () => ({
        type: 'tool',
        tool: 'read',
        callID: newId('call'),
        state: {
          status: 'completed',
          input: { filePath: `/work/shop/module-${turn}.ts` },
          output: output(session, turn),
        },
      }));
      yield say({ role: 'assistant', modelID: 'mock', tokens: { input: 600, output: 40 } }, [
        ...reads,
        { type: 'text', text: 'The module is tidy now.' },
      ]);
    }
  }
  yield 'commit;\n';
}
