import { expect, it } from 'vitest';
import { factsOf } from '$lib/core/facts/calls';
import { readSession } from '../../support/read';

const message = (role: string, text: string) => ({
  type: 'message',
  role,
  content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
});

async function sessionOf(...items) {
  const records = [
    { type: 'session_meta', payload: { id: 'one', cwd: '/srv/shop' } },
    ...[message('user', 'Go'), ...items].map((payload) => ({
      type: payload.type.endsWith('_end') ? 'event_msg' : 'response_item',
      payload,
    })),
  ];
  const lines = records.map((one) => JSON.stringify({ timestamp: '2026-01-01T10:00:00Z', ...one }));
  return (await readSession(lines.join('\n'))).session;
}

async function outcomesOf(call: object, output: unknown) {
  const { events } = await sessionOf(
    { type: 'function_call', call_id: 'a', ...call },
    { type: 'function_call_output', call_id: 'a', output },
  );
  const runs = [...events.values()].filter(({ entry }) => entry.meaning === 'run');
  return runs.map((run) => `${run.entry.gist}: ${factsOf(run).check?.outcome}`);
}

it('does not call an image that was not found read', async () => {
  const { nodes } = await sessionOf(
    { type: 'function_call', call_id: 'a', name: 'view_image', arguments: '{"path":"a.png"}' },
    { type: 'function_call_output', call_id: 'a', output: 'unable to locate image at a.png' },
  );
  expect(nodes.at(-1)!.label).toBe('Could not read a.png');
});

const RUNNING = 'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n';

// An output without its header is what format 1 stored, also for a process that still ran.
it.each([
  ['', 'unknown'],
  ['ok  \tshop/cart\t0.2s', 'unknown'],
  ['3 passed in 1s', 'passed'],
  [`${RUNNING}3 passed in 1s`, 'unknown'],
  [`${RUNNING}--- FAIL: TestSum`, 'failed'],
])('a command without an exit code that printed %j is %s', async (output, outcome) => {
  const call = { name: 'exec_command', arguments: '{"cmd":"make test"}' };
  expect(await outcomesOf(call, output)).toEqual([`make test: ${outcome}`]);
});

const runs = (cmd: string) => ({
  type: 'function_call',
  call_id: 'a',
  name: 'exec_command',
  arguments: JSON.stringify({ cmd }),
});
const STARTED = { type: 'function_call_output', call_id: 'a', output: RUNNING };

it('reads the output of a command that ended before the model was told of its start', async () => {
  const end = {
    type: 'exec_command_end',
    call_id: 'a',
    exit_code: 0,
    aggregated_output: '[main a41f0c2] Cart',
  };
  const { nodes } = await sessionOf(runs('git commit -m Cart'), end, STARTED);
  expect(nodes[0].commit).toBe('a41f0c2');
});

it('counts a failure once, although a poll brought it', async () => {
  const { nodes } = await sessionOf(
    runs('make test'),
    STARTED,
    { type: 'function_call', call_id: 'b', name: 'write_stdin', arguments: '{"session_id":7}' },
    {
      type: 'function_call_output',
      call_id: 'b',
      output: 'Wall time: 1 seconds\nProcess exited with code 1\nOutput:\nFAIL',
    },
  );
  expect([nodes[0].calls, nodes[0].failed]).toEqual([2, 1]);
});

it('does not take the exit code after Ctrl-C for a failed check', async () => {
  const { events } = await sessionOf(
    runs('make test'),
    STARTED,
    {
      type: 'function_call',
      call_id: 'b',
      name: 'write_stdin',
      arguments: JSON.stringify({ session_id: 7, chars: '\x03' }),
    },
    {
      type: 'function_call_output',
      call_id: 'b',
      output: 'Wall time: 1 seconds\nProcess exited with code 1\nOutput:\n^C',
    },
  );
  const run = [...events.values()].find(({ entry }) => entry.meaning === 'run')!;
  expect(factsOf(run)).toMatchObject({ check: { outcome: 'unknown' }, failure: undefined });
});

const [GOOD, BAD] = [0, 1].map((exit_code) => ({ output: '', exit_code }));
const LIST = 'const all = ["make lint", "make test"];';
const RUN = 'tools.exec_command({ cmd })';
const PAIRED = ['make lint: passed', 'make test: failed'];
const UNPAIRED = ['make lint: unknown', 'make test: unknown'];

it.each([
  [`${LIST} for (const cmd of all) text(await ${RUN})`, [GOOD, BAD], PAIRED],
  [
    `${LIST} text(await Promise.allSettled(all.map((cmd) => ${RUN})))`,
    [[{ value: GOOD }, { value: BAD }]],
    PAIRED,
  ],
  [
    `for (const [name, { cmd }] of [["a", { cmd: "make lint" }], ["b", { cmd: "make test" }]]) {
      text(name); text(await ${RUN}); await tools.update_plan({ plan: [] });
    }`,
    ['a', GOOD, 'b', BAD],
    PAIRED,
  ],
  [`${LIST} await Promise.all(all.map(async (cmd) => text(await ${RUN})))`, [BAD, GOOD], UNPAIRED],
  [`${LIST} for (const cmd of all) r = await ${RUN}; text(r)`, [GOOD], UNPAIRED],
  [`${LIST} for (const cmd of all) { text(await ${RUN}); break }`, [GOOD], []],
  [`${LIST} all.pop(); for (const cmd of all) text(await ${RUN})`, [GOOD], []],
])('reads the commands of %s', async (input, printed, expected) => {
  const texts = ['Script completed\nOutput:\n', ...printed.map((one) => JSON.stringify(one))];
  const output = texts.map((text) => ({ type: 'input_text', text }));
  expect(await outcomesOf({ name: 'exec', input }, output)).toEqual(expected);
});

it.each([
  ['Implement the plan.', 'approved', ['taken', 'not-taken']],
  ['A previous agent produced the plan below.\n\n# Export', 'approved', ['taken', 'not-taken']],
  ['PLEASE IMPLEMENT THIS PLAN:\n# Export', 'approved', ['taken', 'not-taken']],
  ['What about CSV?', 'then you said “What about CSV?”', [undefined, undefined]],
])('a proposed plan followed by %j is %s', async (answer, hint, marks) => {
  const { nodes } = await sessionOf(
    message('assistant', '<proposed_plan>\n# Export\n\nWrite Parquet.\n</proposed_plan>'),
    message('user', answer),
  );
  expect(nodes.filter(({ kind }) => kind === 'decision')).toMatchObject([
    { label: 'Plan: Export', hint },
  ]);
  const options = nodes.filter(({ kind }) => kind === 'option');
  expect(options.map(({ taken, aside }) => (taken ? 'taken' : aside))).toEqual(marks);
});

const scriptSaid = (seconds: number, ...pieces: string[]) =>
  [`Script completed\nWall time ${seconds} seconds\nOutput:\n`, ...pieces].map((text) => ({
    type: 'input_text',
    text,
  }));
const TSC = 'const r = await tools.exec_command({ cmd: "npx tsc", yield_time_ms: 5000 });';
const CUT = 'Warning: truncated output (original token count: 99)\nTotal output lines: 1\n\n';
const POLL = 'while (r.session_id) r = await tools.write_stdin({ session_id: r.session_id });';

it.each([
  [`${TSC} text(r.output)`, scriptSaid(2, ''), 'passed'],
  [`${TSC} text(r.output)`, scriptSaid(5, ''), 'unknown'],
  [`${TSC} text(r.output); if (r.session_id) text(r.session_id)`, scriptSaid(5, ''), 'passed'],
  [
    `${TSC} text(r.output); if (r.session_id) text(r.session_id)`,
    scriptSaid(5, '', '4711'),
    'unknown',
  ],
  [
    `${TSC} const { output, ...rest } = r; text(rest); text(output)`,
    scriptSaid(5, '{"chunk_id":"a","exit_code":2}', 'x'),
    'failed',
  ],
  [
    `${TSC} text(r)`,
    scriptSaid(2, `${CUT}{"chunk_id":"a","exit_code":2,"output":"a\\…9 tokens truncated…"b"}`),
    'failed',
  ],
  [`${TSC} text("TYPES\\n" + r.output)`, scriptSaid(2, 'TYPES\n'), 'passed'],
  [`${TSC} text(r.output)`, scriptSaid(2, 'a.ts(1,2): error TS2304: x'), 'failed'],
  [`${TSC} text(r.output.slice(0, 0))`, scriptSaid(2, ''), 'unknown'],
  [`${TSC} text("over")`, scriptSaid(2, 'over'), 'unknown'],
  [`${TSC} text(r.output); text("exit=" + r.exit_code)`, scriptSaid(5, 'x', 'exit=0'), 'passed'],
  [`${TSC} text("exit=" + r.exit_code + "\\n" + r.output)`, scriptSaid(2, 'exit=2\nx'), 'failed'],
  [
    `${TSC} text(r.output); text("exit=" + r.exit_code)`,
    scriptSaid(5, '', 'exit=undefined'),
    'unknown',
  ],
  [`${TSC.replace('const', 'let')} ${POLL} text(r)`, scriptSaid(40, JSON.stringify(BAD)), 'failed'],
])('judges %s, which printed %j, as %s', async (input, output, outcome) => {
  expect(await outcomesOf({ name: 'exec', input }, output)).toEqual([`npx tsc: ${outcome}`]);
});

it.each([
  ['text(r)', scriptSaid(5, JSON.stringify(GOOD)), true],
  ['text(r.output)', scriptSaid(1, ''), true],
  ['text(r.output)', scriptSaid(5, ''), undefined],
  ['text(r.output)', scriptSaid(5, 'error[E0308]: mismatched types'), false],
])('follows a process by its printed id to a poll with %s: %j', async (prints, polled, ok) => {
  const script = (id: string, input: string, output: unknown) => [
    { type: 'custom_tool_call', call_id: id, name: 'exec', input },
    { type: 'custom_tool_call_output', call_id: id, output },
  ];
  const { nodes } = await sessionOf(
    ...script(
      'a',
      `${TSC} text(r.output); text("SESSION_ID=" + r.session_id)`,
      scriptSaid(5, '', 'SESSION_ID=7'),
    ),
    ...script('b', `const r = await tools.write_stdin({ session_id: 7 }); ${prints}`, polled),
  );
  expect(nodes[0].check?.ok).toBe(ok);
});

const OPENED = {
  content: [{ type: 'text', text: 'Action completed.' }],
  structuredContent: { url: 'https://github.com/a/shop/pull/4' },
};
const REPORTED = {
  type: 'mcp_tool_call_end',
  call_id: 'exec-1',
  invocation: { server: 'apps', tool: 'github.create_pull_request', arguments: { title: 'Cart' } },
  result: { Ok: OPENED },
};

it.each([[[]], [[REPORTED]]])(
  'finds the pull request that a script opened: %#',
  async (records) => {
    const input = 'text(await tools.mcp__github_create_pull_request({ title: "Cart" }))';
    const { events } = await sessionOf(
      { type: 'custom_tool_call', call_id: 'a', name: 'exec', input },
      ...records,
      {
        type: 'custom_tool_call_output',
        call_id: 'a',
        output: scriptSaid(1, JSON.stringify(OPENED)),
      },
    );
    const calls = [...events.values()].filter(({ entry }) => entry.kind === 'call');
    expect(calls.flatMap((call) => factsOf(call).git)).toMatchObject([
      { number: 4, subject: 'Cart' },
    ]);
  },
);

it('reads a command with computed parts, but no patch with any', async () => {
  const input = [
    'await tools.apply_patch(`*** Begin Patch\n*** Add File: a.md\n+${body()}\n*** End Patch`)',
    'const r = await tools.exec_command({ cmd: `gh pr create --title ${quote(title)}` })',
    'text(r.output)',
  ].join('\n');
  const { events } = await sessionOf(
    { type: 'custom_tool_call', call_id: 'a', name: 'exec', input },
    {
      type: 'custom_tool_call_output',
      call_id: 'a',
      output: scriptSaid(1, 'https://github.com/a/shop/pull/4'),
    },
  );
  const facts = [...events.values()].filter(({ entry }) => entry.kind === 'call').map(factsOf);
  expect(facts.flatMap(({ git }) => git)).toEqual([
    { action: 'pull-request', number: 4, url: 'https://github.com/a/shop/pull/4' },
  ]);
  expect(facts.flatMap(({ changes }) => changes)).toEqual([]);
});

it('reads a script’s plan whose steps are all done', async () => {
  const input = 'await tools.update_plan({ plan: [{ step: "Add tax", status: "completed" }] })';
  const { events } = await sessionOf(
    { type: 'custom_tool_call', call_id: 'a', name: 'exec', input },
    {
      type: 'custom_tool_call_output',
      call_id: 'a',
      output: 'Script completed\nWall time 0.0 seconds\nOutput:\n',
    },
  );
  const todos = [...events.values()].flatMap(({ entry }) => entry.todos?.items ?? []);
  expect(todos).toMatchObject([{ text: 'Add tax', status: 'done' }]);
});

it.each([
  'results.forEach((one) => text(JSON.stringify(one)))',
  'function show(one) { text(JSON.stringify(one)) } class Unused {} for (const one of results) show(one)',
])('reads the commands of a script that goes on with %s', async (rest) => {
  const input = `const results = await Promise.all([tools.exec_command({ cmd: "npm test" })]); ${rest}`;
  const output = [
    'Script completed\nWall time 1.0 seconds\nOutput:\n',
    '{"exit_code":0,"output":"fine"}',
  ];
  const { events } = await sessionOf(
    { type: 'custom_tool_call', call_id: 'a', name: 'exec', input },
    {
      type: 'custom_tool_call_output',
      call_id: 'a',
      output: output.map((text) => ({ type: 'input_text', text })),
    },
  );
  const runs = [...events.values()].filter(({ entry }) => entry.meaning === 'run');
  expect(runs.map((run) => factsOf(run).check?.outcome)).toEqual(['passed']);
});
