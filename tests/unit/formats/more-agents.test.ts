import { describe, expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { todosIn } from '$lib/core/facts/todos';
import { wholeFileOf } from '$lib/core/model/event-text';
import { ROOT_ID } from '$lib/core/model/tree';
import { makeBrief } from '$lib/core/resume/brief';
import { callLine } from '$lib/core/transcript/calls';
import { outgoingOf } from '../../support/outgoing';
import { MemoryLibrary, readSession, readSessions, source, sourceAt } from '../../support/read';
import { requestAt } from '../../support/session-file';
import { opened } from '../files/support';
import { fixture, jsonl, read, uuid } from './support';

type Read = Awaited<ReturnType<typeof read>>;

const calls = ({ events }: Read) =>
  [...events.values()].filter(({ entry }) => entry.kind === 'call');
const checks = (log: Read) => calls(log).flatMap((call) => factsOf(call).check?.outcome ?? []);
const todos = ({ events }: Read) =>
  todosIn([...events.values()]).map(({ text, status }) => `${status}: ${text}`);
const wholeFiles = (log: Read) => log.all('result').flatMap((result) => wholeFileOf(result) ?? []);
const lines = (text: string, count: number) => `${text.split('\n').slice(0, count).join('\n')}\n`;

describe('Copilot CLI', () => {
  const text = fixture('copilot-cli/events.jsonl');

  it('tells who spoke, and how each call went', async () => {
    const log = await read(text);
    expect(log.turns).toEqual([
      'Round the cart total',
      expect.stringContaining('ls'),
      'Find other totals',
    ]);
    expect(log.all('prompt')[0]!.material).toMatchObject([{ text: 'return sum;' }]);
    expect(wholeFiles(log)).toEqual(['return sum;\n']);
    expect(checks(log)).toEqual(['failed']);
    expect(log.all('result').flatMap(({ feedback, answers }) => feedback ?? answers ?? [])).toEqual(
      ['Never push.', 'No'],
    );
    expect(log.summary).toMatchObject({
      folder: '/home/dev/shop',
      state: 'finished',
      stats: { subagents: 1 },
    });
  });

  it('counts the totals of each exit once', async () => {
    const usages = (await read(text)).all('link').flatMap(({ usage }) => usage ?? []);
    const sum = (name: 'freshInput' | 'cacheRead') =>
      usages.reduce((all, one) => all + (one[name] ?? 0), 0);
    expect([sum('freshInput'), sum('cacheRead')]).toEqual([800, 1200]);
  });

  const ran = (...steps: [tool: string, input: object, result?: object][]) =>
    jsonl([
      JSON.parse(lines(text, 1)),
      { type: 'user.message', data: { content: 'Round the totals' } },
      ...steps.flatMap(([toolName, input, result = { content: 'Done.' }], at) => [
        {
          type: 'tool.execution_start',
          data: { toolCallId: `c${at}`, toolName, arguments: input },
        },
        { type: 'tool.execution_complete', data: { toolCallId: `c${at}`, success: true, result } },
      ]),
    ]);

  it('rebuilds a file from a read without line numbers and an edit at its end', async () => {
    const path = '/home/dev/shop/cart.js';
    const diff = (rows: string) => `\n--- a/cart.js\n+++ b/cart.js\n@@ -1,3 +1,3 @@\n${rows}`;
    const { changed, whole } = await opened(
      ran(
        ['view', { path }, { content: 'one\ntwo\n', detailedContent: diff(' one\n two\n \n') }],
        ['view', { path }, { content: 'one\n[cut]\n', detailedContent: diff(' one\n two\n \n') }],
        [
          'edit',
          { path, old_str: 'two', new_str: 'TWO' },
          { content: 'Updated.', detailedContent: diff(' one\n-two\n+TWO\n \n') },
        ],
      ),
    );
    expect(await changed('end')).toMatchObject([{ certainty: 'exact', added: 1, removed: 1 }]);
    expect(JSON.stringify(await whole('end', 'cart.js'))).toMatch(/one.*TWO/);
  });

  it.each([
    ['SELECT * FROM todos', ['pending: Round; up', "pending: It's due"]],
    ["UPDATE todos SET status = 'done' WHERE id = 'a';", ['done: Round; up', "pending: It's due"]],
    ["update todos set status='done'", ['done: Round; up', "done: It's due"]],
    [
      "UPDATE todos SET status = 'in_progress' WHERE id IN ('a', 'x'); -- don't stop\nDELETE FROM todos WHERE status != 'in_progress'",
      ['active: Round; up', "removed: It's due"],
    ],
    [
      "UPDATE todos SET status = 'done' WHERE id LIKE 'a%'",
      ['removed: Round; up', "removed: It's due"],
    ],
  ])('follows its table of todos through %s', async (query, expected) => {
    const insert = `INSERT INTO todos (id, title, description) VALUES
      ('a', 'Round; up', 'See (1), (2)'), ('b', 'It''s due', NULL)`;
    expect(todos(await read(ran(['sql', { query: insert }], ['sql', { query }])))).toEqual(
      expected,
    );
  });

  it('takes its title from workspace.yaml', async () => {
    const { summary } = await read([
      source(text, 'session-state/shop-1/events.jsonl'),
      source("id: shop-1\nname: 'Cart: it''s rounded'\n", 'session-state/shop-1/workspace.yaml'),
    ]);
    expect(summary.title).toBe("Cart: it's rounded");
  });
});

describe('Copilot Chat', () => {
  const text = fixture('copilot-vscode/changes.jsonl');

  it('keeps removed requests as a branch, and reads calls from the model’s side', async () => {
    const log = await read(text);
    expect(log.turns).toEqual(['Round the cart total', 'abandoned: Push it', 'Find other totals']);
    expect(log.all('call')[0]!.changes).toMatchObject([{ before: 'sum', after: 'round(sum)' }]);
    expect(log.live).toContain('ok: Edited:\n/home/dev/shop/cart.js');
    expect(checks(log)).toEqual(['failed']);
    expect(log.summary).toMatchObject({
      title: 'Rounding the total',
      folder: '/home/dev/shop',
      stats: { subagents: 1 },
    });
  });

  it('shows a response while it is written', async () => {
    const { live, summary } = await read(lines(text, 4));
    expect(live.slice(1, 3)).toEqual(['reply: Rounding it.', 'edit: /home/dev/shop/cart.js']);
    expect(summary.state).toBe('working');
  });

  it('reads an export, in which a button press is no prompt', async () => {
    const { live, turns } = await read(fixture('copilot-vscode/export.json'));
    expect(turns).toHaveLength(2);
    expect(live).toEqual(
      expect.arrayContaining(['error: Rate limited', 'reply: I rounded `cart.js`.']),
    );
  });

  it('reads Copilot CLI’s work and its questions from the display alone', async () => {
    const shows = (toolId: string, file = '') => ({
      kind: 'toolInvocationSerialized',
      toolId,
      invocationMessage: { uris: file ? { [`file://${file}`]: {} } : {} },
    });
    const response = [
      shows('Create File', '/a'),
      shows('Edit File', '/b'),
      { kind: 'textEditGroup', uri: { path: '/a' } },
      { kind: 'textEditGroup', uri: { path: '/b' } },
      shows('vscode_askQuestions'),
      {
        kind: 'questionCarousel',
        questions: [{ id: 'q', title: 'Tax too?', options: [{ label: 'Yes' }, { label: 'No' }] }],
        data: { q: { selectedValue: 'No' } },
      },
    ];
    const log = await read(
      jsonl([{ requests: [{ message: { text: 'Go' }, response, modelState: { value: 1 } }] }]),
    );
    expect(calls(log).map((call) => factsOf(call).changes)).toMatchObject([
      [{ path: '/a', action: 'create' }],
      [{ path: '/b', action: 'update' }],
      [],
    ]);
    expect(log.nodes.find(({ kind }) => kind === 'decision')).toMatchObject({
      label: 'Tax too?',
      hint: 'chose No',
    });
  });

  it('stores no unsent draft, and follows no path out of the chat', async () => {
    const library = new MemoryLibrary();
    const paths = [
      ['requests', '__proto__', 'odd'],
      ['requests', 0, 'constructor', 'prototype', 'odd'],
      ['requests', 4e9],
    ];
    await library.import([source(text + jsonl(paths.map((k) => ({ kind: 1, k, v: {} }))))]);
    expect(library.dump()).toContain('Round the cart total');
    expect(library.dump()).not.toContain('unsent');
    expect('odd' in []).toBe(false);
  });

  it('takes the folder from workspace.json, and reads the event log only when it comes alone', async () => {
    const events = jsonl([
      { type: 'session.start', id: 'a', data: { sessionId: 'x', vscodeVersion: '1.119.0' } },
      { type: 'user.message', id: 'b', data: { content: 'Open a ticket' } },
    ]);
    const { summary } = await read([
      source(fixture('copilot-vscode/export.json'), 'a1/chatSessions/x.json'),
      source('{"folder":"file:///c%3A/my%20shop"}', 'a1/workspace.json'),
      source(events, 'a1/GitHub.copilot-chat/transcripts/x.jsonl'),
    ]);
    expect(summary.folder).toBe('c:/my shop');
    expect((await read(events)).summary).toMatchObject({
      agent: 'Copilot Chat',
      title: 'Open a ticket',
    });
  });
});

describe('Cursor', () => {
  const text = fixture('cursor/transcript.jsonl');
  const folder = `home-dev-shop/agent-transcripts/${uuid(1)}`;
  const path = `${folder}/${uuid(1)}.jsonl`;
  const says = (words: string) =>
    jsonl([{ role: 'user', message: { content: [{ type: 'text', text: words }] } }]);

  it('claims no outcome, since the log has none', async () => {
    const log = await read(text);
    expect(new Set(calls(log).map((call) => callLine(log, call).status))).toEqual(
      new Set(['outcome unknown']),
    );
    expect(checks(log)).toEqual(['unknown']);
    expect(log.nodes.find(({ kind }) => kind === 'decision')!.hint).toBe('answer not recorded');
    expect(calls(log).flatMap((call) => factsOf(call).git)).toEqual([]);
    expect(log.nodes.some(({ running }) => running)).toBe(false);
    expect(log.summary).toMatchObject({
      state: 'finished',
      workedMs: undefined,
      stats: { unknownOutcomes: 6 },
    });
  });

  it('shows the edits that were attempted, and calls no file exact', async () => {
    const write = { name: 'Write', input: { path: '/home/dev/shop/new.ts', contents: 'fresh\n' } };
    const { changed } = await opened(
      text + jsonl([{ role: 'assistant', message: { content: [{ type: 'tool_use', ...write }] } }]),
    );
    const note = expect.stringContaining('does not say whether');
    expect(await changed('end')).toMatchObject([
      { certainty: 'unknown', note, diff: '@@\n-sum\n+round(sum)' },
      { certainty: 'unknown', note, diff: expect.stringContaining('+fresh') },
    ]);
  });

  it('says in a brief that its edits may not have applied', async () => {
    const out = await outgoingOf(await readSession(text), 'agent');
    expect(JSON.stringify(await makeBrief(out, requestAt(ROOT_ID)))).toContain(
      'may not have applied',
    );
  });

  it('reads the typed words, their time, edits and todos', async () => {
    const log = await read(text);
    expect(log.turns).toEqual(['Round the cart total', 'Find other totals']);
    expect(log.summary.start).toBe(Date.parse('2026-09-04T07:15Z'));
    expect(calls(log).flatMap((call) => factsOf(call).changes)).toMatchObject([
      { added: 1, removed: 1 },
    ]);
    expect(todos(log)).toEqual(['done: Round', 'pending: Document']);
    expect(log.live.join()).not.toContain('REDACTED');
  });

  it('finds its project and its subagents by their paths', async () => {
    const log = await read([
      source(text, path),
      source(says('List every total.'), `${folder}/subagents/${uuid(2)}.jsonl`),
    ]);
    expect(log.summary).toMatchObject({ folder: '/home/dev/shop', nativeIds: [uuid(1)] });
    expect([...log.events.values()].find(({ startedBy }) => startedBy)!.startedBy!.entry.tool).toBe(
      'Task',
    );
  });

  it('refuses its database, and names the transcripts’ folder', async () => {
    const file = sourceAt('tests/fixtures/databases/cursor.vscdb', 'state.vscdb');
    expect(await new MemoryLibrary().import([file])).toMatchObject([
      { status: 'refused', message: expect.stringContaining('~/.cursor/projects') },
    ]);
  });

  it('branches where a prompt was edited', async () => {
    const library = new MemoryLibrary();
    await library.import([source(text, path)]);
    await library.import([source(lines(text, 7) + says('Stop here'), path)]);
    expect((await library.sessions()).map(({ session }) => session.summary.stats)).toMatchObject([
      { prompts: 3, branchPoints: 1 },
    ]);
  });
});

describe('Antigravity', () => {
  const text = fixture('antigravity/transcript.jsonl');
  const pathOf = (id: string, name = 'transcript') =>
    `brain/${id}/.system_generated/logs/${name}.jsonl`;
  const steps = (...list: object[]) =>
    jsonl(
      list.map((step, step_index) => ({
        step_index,
        source: 'MODEL',
        status: 'DONE',
        created_at: '2026-07-01T08:00:00Z',
        ...step,
      })),
    );
  const asks = (words: string) => ({
    type: 'USER_INPUT',
    source: 'USER_EXPLICIT',
    content: `<USER_REQUEST>\n${words}\n</USER_REQUEST>`,
  });
  const calling = (name: string, args: object) => ({
    type: 'PLANNER_RESPONSE',
    tool_calls: [{ name, args }],
  });

  it('pairs results that are out of order, and branches where the numbers start again', async () => {
    const log = await read(text);
    expect(log.turns).toEqual([
      'Round the cart total',
      'abandoned: Delete the test',
      'Find other totals',
    ]);
    expect(wholeFiles(log)).toEqual(['return sum;\n']);
    expect(calls(log).every(({ result }) => result)).toBe(true);
    expect(checks(log)).toEqual(['failed']);
    expect(todos(log)).toEqual(['done: Round', 'pending: Document']);
    expect(log.summary).toMatchObject({
      title: 'Rounding The Total',
      model: 'Gemini 3.1 Pro (Low)',
      folder: '/home/dev/shop',
    });
  });

  it('prefers the full transcript in either order, and takes no cut text for a whole file', async () => {
    const full = steps(
      asks('Write it'),
      calling('write_to_file', { TargetFile: '/a', CodeContent: 'one\ntwo' }),
    );
    const short = steps(asks('Write it'), {
      ...calling('write_to_file', {
        TargetFile: '"/a"',
        CodeContent: '"one\\\n<truncated 5 bytes>',
      }),
      truncated_fields: ['tool_calls'],
    });
    expect((await read(short)).all('call')[0]!.changes).toEqual([{ path: '/a', action: 'create' }]);
    const files = [source(short, pathOf('c')), source(full, pathOf('c', 'transcript_full'))];
    for (const order of [files, files.toReversed()]) {
      const library = new MemoryLibrary();
      for (const file of order) await library.import([file]);
      const [{ session }, ...others] = (await library.sessions()) as [
        Awaited<ReturnType<typeof readSessions>>[0],
      ];
      expect(others).toEqual([]);
      expect(
        [...session.events.values()].flatMap(({ entry }) => entry.changes ?? []),
      ).toMatchObject([{ added: 2 }]);
    }
  });

  it('hangs a subagent from its call in either order, and says when its log is missing', async () => {
    const parent = source(
      steps(asks('Delegate'), calling('invoke_subagent', { Subagents: [{ Prompt: 'Look' }] }), {
        type: 'GENERIC',
        content: '{"conversationId": "child"}',
      }),
      pathOf('c'),
    );
    const child = source(
      steps(asks('Look'), { type: 'PLANNER_RESPONSE', content: 'Found.' }),
      pathOf('child'),
    );
    expect((await read([parent])).summary.missing).toEqual(['1 subagent log']);
    for (const batches of [[[parent], [child]], [[child], [parent]], [[parent, child]]]) {
      const library = new MemoryLibrary();
      for (const batch of batches) await library.import(batch);
      expect((await library.sessions()).map(({ session }) => session.summary)).toMatchObject([
        { title: 'Delegate', missing: [], stats: { prompts: 1, subagents: 1 } },
      ]);
    }
  });
});

it('takes Gemini CLI’s folder from .project_root', async () => {
  const log = jsonl([
    { sessionId: 's', projectHash: 'h' },
    { id: 'a', type: 'user', content: 'Hello' },
  ]);
  const { summary } = await read([
    source(log, 'shop/chats/session-1.jsonl'),
    source('/home/dev/my shop\n', 'shop/.project_root'),
  ]);
  expect(summary.folder).toBe('/home/dev/my shop');
});

it('counts all lines of a Codex patch that names one file twice', async () => {
  const input =
    '*** Begin Patch\n*** Update File: /a\n@@\n x\n+1\n+2\n*** Update File: /a\n@@\n y\n+3\n*** End Patch';
  const changes = { '/a': { type: 'update', unified_diff: '@@ -5 +5,2 @@\n y\n+3\n' } };
  const log = await read(
    jsonl([
      { type: 'session_meta', payload: { id: uuid(1) } },
      {
        type: 'response_item',
        payload: { type: 'custom_tool_call', call_id: 'c', name: 'apply_patch', input },
      },
      {
        type: 'event_msg',
        payload: { type: 'patch_apply_end', call_id: 'c', success: true, changes },
      },
      {
        type: 'response_item',
        payload: { type: 'custom_tool_call_output', call_id: 'c', output: 'Success.' },
      },
    ]),
  );
  expect(factsOf(calls(log)[0]!).changes.reduce((sum, { added }) => sum + added, 0)).toBe(3);
});
