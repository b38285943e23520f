import { readFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { format } from 'prettier';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { originMarker } from '../../../src/lib/core/model/origin';
import { makeBrief } from '../../../src/lib/core/resume/brief';
import { DEFINITIONS, ShareSchema } from '../../../src/lib/core/model/share-file';
import { ClaudeLog } from '../../support/claude-log';
import { turnLines } from '../../support/outline';
import { outgoingOf } from '../../support/outgoing';
import { MemoryLibrary, readSession, source } from '../../support/read';
import { numberedIn, richLog, shareOf } from './support';

/** Never write these files again: every later version must open them as they are. */
const frozen = (name: string) => readFileSync(`tests/fixtures/format-1/${name}`, 'utf8');
const FROZEN = frozen('share.json');

function changed(change: (file: ReturnType<typeof JSON.parse>) => unknown) {
  const file = JSON.parse(FROZEN);
  change(file);
  return source(JSON.stringify(file));
}

it('has a published schema that is current (vitest -u writes it)', async () => {
  const schema = toJsonSchema(ShareSchema, { definitions: DEFINITIONS });
  const json = await format(JSON.stringify(schema), { parser: 'json', printWidth: 100 });
  await expect(json).toMatchFileSnapshot('../../../static/share-file.schema.json');
});

it('writes no field that the schema lacks', async () => {
  const sent = await readSession(richLog());
  for (const level of ['outline', 'conversation', 'tools'] as const) {
    const file = JSON.parse((await shareOf(sent, { level, thinking: true })).json);
    expect(v.parse(ShareSchema, file)).toMatchObject(file);
  }
});

it.each(['share.json', 'share-conversation.json'])('opens %s of format 1', async (name) => {
  const { session, load, library } = await readSession(frozen(name));
  expect(turnLines(session)).toEqual([
    '1 Add retries to the webhook handler',
    '2 Postgres table, since we run it already',
    '3 Try an in-memory cache (abandoned under 2)',
    '4 Find every caller',
  ]);
  expect(session.summary).toMatchObject({
    agent: 'Claude Code (shared)',
    stats: { prompts: 4, toolCalls: 5, toolErrors: 1, branchPoints: 1, subagents: 1 },
  });
  const [node] = numberedIn(session, '4');
  const request = { node: node!, mode: 'continue', size: 'standard', language: 'en' } as const;
  const { markdown } = await makeBrief(
    await outgoingOf({ session, load, library }, 'agent'),
    request,
  );
  expect(markdown).toContain('Postgres table');
  expect(markdown).toContain('src/hook.ts');
});

it.each<[string, Parameters<typeof changed>[0]]>([
  ['was shared from a newer Coppice (format 3', (file) => (file.version = 3)],
  ['nodes[1].label must be string', (file) => (file.nodes[1].label = 7)],
  ['events is missing', (file) => delete file.events],
  ['nodes is empty', (file) => (file.nodes = [])],
  ['events[0].id has a value that is not allowed', (file) => (file.events[0].id = 'session')],
  ['events[1] repeats an id', (file) => (file.events[1].id = file.events[0].id)],
  ['nodes[1].parent names no node before it', (file) => (file.nodes[1].parent = file.nodes[2].id)],
  ['events[0].node names none of its nodes', (file) => (file.events[0].node = '999')],
])('refuses a file and says: %s', async (message, change) => {
  const library = new MemoryLibrary();
  const [outcome] = await library.import([changed(change)]);
  expect(outcome).toMatchObject({ status: 'refused', message: expect.stringContaining(message) });
  expect(library.threads.size).toBe(0);
});

it('redacts what it is given, and takes no field that it does not know', async () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const file = changed(({ session, nodes, events }) => {
    nodes[0].label = nodes[1].hint = events[0].text = session.branch = `use ${token}`;
    session.nativeId = events[0].extra = 'unknown-field';
  });
  const { library } = await readSession([file]);
  expect(library.dump()).toContain('[REDACTED:');
  expect(library.dump()).not.toMatch(new RegExp(`${token}|unknown-field`));
});

it('joins nothing of the recipient’s, and is added once', async () => {
  const own = await readSession(richLog());
  const { id } = own.session.summary;
  const marker = originMarker({ thread: id, event: numberedIn(own.session, '1')[0]! });
  const marked = changed(({ events }) => (events[0].text = `Go on ${marker}`));
  const mine = source((await shareOf(own)).json);
  for (const file of [mine, marked, mine]) await own.library.import([file]);
  const sessions = (await own.library.sessions()).map(({ session }) => session);
  expect(sessions).toHaveLength(3);
  expect(sessions.find(({ summary }) => summary.id === id)!.nodes).toEqual(own.session.nodes);
});

it('hangs what the recipient resumed from it where it left', async () => {
  const { session, load, library } = await readSession(FROZEN);
  const [node] = numberedIn(session, '2');
  const request = { node: node!, mode: 'continue', size: 'short', language: 'en' } as const;
  const { markdown } = await makeBrief(
    await outgoingOf({ session, load, library }, 'agent'),
    request,
  );
  await library.import([source(String(new ClaudeLog('mine').turn(markdown).turn('Go further')))]);
  const [joined, ...others] = await library.sessions();
  expect(others).toEqual([]);
  expect(turnLines(joined!.session)).toEqual(
    expect.arrayContaining([...turnLines(session), '6 Go further (explored under 5)']),
  );
});
