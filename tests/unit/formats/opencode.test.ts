import { readFileSync } from 'node:fs';
import startSqlite from '@sqlite.org/sqlite-wasm';
import { describe, expect, it, vi } from 'vitest';
import { identify } from '$lib/core/import/identify';
import { openStores, type Seen } from '$lib/core/import/stores';
import { Redactor } from '$lib/core/redact/redactor';
import { databaseScript } from '../../support/opencode-database';
import { turnLines } from '../../support/outline';
import { databases, MemoryLibrary, readSession, source } from '../../support/read';
import { fixture } from './support';

const exported = () => JSON.parse(fixture('opencode/export-1.json'));
const [database, log] = ['', '-wal'].map((ending) =>
  readFileSync(`tests/fixtures/databases/opencode.db${ending}`),
);

async function generated(shape: Parameters<typeof databaseScript>[0]) {
  const { oo1, capi } = await startSqlite();
  const made = new oo1.DB().exec([...databaseScript(shape)].join(''));
  return source(capi.sqlite3_js_db_export(made), 'opencode.db');
}

const promptsOf = async (library: MemoryLibrary) =>
  Object.fromEntries(
    (await library.sessions()).map(({ session: { summary } }) => [
      summary.title,
      summary.stats.prompts,
    ]),
  );

it('reads outcomes, the user’s own words and tokens by kind', async () => {
  const { session, load } = await readSession(fixture('opencode/export-1.json'));
  const events = await load([...session.events.values()]);
  expect(events.filter(({ kind }) => kind === 'result')).toMatchObject([
    { status: 'ok' },
    { status: 'failed', exitCode: 1 },
    { status: 'denied' },
  ]);
  expect(events.findLast(({ kind }) => kind === 'prompt')).toMatchObject({
    text: 'Remove the old helper',
    material: [{ name: 'helper.ts' }],
  });
  expect(events.find(({ usage }) => usage)!.usage).toMatchObject({
    input: 150,
    freshInput: 100,
    cacheRead: 50,
    reasoning: 5,
    reasoningApart: true,
  });
  expect(session.nodes.find(({ number }) => number === '1')).toMatchObject({
    files: ['/work/shop/cart.ts'],
    check: { ok: false, failed: 1 },
  });
});

it('draws turns that were undone as abandoned', async () => {
  const file = exported();
  file.info.revert = { messageID: file.messages[5].info.id };
  const { session } = await readSession(JSON.stringify(file));
  expect(turnLines(session)[1]).toContain('(abandoned under 1)');
});

it('gives the same session when a reply was first seen half written', async () => {
  const early = exported();
  early.messages.length = 2;
  const { info, parts } = early.messages[1];
  Object.assign(info, { finish: undefined, time: { created: info.time.created } });
  parts[2].state = { status: 'running', input: parts[2].state.input };
  const { library } = await readSession(JSON.stringify(early));
  await library.import([source(JSON.stringify(exported()))]);
  const [grown] = await library.sessions();
  expect(grown.session.nodes).toEqual(
    (await readSession(JSON.stringify(exported()))).session.nodes,
  );
});

it('reads the older folders of one record a file as the same session', async () => {
  const { info, messages } = exported();
  const file = (path, record) => source(JSON.stringify(record), `storage/${path}.json`);
  const files = messages.flatMap(({ info: message, parts }) => [
    file(`message/${info.id}/${message.id}`, message),
    ...parts.map((part, at) => file(`part/${message.id}/prt_${at}`, part)),
  ]);
  const { session } = await readSession([
    ...files.reverse(),
    file(`session/shop/${info.id}`, info),
  ]);
  expect(session.nodes).toEqual((await readSession(JSON.stringify(exported()))).session.nodes);
});

it('keeps one session when the upgrade to version 2 rewrites a prompt with an attachment', async () => {
  const time = { created: 1_780_000_000_000 };
  const file = (message) => JSON.stringify({ info: { id: 'ses_1', time }, messages: [message] });
  const before = file({
    info: { role: 'user', time },
    parts: [
      { type: 'file', mime: 'text/plain', filename: 'cart (old).ts' },
      { type: 'text', text: 'Read this' },
      { type: 'text', text: 'and tidy it' },
    ],
  });
  const lost = '[Attachment unavailable after migration: cart (old).ts (text/plain)]';
  for (const text of [
    `${lost}\n\nRead this\n\nand tidy it`,
    `Read this\n\nand tidy it\n\n${lost}`,
  ]) {
    const after = source(file({ type: 'user', time, text }));
    for (const files of [[after], [source(before, 'before.json'), after]]) {
      const { session, load } = await readSession(files);
      expect(await load([...session.events.values()])).toMatchObject([
        { text: 'Read this\n\nand tidy it', material: [{ name: 'cart (old).ts' }] },
      ]);
    }
  }
});

describe('a database', () => {
  it('gives the sessions of both versions, joins a fork, and stores nothing else', async () => {
    const library = new MemoryLibrary();
    const outcomes = await library.import([
      source(database, 'opencode.db'),
      source(log, 'opencode.db-wal'),
    ]);
    expect(await promptsOf(library)).toEqual({ 'Round totals': 3, 'Page orders': 2 });
    expect(outcomes.filter(({ message, caveat }) => message ?? caveat)).toEqual([]);
    expect(database.includes('signin-canary')).toBe(true);
    expect(library.dump()).not.toContain('signin-canary');
  });

  it('says that it may be stale without its log', async () => {
    const library = new MemoryLibrary();
    const outcomes = await library.import([source(database, 'opencode.db')]);
    expect(await promptsOf(library)).toMatchObject({ 'Page orders': 1 });
    expect(outcomes.map(({ caveat }) => caveat).join()).toContain('came without opencode.db-wal');
  });

  it('says what a log that comes alone belongs to', async () => {
    const outcomes = await new MemoryLibrary().import([source(log, 'opencode.db-wal')]);
    expect(outcomes).toMatchObject([{ message: expect.stringContaining('part of opencode.db.') }]);
  });

  it('names its sessions in the report, and takes their ids for no secret', () => {
    const path = 'opencode.db/ses_c41b7e20affeQm8ZrT3kXw9LbV';
    expect(new Redactor().text(path)).toBe(path);
  });

  it('passes over the end of a log that is not as it was written', async () => {
    const library = new MemoryLibrary();
    const torn = Buffer.from(log).fill(7, log.length - 9);
    await library.import([source(database, 'a/opencode.db'), source(torn, 'a/opencode.db-wal')]);
    expect(await promptsOf(library)).toMatchObject({ 'Page orders': 1 });
  });

  it('reads a long session in pieces, and removes from it what only its subagent shows to be secret', async () => {
    const secret = 'violet-Harbour-7731';
    const file = await generated({
      sessions: 2,
      turns: 30,
      parentOf: (session) => (session ? 'ses_0' : undefined),
      output: (session) => (session ? `DB_PASSWORD=${secret}` : `${'word '.repeat(900)}${secret}`),
    });
    const { session, library } = await readSession([file]);
    expect(session.summary.stats).toMatchObject({ prompts: 30, toolCalls: 180 });
    expect(library.dump()).not.toContain(secret);
  });

  it('reads only the start of a session to plan, and lists it again after a failed read', async () => {
    const file = await generated({ sessions: 1, turns: 30, output: () => 'word '.repeat(900) });
    const read = vi.fn(databases.read);
    const seen: Seen = new Map();
    const open = async () => (await openStores([file], { ...databases, read }, seen)).logs;
    const [log] = await open();
    expect((await identify(log)).joins).toHaveLength(2);
    expect(read).toHaveBeenCalledOnce();

    seen.set(log.path, log.file.lastModified);
    expect(await open()).toEqual([]);
    read.mockResolvedValueOnce({ status: 'refused', message: 'changed.' });
    await expect(identify(log)).rejects.toThrow('changed.');
    expect(await open()).toHaveLength(1);
  });

  it.each([17, 3000])('is refused by name when it is cut at byte %i', async (length) => {
    const outcomes = await new MemoryLibrary().import([
      source(database.subarray(0, length), 'opencode.db'),
    ]);
    expect(outcomes).toMatchObject([
      { status: 'refused', message: expect.stringContaining('is a database that') },
    ]);
  });
});
