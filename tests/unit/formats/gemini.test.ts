import { expect, it } from 'vitest';
import { readSessions, source } from '../../support/read';
import { fixture, jsonl, read, uuid, type Fields } from './support';

const header = (id: number, fields: Fields = {}) => ({
  sessionId: uuid(id),
  projectHash: 'tides',
  ...fields,
});
const user = (id: string, content: unknown) => ({ id, type: 'user', content });
const model = (id: string, content: string, fields: Fields = {}) => ({
  id,
  type: 'gemini',
  content,
  ...fields,
});
const context = user('context', '<session_context>Same id everywhere</session_context>');
const call = (name: string, args: Fields, output: string, fields: Fields = {}) => ({
  id: name,
  name,
  args,
  status: 'success',
  result: [{ functionResponse: { id: name, response: { output } } }],
  ...fields,
});
const readCalls = (...toolCalls: Fields[]) =>
  read(jsonl([header(1), user('u', 'Go'), model('m', '', { toolCalls })]));

it('keeps rewound and compressed history, and skips the copies', async () => {
  const { live, turns, summary, all } = await read(fixture('gemini/changes.jsonl'));
  expect(live.slice(5)).toEqual([
    'failed: Output: 1 failed\nExit Code: 1',
    'error: No such file.',
    'ok: Replaced.',
    'reply: Times are local now.',
    'typed: Cache them in memory instead',
    'reply: They are in memory.',
    'compaction: Times are local and cached.',
  ]);
  expect(turns).toContain('abandoned: Cache the tables on disk');
  expect(summary).toMatchObject({ title: 'Tide tables', folder: '/home/dev/tides' });
  expect(all('compaction')[0]!.keptFrom).toBe(all('prompt')[2]!.id);
  expect(
    all('reply')
      .slice(0, 2)
      .map(({ endsTurn }) => endsTurn),
  ).toEqual([undefined, true]);
});

it('reads a compression that replaces the whole list, and a prompt typed again after it', async () => {
  const messages = [
    context,
    user('s', 'So far: <state_snapshot>Fixed.</state_snapshot>'),
    model('t', 'Got it. Thanks!'),
    user('k', 'Go'),
    model('l', 'Gone.'),
  ];
  const { live } = await read(
    jsonl([
      header(1),
      user('u', 'Go'),
      model('m', 'Gone.'),
      { $set: { messages } },
      user('v', 'Go'),
      { $set: { messages } },
    ]),
  );
  expect(live).toEqual(['typed: Go', 'reply: Gone.', 'compaction: Fixed.', 'typed: Go']);
});

it('rewinds to the original of a copy', async () => {
  const more = jsonl([{ $rewindTo: 'k1' }, user('u4', 'Do not cache')]);
  const { live } = await read(fixture('gemini/changes.jsonl') + more);
  expect(live.slice(-2)).toEqual(['reply: Times are local now.', 'typed: Do not cache']);
});

it('starts again at a rewind to an unknown id', async () => {
  const { live, stats } = await read(
    jsonl([header(1), user('u', 'One'), { $rewindTo: '?' }, user('v', 'Two')]),
  );
  expect(live).toEqual(['typed: Two']);
  expect(stats.branchPoints).toBe(1);
});

it('is not changed by the stub or the copy that resuming leaves', async () => {
  const document = fixture('gemini/document.json');
  const { messages, ...first } = JSON.parse(document);
  const stub = source(
    jsonl([{ ...first, startTime: '2026-07-01T09:00:00Z' }, { $set: { messages: [context] } }]),
  );
  const alone = await read(document);
  const together = await read([stub, source(jsonl([first, ...messages])), source(document), stub]);
  expect([together.summary, together.nodes]).toEqual([alone.summary, alone.nodes]);
});

it('joins no sessions by the id of their context', async () => {
  const files = [1, 2].map((id) => source(jsonl([header(id), context, user('u', 'Go')])));
  expect(await readSessions(files)).toHaveLength(2);
});

it('takes only typed words for a prompt', async () => {
  const { live, stats } = await read(
    jsonl([
      header(1),
      user('a', [
        { text: 'Read @tide.js' },
        { text: '\n--- Content from referenced files ---' },
        { text: 'utc' },
      ]),
      user('b', 'System: Potential loop detected.'),
      user('c', [{ functionResponse: { response: { output: '<state_snapshot>' } } }]),
      user(
        'd',
        'I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\ntide.js\n```',
      ),
      { id: 'e', type: 'info', content: 'Request cancelled.' },
    ]),
  );
  expect(live).toEqual([
    'typed: Read @tide.js',
    'shell: ls',
    'command-output: tide.js',
    'interrupt: Request cancelled.',
  ]);
  expect(stats.prompts).toBe(1);
});

it('reads todos, answers, a rejected plan and an overwritten file', async () => {
  const { all } = await readCalls(
    call('write_todos', { todos: [{ description: 'Test', status: 'completed' }] }, 'Saved'),
    call(
      'ask_user',
      { questions: [{ question: 'How large?' }, { question: 'Where?' }] },
      '{"answers":{"1":"Memory"}}',
    ),
    call(
      'exit_plan_mode',
      {},
      'Plan rejected. User feedback: Too long\n\nThe plan is stored at: plan.md',
    ),
    call('write_file', { file_path: 'a' }, 'Saved', {
      resultDisplay: { originalContent: 'x', fileDiff: '--- a\n+++ a\n@@ -1 +1 @@\n-x\n+y' },
    }),
  );
  expect(all('call')[0]!.todos!.items).toEqual([{ text: 'Test', status: 'done' }]);
  expect(all('result').slice(1)).toMatchObject([
    { answers: ['', 'Memory'] },
    { status: 'denied', feedback: 'Too long' },
    { changes: [{ path: 'a', action: 'update', patch: '@@ -1 +1 @@\n-x\n+y' }] },
  ]);
});

it('hangs a subagent from its call, by the folder that it is in', async () => {
  const toolCalls = [
    call('invoke_agent', { prompt: 'Count the ports' }, 'Two.', { agentId: uuid(2) }),
  ];
  const parent = source(jsonl([header(1), user('u', 'Go'), model('m', '', { toolCalls })]));
  const child = source(
    jsonl([header(2, { kind: 'subagent' }), user('u', 'Count the ports'), model('m', 'Two.')]),
    `tides/chats/${uuid(1)}/${uuid(2)}.jsonl`,
  );
  const { nodes, stats } = await read([child, parent]);
  expect(nodes.find(({ number }) => number === '1.1.1')!.label).toBe('Two.');
  expect(stats).toMatchObject({ prompts: 1, subagents: 1 });
});
