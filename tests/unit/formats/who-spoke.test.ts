import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asPrompt, splitMessage, wrappers } from '../../../src/lib/core/formats/message-parts';
import { messageOf, wholeFileOf } from '../../../src/lib/core/model/event-text';
import { source } from '../../support/read';
import { jsonl, read, uuid, type Fields } from './support';

describe('the parts of a message', () => {
  const known = wrappers({ 'system-reminder': 'injected', pasted_content: 'pasted' });
  const split = (text: string) => asPrompt(splitMessage(text, known));

  it('are words, material and context', () => {
    const parts = split(
      '<system-reminder>Be brief</system-reminder>\nWhy?\n<pasted_content id="a1">\nTrace\n</pasted_content id="a1">\n<tab_context>Tides</tab_context>',
    );
    expect(parts).toMatchObject({
      text: 'Why?',
      material: [
        { source: 'pasted', text: 'Trace' },
        { source: 'attached', text: 'Tides' },
      ],
      context: [{ text: 'Be brief' }],
    });
  });

  it.each(['<rules>No tabs</rules>\nGo', 'See\n```\n<system-reminder>x</system-reminder>\n```'])(
    'leave %j as typed',
    (text) => expect(split(text).text).toBe(text),
  );

  it('lose no word inside an unknown tag', () => {
    const tag = fc.constantFrom('task', 'voice_note', 'ide_state', 'pasted-text', 'a-notice');
    const blocks = fc.array(fc.option(tag), { minLength: 1 });
    const keepsAll = (tags: (string | null)[]) => {
      const lines = tags.map((name, at) => (name ? `<${name}>w${at}.</${name}>` : `w${at}.`));
      const kept = messageOf(split(lines.join('\n')));
      return tags.every((_, at) => kept.includes(`w${at}.`));
    };
    fc.assert(fc.property(blocks, keepsAll), { seed: 1 });
  });
});

describe('Claude Code', () => {
  const log = (...records: Fields[]) =>
    jsonl(
      records.map((each, at) => ({
        sessionId: 's',
        uuid: uuid(at + 1),
        parentUuid: at ? uuid(at) : null,
        ...each,
      })),
    );
  const user = (content: unknown, fields = {}) => ({
    type: 'user',
    message: { content },
    ...fields,
  });
  const use = (id: string, name: string, input: Fields, toolUseResult: Fields, content = 'ok') => [
    { type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } },
    user([{ type: 'tool_result', tool_use_id: id, content }], { toolUseResult }),
  ];

  it('keeps whole reads and exact edits, and an original only when it is news', async () => {
    const file = { filePath: 'a', content: '\tx x\n', startLine: 1, numLines: 2, totalLines: 2 };
    const edit = (id: string, originalFile: string) =>
      use(
        id,
        'Edit',
        { file_path: 'a' },
        { filePath: 'a', oldString: 'x', newString: 'y', replaceAll: true, originalFile },
      );
    const { all } = await read(
      log(
        user('Go'),
        ...use('r', 'Read', {}, { type: 'text', file }, '1\t\tx x\n2\t'),
        ...edit('e', '\tx x\n'),
        ...edit('f', 'x'),
      ),
    );
    const [first, second, third] = all('result');
    expect(wholeFileOf(first!)).toBe('\tx x\n');
    expect(second!.changes).toEqual([
      {
        path: 'a',
        action: 'update',
        before: 'x',
        after: 'y',
        replaceAll: true,
        originalKnown: true,
      },
    ]);
    expect(third!.changes![0]!.original).toBe('x');
  });

  it("keeps the client's wish to clarify out of the user's words", async () => {
    const content = `The user doesn't want to proceed. To tell you how to proceed, the user said:
The user wants to clarify these questions.
- "Which store?"
  Answer: Redis
- "Which port?"
  (No answer provided)`;
    const [asking] = use('q', 'AskUserQuestion', {}, {});
    const refusal = user([{ type: 'tool_result', tool_use_id: 'q', is_error: true, content }]);
    const { all } = await read(log(user('Go'), asking!, refusal));
    expect(all('result')).toMatchObject([{ status: 'denied', feedback: 'Redis' }]);
  });

  it('ends a background command by its task id, and counts calls that share an id', async () => {
    const notice =
      '<task-notification><task-id>t</task-id><tool-use-id>?</tool-use-id><summary>failed with exit code 2</summary></task-notification>';
    const { all, stats, problems } = await read(
      log(
        user('Go'),
        ...use('0', 'Bash', { command: 'ls' }, {}),
        ...use('0', 'Bash', { command: 'make' }, { backgroundTaskId: 't' }),
        user(notice),
        { type: 'new-latch' },
        { type: 'pr-link', prUrl: 'https://example.com/pull/7' },
      ),
    );
    expect(all('result')[1]).toMatchObject({ status: 'failed', exitCode: 2 });
    expect(all('note').map(({ note }) => note)).toEqual(['report', 'pull-request']);
    expect([stats.toolCalls, problems]).toEqual([2, []]);
  });

  it('reads a log whose ids were scrubbed', async () => {
    const said = ['a', 'b', 'a'].map((text) => user(text, { uuid: 'X', parentUuid: 'X' }));
    expect((await read(log(...said))).live).toEqual(['typed: a', 'typed: b', 'typed: a']);
  });
});

describe('Codex', () => {
  const log = (...payloads: Fields[]) =>
    jsonl([
      { type: 'session_meta', payload: { id: uuid(1) } },
      { type: 'event_msg', payload: { type: 'user_message', message: 'Go' } },
      ...payloads.map((payload) => ({
        type: 'call_id' in payload ? 'response_item' : 'event_msg',
        payload,
      })),
    ]);
  const call = (call_id: string, name: string, input: Fields | string, output: string) => [
    {
      type: 'function_call',
      call_id,
      name,
      ...(typeof input === 'string' ? { input } : { arguments: input }),
    },
    { type: 'function_call_output', call_id, output },
  ];
  const started = call(
    'a',
    'exec_command',
    { cmd: 'make' },
    'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\none',
  );

  it('gives a process its real outcome, or none', async () => {
    expect((await read(log(...started))).all('result')[0]!.running).toBe(true);
    const poll = call(
      'b',
      'write_stdin',
      { session_id: 7 },
      'Wall time: 1 seconds\nProcess exited with code 2\nOutput:\n two',
    );
    const [result] = (await read(log(...started, ...poll))).all('result');
    expect(result).toMatchObject({ status: 'failed', exitCode: 2, text: 'Exit code 2\none two' });
    expect(result!.running).toBeUndefined();
  });

  it('reads the commands of a script, but none that may not have run', async () => {
    const done = 'Script completed\nWall time 1 seconds\nOutput:\n{"output":"no","exit_code":1}';
    const { all } = await read(
      log(
        ...call('a', 'exec', 'const cmd = `make`; text(await tools.exec_command({ cmd }))', done),
        ...call('b', 'exec', 'if (x) await tools.exec_command({ cmd: "rm a" })', done),
      ),
    );
    expect(all('call').flatMap(({ within, subject }) => (within ? subject : []))).toEqual(['make']);
    expect(all('result')[0]!.exitCode).toBe(1);
  });

  it('takes a goal once, and a refused patch as failed', async () => {
    const goal = { type: 'thread_goal_updated', goal: { objective: 'Port it' } };
    const patch = call('a', 'apply_patch', '*** Add File: a\n+x', 'not allowed here');
    const { live } = await read(log(goal, goal, ...patch));
    expect(live).toEqual([
      'typed: Go',
      'command: /goal Port it',
      'edit: a',
      'failed: not allowed here',
    ]);
  });
});

describe('Codex’s wrappers around the user’s words', () => {
  const log = (...texts: string[]) =>
    jsonl([
      { type: 'session_meta', payload: { id: uuid(1) } },
      ...texts.map((text) => ({
        type: 'response_item',
        payload: { type: 'message', role: 'user', content: [{ type: 'input_text', text }] },
      })),
    ]);

  it('give a goal', async () => {
    const goal = (body: string) =>
      `<codex_internal_context source="user_goal">\n${body}\n</codex_internal_context>`;
    const set = goal('User set the goal: "Ship \\"tides\\""');
    const { live } = await read(log(set, set, goal('User cleared the goal.')));
    expect(live).toEqual(['command: /goal Ship "tides"']);
  });

  it('do not make a proposed plan into work done', async () => {
    const text =
      '<proposed_plan>\n# Export\n\nWrite the invoices as Parquet files.\n</proposed_plan>';
    const payload = { type: 'message', role: 'assistant', content: [{ text }] };
    const { events } = await read(log('Plan it') + jsonl([{ type: 'response_item', payload }]));
    const plan = [...events.values()].find(({ entry }) => entry.isPlan)!;
    expect(plan.entry.outcome).toBeUndefined();
  });

  it.each(['realtime_delegation', 'codex_delegation'])('give the request in %s', async (tag) => {
    const { all } = await read(
      log(
        `<${tag}>\n  <input>Keep n &lt; 3</input>\n  <transcript_delta>user: fewer</transcript_delta>\n</${tag}>`,
      ),
    );
    expect(all('prompt')).toMatchObject([
      { text: 'Keep n < 3', material: [{ text: 'user: fewer' }] },
    ]);
  });
});

describe('Gemini CLI', () => {
  const header = {
    sessionId: 's',
    projectHash: createHash('sha256').update('/srv/tides').digest('hex'),
  };
  const user = (id: string, text: string, timestamp?: number) => ({
    id,
    type: 'user',
    content: [{ text }],
    timestamp,
  });
  const reply = (id: string, fields = {}) => ({
    id,
    type: 'gemini',
    content: 'Done',
    tokens: { output: 1 },
    ...fields,
  });

  it('does not repeat the prompt where the client tells the model to go on', async () => {
    const nudge = { ...user('c', 'Please continue.'), displayContent: [{ text: 'Go' }] };
    const binary = reply('d', { content: 'Binary content received. Proceeding with analysis.' });
    const { live } = await read(jsonl([header, user('a', 'Go'), reply('b'), nudge, binary]));
    expect(live).toEqual(['typed: Go', 'reply: Done', 'info: Please continue.']);
  });

  it('skips history that is set again, and keeps a prompt that is typed twice', async () => {
    const copy = [
      user('c', 'Go'),
      reply('d', { tokens: null, content: [{ text: 'Done' }] }),
      { $patch: {} },
    ];
    const { stats } = await read(
      jsonl([header, user('a', 'Go'), reply('b'), ...copy, user('e', 'Go'), reply('f')]),
    );
    expect(stats.prompts).toBe(2);
  });

  it('finds the folder by its hash, and a subagent by its time', async () => {
    const toolCalls = [
      { name: 'cli_help', args: { path: '/srv/tides/a' }, status: 'success', timestamp: 9 },
    ];
    const { summary, stats } = await read([
      source(jsonl([header, user('a', 'Go', 1), reply('b', { toolCalls, timestamp: 2 })]), 'a'),
      source(jsonl([header, user('c', 'Help', 3), reply('d', { timestamp: 4 })]), 'b'),
    ]);
    expect(summary.folder).toBe('/srv/tides');
    expect(stats).toMatchObject({ prompts: 1, subagents: 1, branchPoints: 0 });
  });
});

it('reads a printed run of Pi, with its skill and each shape of edit', async () => {
  const edit = { oldText: 'a', newText: 'b' };
  const content = [[edit], edit, JSON.stringify([edit])].map((edits) => ({
    type: 'toolCall',
    name: 'edit',
    arguments: { path: 'a', edits },
  }));
  const { all } = await read(
    jsonl([
      { type: 'session', version: 3, id: 's', timestamp: '2026-06-01', cwd: '/srv' },
      {
        type: 'message_end',
        message: { role: 'user', content: '<skill name="tidy">\nSteps\n</skill>\n\nGo' },
      },
      { type: 'message_end', message: { role: 'assistant', content } },
    ]),
  );
  expect(all('prompt')[0]).toMatchObject({
    text: 'Go',
    context: [{ name: 'tidy', text: 'Steps' }],
  });
  expect(all('call').map(({ changes }) => changes?.length)).toEqual([1, 1, 1]);
});
