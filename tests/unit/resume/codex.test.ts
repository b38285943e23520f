import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cutFor } from '$lib/core/resume/brief';
import { historyItems } from '$lib/core/session-files/history';
import { FILE_WORDING } from '$lib/core/session-files/wording';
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
  expect(section(before, 'Last test')).toContain('`npm run build`: no result seen');
  expect(section(before, 'Started in the background')).toContain('`npm run build`');
  expect(await brief('2')).toContain('`npm run build`: passed');
});

const ENDS = ['exited with code 0', 'exited with code 1', 'running with session ID'];

/** Sessions in which commands start, and end some steps or messages later. */
const slowCommands = fc
  .array(
    fc.tuple(
      fc.constantFrom('start', 'start', 'poll', 'poll', 'reply', 'prompt'),
      fc.constantFrom('npm test', 'npm run build', 'git commit -m Cart', 'git checkout -b cart'),
      fc.constantFrom(...ENDS),
    ),
    { minLength: 6, maxLength: 20, size: 'max' },
  )
  .map((steps) => {
    const running: number[] = [];
    const items = steps.flatMap(([step, cmd, end], at): object[] => {
      const printed = (state: string, text: string) =>
        `Wall time: 1 seconds\nProcess ${state}\nOutput:\n${text}`;
      if (step === 'reply') return [message('assistant', `Note ${at}.`)];
      if (step === 'prompt') return [message('user', `Now do part ${at}`)];
      const [session_id] = running;
      if (step === 'start' || !session_id) {
        running.push(at + 1);
        return call(`c${at}`, 'exec_command', { cmd }, printed(`${ENDS[2]} ${at + 1}`, ''));
      }
      const output =
        end === ENDS[2]
          ? printed(`${end} ${session_id}`, '')
          : printed(end, `[cart abc123${running.shift()}] OUTCOME${at}`);
      return call(`c${at}`, 'write_stdin', { session_id }, output);
    });
    return logOf({}, message('user', 'Build the cart'), ...items);
  });

it('hands on nothing that the log shows only after the cut', { timeout: 60_000 }, () =>
  fc.assert(
    fc.asyncProperty(slowCommands, fc.nat(), fc.boolean(), async (log, pick, forks) => {
      const whole = await open(log);
      const nodes = whole.session.nodes.filter(({ number }) => number);
      const { id, kind } = nodes[pick % nodes.length]!;
      const mode = forks && kind === 'turn' ? 'fork' : 'continue';
      const request = { node: id, mode, size: 'standard', language: 'en' } as const;
      const cut = cutFor(whole.session, request);
      const lastSeen = [...cut.history, ...(cut.prompt ? [cut.prompt] : [])].findLast(
        ({ entry }) => !entry.revision,
      )!;
      const lines = log.split('\n');
      const at = (lastSeen.entry.time! - 1.8e12) / 1000;
      // A call's first output belongs to its step.
      const known = lines.slice(0, at + (lastSeen.entry.kind === 'call' ? 2 : 1)).join('\n');
      expect(await whole.brief(id, request)).toBe(await (await open(known)).brief(id, request));
      const { items } = await historyItems(cut, whole.load, request, FILE_WORDING.en);
      for (const outcome of JSON.stringify(items).match(/OUTCOME\d+/g) ?? [])
        expect(known).toContain(outcome);
    }),
    { seed: 1, numRuns: 80 },
  ),
);

it('does not blame the user for a command that the agent stopped', async () => {
  const { brief } = await open(
    logOf(
      {},
      message('user', 'Try the cart'),
      ...call(
        'a',
        'exec_command',
        { cmd: 'npm start' },
        'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n',
      ),
      ...call(
        'b',
        'write_stdin',
        { session_id: 7, chars: '\x03' },
        'Wall time: 1 seconds\nProcess exited with code 130\nOutput:\n',
      ),
    ),
  );
  expect(await brief()).not.toContain('was interrupted');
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

it('does not pass over a test run that was stopped', async () => {
  const printed = (state: string) => `Wall time: 1 seconds\nProcess ${state}\nOutput:\n`;
  const { brief } = await open(
    logOf(
      {},
      message('user', 'Test the cart'),
      ...call('a', 'exec_command', { cmd: 'cargo test cart' }, printed('exited with code 0')),
      ...call('b', 'exec_command', { cmd: 'npm test' }, printed('running with session ID 7')),
      ...call(
        'c',
        'write_stdin',
        { session_id: 7, chars: '\x03' },
        printed('exited with code 130'),
      ),
      message('assistant', 'The suite hangs.'),
    ),
  );
  expect(section(await brief(), 'Last test')).toMatch(
    /cart`: passed[^]*`npm test`: stopped before/,
  );
});

it.each([
  ['Implement that plan', 'Approved plan'],
  ['fine, get going', 'The last plan put up'],
])('does not say that a plan waits for approval after “%s”', async (answer, title) => {
  const plan = message('assistant', '<proposed_plan>\n# Cart\nUse a table.\n</proposed_plan>');
  const { brief } = await open(
    logOf({}, message('user', 'Plan a cart'), plan, message('user', answer)),
  );
  expect(section(await brief(), title)).toContain('Use a table.');
  expect(await brief()).not.toContain('not approved yet');
});

const EXITED = 'Wall time: 1 seconds\nProcess exited with code 0\nOutput:\n';

it('names the folder of a call that ran elsewhere', async () => {
  const status = (id: string, workdir: string) =>
    call(id, 'exec_command', { cmd: 'git status', workdir }, EXITED);
  const { brief } = await open(
    logOf({}, message('user', 'Tidy up'), ...status('a', '/srv/shop'), ...status('b', '/srv/docs')),
  );
  expect(section(await brief(), 'Its last calls')).toContain(
    '- `git status`\n- `git status` (in `/srv/docs`)',
  );
});

it('does not give the user the words of another thread', async () => {
  const task = '<codex_delegation>\n<input>Add the chat.</input>\n</codex_delegation>';
  const { brief } = await open(logOf({}, message('user', task), message('assistant', 'Added.')));
  expect(await brief()).toContain('Another agent’s thread:\n> Add the chat.');
});

it('takes a turn’s mode from its start, where its context comes only after its prompt', async () => {
  const turn = (mode: string, text: string) => [
    { type: 'event_msg', payload: { type: 'task_started', collaboration_mode_kind: mode } },
    { type: 'event_msg', payload: { type: 'user_message', message: text } },
    { type: 'turn_context', payload: { collaboration_mode: { mode } } },
    { type: 'response_item', payload: message('assistant', 'Fine.') },
    { type: 'event_msg', payload: { type: 'task_complete' } },
  ];
  const records = [...turn('plan', 'Plan the cart'), ...turn('default', 'Push it')];
  const { brief } = await open(
    [logOf({}), ...records.map((one) => JSON.stringify(one))].join('\n'),
  );
  expect(await brief('1')).toContain('plan mode was on');
  expect(await brief('2')).not.toContain('plan mode was on');
});

it('gives a home folder no branch of a repository in it', async () => {
  const cmd = 'git -C /home/dev/src/planner checkout melodic';
  const switched = call('a', 'exec_command', { cmd }, `${EXITED}Switched to branch 'melodic'`);
  const { brief } = await open(logOf({ cwd: '/home/dev' }, message('user', 'Set up'), ...switched));
  expect((await brief()).split('## ')[0]).not.toContain('melodic');
});

it('lists no command as running that a later kill may have ended', async () => {
  const RUNNING = 'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n';
  const started = [
    message('user', 'Start it'),
    ...call('a', 'exec_command', { cmd: 'node proxy.js' }, RUNNING),
  ];
  const startedIn = async (...items: object[]) =>
    section(await (await open(logOf({}, ...items))).brief(), 'Started');
  expect(await startedIn(...started)).toContain('proxy.js');
  expect(
    await startedIn(...started, ...call('b', 'exec_command', { cmd: 'kill 41' }, EXITED)),
  ).toBe('');
});
