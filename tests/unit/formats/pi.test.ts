import { expect, it } from 'vitest';
import { readSessions, source } from '../../support/read';
import { fixture, jsonl, read, uuid, type Fields } from './support';

const START = '2026-06-01T09:00:00.000Z';
const header = (id: number, fields: Fields = {}) => ({
  type: 'session',
  version: 3,
  id: uuid(id),
  timestamp: START,
  cwd: '/p',
  ...fields,
});
const fileOf = (id: number) => `C:\\pi\\2026-06-01T09-00-00-000Z_${uuid(id)}.jsonl`;
const user = (content: string) => ({ role: 'user', content });
const reply = (text: string) => ({
  role: 'assistant',
  content: [{ type: 'text', text }],
  usage: { output: 10 },
  stopReason: 'stop',
});
const calls = (...blocks: Fields[]) => ({
  role: 'assistant',
  content: blocks.map((block) => ({ type: 'toolCall', ...block })),
  stopReason: 'toolUse',
});
const entries = (messages: Fields[]) =>
  messages.map((message, index) => ({
    type: 'message',
    id: `e${index}`,
    parentId: index ? `e${index - 1}` : null,
    message,
  }));
const readMessages = (...messages: Fields[]) => read(jsonl([header(1), ...entries(messages)]));

it('rebuilds the tree with its name, labels, summaries and cost', async () => {
  const { live, turns, summary, nodes, all } = await read(fixture('pi/tree.jsonl'));
  expect(live.slice(-4)).toEqual([
    'branch-summary: A disk cache was slow.',
    'typed: Cache them in memory instead',
    'reply: They are in memory.',
    'compaction: Times are local and cached.',
  ]);
  expect(turns).toContain('abandoned: Cache the tables on disk');
  expect(summary).toMatchObject({ title: 'Tide tables' });
  expect(summary.bill.spends.reduce((sum, { loggedUsd = 0 }) => sum + loggedUsd, 0)).toBe(0.04);
  expect(nodes.find(({ bookmark }) => bookmark)).toMatchObject({
    label: 'Times are local now.',
    bookmark: 'zones-done',
  });
  expect(all('compaction')[0]!.keptFrom).toBe(all('prompt')[2]!.id);
});

it.each(['pi/tree.jsonl', 'pi/version-1.jsonl'])('reads the edit in %s', async (name) => {
  const { all } = await read(fixture(name));
  expect(all('call')[1]!.changes).toEqual([
    { path: 'tide.js', action: 'update', before: 'utc', after: 'zone' },
  ]);
});

it('counts what a version 1 compaction kept from the header, to the first block', async () => {
  const { all } = await read(fixture('pi/version-1.jsonl'));
  expect(all('compaction')[0]!.keptFrom).toBe(all('thinking')[0]!.id);
});

it('counts the copied part of a fork once, and joins no others by their short ids', async () => {
  const shared = entries([user('Fix the tide table'), reply('Fixed.')]);
  const next = (id: string, text: string) => ({
    type: 'message',
    id,
    parentId: 'e1',
    message: user(text),
  });
  const parent = source(jsonl([header(1), ...shared, next('a', 'Cache it on disk')]));
  const fork = source(
    jsonl([header(2, { parentSession: fileOf(1) }), ...shared, next('b', 'Cache it in memory')]),
  );
  const { turns, stats } = await read([fork, parent]);
  expect(turns).toContain('fork: Cache it in memory');
  expect(stats).toMatchObject({ prompts: 3, outputTokens: 10 });
  expect(await readSessions([parent, source(jsonl([header(3), ...shared]))])).toHaveLength(2);
});

it('joins a branched version 1 file by the times of its entries', async () => {
  const [, ...lines] = fixture('pi/version-1.jsonl').split('\n');
  const branch =
    jsonl([header(2, { version: undefined, branchedFrom: fileOf(7) })]) +
    lines.slice(0, 5).join('\n');
  const { stats } = await read([source(branch), source(fixture('pi/version-1.jsonl'))]);
  expect(stats).toMatchObject({ prompts: 2, toolCalls: 2, outputTokens: 80 });
});

it('labels a skill by the words typed after it', async () => {
  const { turns } = await readMessages(
    user('<skill name="tidy">Long rules</skill>\n\nOnly the tide module'),
    user('<skill name="tidy">Long rules</skill>'),
  );
  expect(turns).toEqual(['Only the tide module', '/skill:tidy']);
});

it('marks a command that the person hid from the model', async () => {
  const { all } = await readMessages({
    role: 'bashExecution',
    command: 'cat diary',
    output: 'Dear',
    excludeFromContext: true,
  });
  expect([...all('prompt'), ...all('note')].map((event) => event.private)).toEqual([true, true]);
});

it.each([
  ['aborted', '', 'finished'],
  ['error', '401 Bad key', 'finished'],
  ['error', '529 Overloaded', 'working'],
])(
  'after %s %j the session is %s, and the calls never ran',
  async (stopReason, errorMessage, state) => {
    const { summary, all } = await readMessages(user('Go'), {
      ...calls({ id: 'c', name: 'write' }),
      stopReason,
      errorMessage,
    });
    expect(summary.state).toBe(state);
    expect(all('result')[0]!.status).toBe('cancelled');
  },
);

it('takes a write to a file that was read for an update', async () => {
  const tool = (name: string, path: string) => ({ id: name + path, name, arguments: { path } });
  const { all } = await readMessages(
    calls(tool('read', 'a'), tool('write', 'a'), tool('write', 'b')),
  );
  expect(all('call').map(({ changes }) => changes?.[0]!.action)).toEqual([
    undefined,
    'update',
    'create',
  ]);
});

it('counts the calls inside a script apart', async () => {
  const nestedCalls = {
    calls: [{ name: 'bash', arguments: { command: 'make' }, status: 'error', error: 'No rule' }],
  };
  const { stats, live } = await readMessages(calls({ id: 'c', name: 'codemode' }), {
    role: 'toolResult',
    toolCallId: 'c',
    nestedCalls,
  });
  expect(live.slice(1, 3)).toEqual(['run: make', 'error: No rule']);
  expect(stats).toMatchObject({ toolCalls: 1, nestedCalls: 1, toolErrors: 0 });
});

it('keeps the chain and the words of an unknown entry', async () => {
  const { live, problems } = await readMessages(
    user('Go'),
    { role: 'oracle', content: 'Beware' },
    { role: 'hookMessage', content: 'Lint ran' },
    reply('Gone.'),
  );
  expect(live).toEqual(['typed: Go', 'unknown: Beware', 'info: Lint ran', 'reply: Gone.']);
  expect(problems).toEqual([]);
});

it('reads a chain 20,000 deep', { timeout: 60_000 }, async () => {
  const messages = Array.from({ length: 20_000 }, (_, index) =>
    index % 2 ? reply('Done.') : user(`Step ${index}`),
  );
  const { live } = await read(jsonl([header(1), ...entries(messages)]));
  expect(live).toHaveLength(20_000);
});
