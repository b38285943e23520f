import { expect, it } from 'vitest';
import { open, section } from './support';

const message = (role: string, text: string) => ({
  type: 'message',
  role,
  content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
});
const call = (id: string, name: string, input: object, output: string) => [
  { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) },
  { type: 'function_call_output', call_id: id, output },
];

const logOf = (meta: object, ...items: object[]) =>
  [
    { type: 'session_meta', payload: { id: 'one', cwd: '/srv/shop', ...meta } },
    ...items.map((payload) => ({ type: 'response_item', payload })),
  ]
    .map((one, at) => JSON.stringify({ timestamp: new Date(1.8e12 + at * 1000), ...one }))
    .join('\n');

it('does not know how a command ended that was still running at the cut', async () => {
  const { brief } = await open(
    logOf(
      {},
      message('user', 'Build the cart'),
      ...call(
        'a',
        'exec_command',
        { cmd: 'npm run build' },
        'Wall time: 30 seconds\nProcess running with session ID 7\nOutput:\n',
      ),
      message('assistant', 'It is building.'),
      message('user', 'Use the new schema'),
      ...call(
        'b',
        'write_stdin',
        { session_id: 7 },
        'Wall time: 1 seconds\nProcess exited with code 0\nOutput:\nbuilt',
      ),
      message('assistant', 'Done.'),
    ),
  );
  const before = await brief('2', { mode: 'fork' });
  expect(before).not.toContain('passed');
  expect(section(before, 'Started, and perhaps')).toContain('`npm run build`');
  expect(await brief('2')).toContain('`npm run build`: passed');
});

it('tells a subagent’s own work from the copy of its parent’s history', async () => {
  const source = { subagent: { thread_spawn: { parent_thread_id: 'zero' } } };
  const { brief } = await open(
    logOf(
      { forked_from_id: 'zero', source },
      message('user', 'Keep going until the cart is done'),
      ...call('a', 'spawn_agent', { message: 'Review it' }, 'You are the newly spawned agent.'),
      message('user', 'Review the last commit'),
      message('assistant', 'No findings.'),
    ),
  );
  expect(await brief()).toMatch(/subagent’s work[^]*by the agent\):\n> Review the last commit/);
  expect(await brief()).toContain('User:\n> Keep going');
});
