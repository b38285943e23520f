import { describe, expect, it } from 'vitest';
import { readSession, readSessions, source } from '../../support/read';
import { fixture, jsonl, read, uuid, type Fields } from './support';

const event = (type: string, fields: Fields = {}) => ({
  type: 'event_msg',
  payload: { type, ...fields },
});
const item = (type: string, fields: Fields) => ({
  type: 'response_item',
  payload: { type, ...fields },
});
const says = (role: string, text: string) => item('message', { role, content: [{ text }] });
const completed = (fields: Fields) => event('item_completed', { item: fields });
const header = (id: number, fields: Fields = {}) => ({
  type: 'session_meta',
  payload: { id: uuid(id), timestamp: `2026-06-0${id}T09:00:00Z`, ...fields },
});
const tokens = (total: number) =>
  event('token_count', {
    info: { total_token_usage: { output_tokens: total }, last_token_usage: { output_tokens: 10 } },
  });
const call = (name: string, input: Fields, output: string, call_id = name) => [
  item('function_call', { name, call_id, arguments: JSON.stringify(input) }),
  item('function_call_output', { call_id, output }),
];
const ask = (text: string) => [says('user', text), event('user_message', { message: text })];
const turn = (id: number, text: string, ...work: Fields[]) => [
  event('task_started', { turn_id: uuid(100 + id) }),
  ...ask(text),
  ...work,
  event('agent_message', { message: 'Done.' }),
  says('assistant', 'Done.'),
  tokens(id * 10),
  event('task_complete'),
];
const file = (records: Fields[], path?: string) => source(jsonl(records), path);
const readTurn = (...work: Fields[]) =>
  read([file([header(1), ...turn(1, 'Fix the tide table', ...work)])]);

describe('a rollout', () => {
  it('shows each thing once, and keeps what was rolled back aside', async () => {
    const { live, turns, summary, all } = await read(fixture('codex/wrapped.jsonl'));
    expect(live.slice(1)).toEqual([
      'thinking: Test first.',
      'run: npm test',
      'error: Exit code 1\n1 failed',
      'edit: tide.js',
      'ok: Patched.',
      'reply: Times are local now.',
      'typed: Cache them in memory instead',
      'reply: They are in memory.',
      'compaction: Times are local and cached.',
    ]);
    expect(turns).toContain('abandoned: Cache the tables on disk');
    expect(summary).toMatchObject({
      folder: '/home/dev/tides',
      branch: 'main',
      model: 'gpt-test',
      commit: '4e1c0de',
    });
    expect(all('result')[0]!.durationMs).toBe(1500);
  });

  it('ends on the turn before when a rollback is its last line', async () => {
    const back = event('thread_rolled_back', { num_turns: 1 });
    const { live, stats } = await read([
      file([
        header(1),
        ...turn(1, 'One'),
        ...turn(2, 'Two'),
        back,
        ...turn(3, 'Three'),
        back,
        ...turn(4, 'Four'),
        back,
      ]),
    ]);
    expect(live).toEqual(['typed: One', 'reply: Done.']);
    expect(stats.branchPoints).toBe(1);
  });

  it('shows the commands and edits of a script apart from its calls', async () => {
    const { live, stats, all } = await read(fixture('codex/paginated.jsonl'));
    expect(live.slice(2, 7)).toEqual([
      'edit: /home/dev/tides/tide.js',
      'ok: Patched.',
      'run: npm test',
      'error: Exit code 1\n1 failed',
      'ok: done',
    ]);
    expect(stats).toMatchObject({ toolCalls: 1, nestedCalls: 2 });
    expect(all('call')[1]!.changes![0]!.patch).toBe('@@ -1 +1 @@\n-utc\n+zone\n');
  });

  it('reads chat and commands that are only completed items', async () => {
    const { live } = await read([
      file([
        header(1),
        completed({ type: 'UserMessage', content: [{ text: 'List it' }] }),
        completed({
          type: 'CommandExecution',
          id: 'c1',
          command: ['ls', 'a b'],
          aggregated_output: 'x',
        }),
        completed({ type: 'AgentMessage', content: [{ text: 'One file.' }] }),
      ]),
    ]);
    expect(live).toEqual(['typed: List it', "run: ls 'a b'", 'ok: x', 'reply: One file.']);
  });

  it('takes no injected text for a prompt, known or not', async () => {
    const typed = '# Context from my IDE setup:\n\n## My request for Codex:\nFix it';
    const { live, stats } = await read([
      file([
        header(1),
        says('user', '<new_kind>Be brief</new_kind>'),
        ...turn(1, typed, says('user', 'Warning: slow')),
      ]),
    ]);
    expect(live).toEqual(['typed: Fix it', 'reply: Done.']);
    expect(stats.prompts).toBe(1);
  });

  it('keeps words that are really said twice, and a prompt typed mid-turn', async () => {
    const { live } = await readTurn(
      says('assistant', 'Done.'),
      event('agent_message', { message: 'Done.' }),
      says('assistant', 'Done.'),
      event('agent_message', { message: 'Done.' }),
      ...ask('And the moon'),
    );
    expect(live.slice(1)).toEqual([
      'reply: Done.',
      'reply: Done.',
      'queued: And the moon',
      'reply: Done.',
    ]);
  });

  it('shows a proposed plan once', async () => {
    const { live } = await readTurn(
      completed({ type: 'Plan', text: '1. Test' }),
      says('assistant', '<proposed_plan>\n1. Test\n</proposed_plan>'),
    );
    expect(live.slice(1)).toEqual(['reply: 1. Test', 'reply: Done.']);
  });

  it('leaves out the citations after a reply, and keeps tags that are only mentioned', async () => {
    const text = 'It writes <proposed_plan> and <oai-mem-citation> tags.';
    const { live } = await readTurn(
      event('agent_message', { message: text }),
      says('assistant', `${text}\n<oai-mem-citation>notes</oai-mem-citation>`),
    );
    expect(live.slice(1)).toEqual([`reply: ${text}`, 'reply: Done.']);
  });

  it('stores none of the repeated context that makes some files huge', async () => {
    const bulk = 'repeated '.repeat(100_000);
    const { library } = await readSession([
      file([
        header(1, { base_instructions: { text: bulk } }),
        ...turn(1, 'Go', says('developer', bulk), { type: 'world_state', payload: { bulk } }),
        { type: 'compacted', payload: { replacement_history: [says('user', bulk).payload] } },
      ]),
    ]);
    expect(library.dump().length).toBeLessThan(10_000);
  });

  it('reads shell escapes, interrupts and failed turns', async () => {
    const escape =
      '<user_shell_command>\n<command>\ngit log\n</command>\n<result>\nExit code: 0\nOutput:\nempty\n</result>\n</user_shell_command>';
    const { live } = await read([
      file([
        header(1),
        says('user', escape),
        ...ask('Go'),
        event('turn_aborted'),
        event('task_complete', { error: { message: '{"error":{"message":"No credit"}}' } }),
      ]),
    ]);
    expect(live).toEqual([
      'shell: git log',
      'command-output: empty',
      'typed: Go',
      'interrupt: Interrupted',
      'error: No credit',
    ]);
  });

  it('reports a lost header but no unknown record that it keeps, and reads on', async () => {
    const { problems, stats } = await read([
      file([...turn(1, 'One'), { type: 'novelty', payload: { text: 'Hello' } }]),
    ]);
    expect(problems).toEqual(['missing-parent']);
    expect(stats.prompts).toBe(1);
  });
});

describe('calls', () => {
  it.each([
    ['Process exited with code 1 is what the manual says', 'ok'],
    ['Exit code: 0\nOutput:\nExit code: 1', 'ok'],
    ['Exit code: -1\nWall time: 1 seconds\nOutput:\n', 'error'],
    ['apply_patch verification failed: no such line', 'error'],
    ['Script failed\nWall time 0.0 seconds\nOutput:\n', 'error'],
    ['exec command rejected by user', 'denied'],
    ['Wall time: 2.0 seconds\naborted by user', 'cancelled'],
    ['failed to parse function arguments: cmd', 'failed'],
  ])('reads %j as %s', async (output, status) => {
    const { all } = await readTurn(...call('exec_command', { cmd: 'make' }, output));
    expect(all('result')[0]!.status).toBe(status);
  });

  it('learns of a failure that comes after the output', async () => {
    const { live, stats } = await readTurn(
      ...call(
        'exec_command',
        { cmd: 'make' },
        'Chunk ID: 1\nProcess running with session ID 4\nOutput:\n',
        'c1',
      ),
      event('exec_command_end', { call_id: 'c1', exit_code: 2, aggregated_output: 'No rule' }),
    );
    expect(live[2]).toBe('error: Exit code 2\nNo rule');
    expect(stats.toolErrors).toBe(1);
  });

  it('reads every kind of change in a patch given to the shell', async () => {
    const patch = [
      '*** Begin Patch',
      '*** Add File: a',
      '+new',
      '*** Delete File: b',
      '*** Update File: c',
      '*** Move to: d',
      '@@',
      ' keep',
      '-one',
      '+two',
      '@@ later',
      '-three',
      '*** End of File',
      '*** End Patch',
    ];
    const { all } = await readTurn(
      ...call(
        'shell',
        { command: ['bash', '-lc', `apply_patch <<'EOF'\n${patch.join('\n')}\nEOF`] },
        'Done',
      ),
    );
    expect(all('call')[0]!.changes).toEqual([
      { path: 'a', action: 'create', after: 'new\n' },
      { path: 'b', action: 'delete' },
      { path: 'c', action: 'delete', movedTo: 'd' },
      { path: 'd', action: 'update', before: 'keep\none\n', after: 'keep\ntwo\n' },
      { path: 'd', action: 'update', before: 'three\n', after: '', below: 'later' },
    ]);
  });

  it('reads todos, questions and answers', async () => {
    const questions = [
      { id: 'where', question: 'Where?', options: [{ label: 'Disk' }, { label: 'Memory' }] },
      { id: 'size', question: 'How large?' },
    ];
    const { all } = await readTurn(
      ...call('update_plan', { plan: [{ step: 'Test', status: 'in_progress' }] }, 'Plan updated'),
      ...call('request_user_input', { questions }, '{"answers":{"where":{"answers":["Memory"]}}}'),
    );
    expect(all('call')[0]!.todos).toEqual({
      replace: true,
      items: [{ text: 'Test', status: 'active' }],
    });
    expect(all('call')[1]!.questions![0]).toEqual({
      text: 'Where?',
      options: [{ label: 'Disk' }, { label: 'Memory' }],
    });
    expect(all('result')[1]!.answers).toEqual(['Memory', '']);
  });
});

describe('files that belong together', () => {
  const withoutTurnIds = (records: Fields[]) =>
    records.filter(({ payload }) => (payload as Fields).type !== 'task_started');

  it.each([
    ['with turn ids', (records: Fields[]) => records],
    ['without turn ids', withoutTurnIds],
  ])('counts the copied part of a fork once, %s', async (_, shape) => {
    const shared = [header(1), ...turn(1, 'Fix the tide table')];
    const parent = file(shape([...shared, ...turn(2, 'Cache it on disk')]));
    const fork = file(
      shape([header(2, { forked_from_id: uuid(1) }), ...shared, ...turn(3, 'Cache it in memory')]),
    );
    const { turns, stats } = await read([fork, parent]);
    expect(turns.toSorted()).toEqual([
      'Cache it on disk',
      'Fix the tide table',
      'fork: Cache it in memory',
    ]);
    expect(stats).toMatchObject({ prompts: 3, branchPoints: 1, outputTokens: 30 });
    expect((await read([fork])).summary.nativeIds).toEqual([uuid(2)]);
  });

  const paginated = (name: string, day: number, from: number, meta: Fields, records: Fields[]) =>
    file(
      [header(day, { id: uuid(1), history_mode: 'paginated', ...meta }), ...records].map(
        (record, index) => ({ ordinal: from + index, ...record }),
      ),
      `rollout-${name}.jsonl`,
    );
  const after = (id: number, end: number) => ({
    history_base: { thread_id: uuid(id), end_ordinal_exclusive: end },
  });
  const original = paginated(uuid(1), 1, 0, {}, [
    ...turn(1, 'Fix the tide table'),
    ...turn(2, 'Cache it on disk'),
  ]);
  const revert = paginated(
    `${uuid(1)}_${uuid(7)}`,
    2,
    8,
    after(1, 8),
    turn(3, 'Cache it in memory'),
  );

  it('follows a chain of reverts and forks, with the newest revert live', async () => {
    const fork = paginated(
      uuid(3),
      3,
      16,
      { id: uuid(3), forked_from_id: uuid(1), ...after(7, 16) },
      turn(4, 'Expire it daily'),
    );
    const { turns, live, summary } = await read([fork, revert, original]);
    expect(live.filter((line) => line.startsWith('typed'))).toEqual([
      'typed: Fix the tide table',
      'typed: Cache it in memory',
    ]);
    expect(turns).toEqual(
      expect.arrayContaining(['abandoned: Cache it on disk', 'fork: Expire it daily']),
    );
    expect(summary.missing).toEqual([]);
  });

  it('names the base of a revert that comes alone', async () => {
    expect((await read([revert])).summary.missing).toEqual([expect.stringContaining(uuid(1))]);
  });

  it('keeps a revert of the very first turn apart from the original', async () => {
    const { live, stats } = await read([
      original,
      paginated(`${uuid(1)}_${uuid(8)}`, 2, 0, {}, turn(5, 'Start again')),
    ]);
    expect(live).toEqual(['typed: Start again', 'reply: Done.']);
    expect(stats).toMatchObject({ prompts: 3, branchPoints: 1 });
  });

  it('hangs a subagent from its call, without the history that it inherited', async () => {
    const notice = `<subagent_notification>\n${JSON.stringify({ agent_path: uuid(2), status: { completed: 'Two ports.' } })}\n</subagent_notification>`;
    const parent = file([
      header(1),
      ...turn(
        1,
        'Fix the tide table',
        ...call(
          'spawn_agent',
          { message: 'Count the ports' },
          JSON.stringify({ agent_id: uuid(2) }),
        ),
        says('user', notice),
      ),
    ]);
    const meta = {
      id: uuid(2),
      source: { subagent: { thread_spawn: { parent_thread_id: uuid(1) } } },
      subagent_history_start_ordinal: 8,
    };
    const { nodes, stats, all, events } = await read([
      paginated('child', 2, 0, meta, [...turn(9, 'Inherited'), ...turn(2, 'Count the ports')]),
      parent,
    ]);
    expect(nodes.find(({ kind }) => kind === 'subagent')).toMatchObject({
      number: '1.1',
      label: 'Count the ports',
    });
    expect(stats).toMatchObject({ prompts: 1, subagents: 1, outputTokens: 10 });
    expect(all('prompt').map(({ text }) => text)).not.toContain('Inherited');
    expect(events.get(all('call')[0]!.id)!.report!.entry.gist).toBe('Two ports.');
  });

  it('takes the last name in the index, and lists no session for a name alone', async () => {
    const names = [
      [1, 'Tides'],
      [5, 'Elsewhere'],
      [1, 'Tide tables'],
    ] as const;
    const index = file(names.map(([id, thread_name]) => ({ id: uuid(id), thread_name })));
    expect((await read([index, original, revert])).summary.title).toBe('Tide tables');
    expect(await readSessions([index])).toEqual([]);
  });

  it('is one session when a rollout is there packed and plain', async () => {
    const plain = Buffer.from(fixture('codex/wrapped.jsonl'));
    // A zstd frame with a 128 KB window and one raw block.
    const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38, 0, 0, 0]);
    frame.writeUIntLE((plain.length << 3) | 1, 6, 3);
    const packed = source(Buffer.concat([frame, plain]), 'rollout.jsonl.zst');
    const { stats } = await read([source(plain)]);
    expect((await read([packed])).stats).toEqual(stats);
    expect((await read([packed, source(plain)])).stats).toEqual(stats);
  });
});

describe('codex exec --json', () => {
  const run = (text: string, output_tokens: number) => [
    { type: 'thread.started', thread_id: uuid(1) },
    { type: 'item.completed', item: { id: 'item_0', type: 'agent_message', text } },
    { type: 'turn.completed', usage: { output_tokens } },
  ];

  it('shows commands as they were written, and each update of the todos', async () => {
    const { live, all } = await read(fixture('codex-exec/run.jsonl'));
    expect(live.slice(1, 3)).toEqual(['run: npm test', 'error: Exit code 1\n1 failed']);
    expect(all('call').flatMap(({ todos }) => todos?.items[0]!.status ?? [])).toEqual([
      'pending',
      'done',
    ]);
  });

  it('mixes up no items of resumed runs, which share their ids', async () => {
    const { live, stats } = await read([file([...run('One.', 30), ...run('Two.', 50)])]);
    expect(live).toEqual(['reply: One.', 'reply: Two.']);
    expect(stats.outputTokens).toBe(50);
    expect(await readSessions([file(run('One.', 30)), file(run('Two.', 50))])).toHaveLength(2);
  });

  it('shows the error of a failed turn once', async () => {
    const error = { message: 'No credit' };
    const { live } = await read([
      file([run('', 0)[0]!, { type: 'error', ...error }, { type: 'turn.failed', error }]),
    ]);
    expect(live).toEqual(['error: No credit']);
  });
});

it('takes no displayed context for a prompt', async () => {
  const context = '<environment_context>\n  <cwd>/home/dev/shop</cwd>\n</environment_context>';
  const sent = [context, 'Add a cart'].flatMap((message) => [
    says('user', message),
    event('user_message', { message }),
  ]);
  const { session } = await readSession([source(jsonl([header(1), ...sent]), 'rollout.jsonl')]);
  expect(session.summary).toMatchObject({ folder: '/home/dev/shop', stats: { prompts: 1 } });
});

it('says once the words around a plan that were displayed as one message', async () => {
  const records = [
    header(1),
    event('user_message', { message: 'Plan the cart' }),
    completed({ type: 'Plan', id: 'plan', text: '# Cart' }),
    event('agent_message', { message: 'Here it is.\n\n\nAny changes?' }),
    says('assistant', 'Here it is.\n\n<proposed_plan>\n# Cart\n</proposed_plan>\n\nAny changes?'),
  ];
  const { session } = await readSession([source(jsonl(records), 'rollout.jsonl')]);
  const replies = [...session.events.values()].filter(({ entry }) => entry.kind === 'reply');
  expect(replies.map(({ entry }) => entry.gist)).toEqual(['Cart', 'Here it is. Any changes?']);
});

describe('what Codex gives the model and does not display', () => {
  const gistsOf = async (...records: Fields[]) => {
    const log = jsonl([header(1), ...records, says('assistant', 'Done.')]);
    const { session } = await readSession([source(log, 'rollout.jsonl')]);
    return [...session.events.values()].flatMap(({ entry }) => entry.gist || []);
  };
  const both = (message: string) => [says('user', message), event('user_message', { message })];

  it('is kept where the user sent it while the agent worked', async () => {
    const gists = await gistsOf(...both('Add a cart'), says('user', 'and a tax'));
    expect(gists).toEqual(['Add a cart', 'and a tax', 'Done.']);
  });

  it.each([
    ['model’s side', both('Add a fee')],
    ['display', both('Add a fee').reverse()],
  ])('is kept where the next prompt comes first from the %s', async (_, next) => {
    const gists = await gistsOf(...both('Add a cart'), says('user', 'and a tax'), ...next);
    expect(gists).toEqual(['Add a cart', 'and a tax', 'Add a fee', 'Done.']);
  });

  it('is no second message where two come before their displays', async () => {
    const [tax, fee] = [both('a tax'), both('a fee')];
    const gists = await gistsOf(...both('Add a cart'), tax[0], fee[0], tax[1], fee[1]);
    expect(gists).toEqual(['Add a cart', 'a tax', 'a fee', 'Done.']);
  });

  describe('after a reply', () => {
    const replied = [...both('Add a cart'), says('assistant', 'Added.')];
    const [tax, fee] = [both('a tax'), both('a fee')];

    it('is a prompt where the log is cut before its display', async () => {
      const log = jsonl([header(1), ...replied, tax[0]]);
      const { session } = await readSession([source(log, 'rollout.jsonl')]);
      const last = [...session.events.values()].at(-1)?.entry;
      expect(last).toMatchObject({ kind: 'prompt', gist: 'a tax' });
    });

    it.each([
      ['both', [tax[0], fee[0], tax[1], fee[1]]],
      ['the second', [tax[0], ...fee]],
      ['the first', [...tax, fee[0]]],
    ])('stands once beside a second message, with a display of %s', async (_, records) => {
      const gists = await gistsOf(...replied, ...records);
      expect(gists).toEqual(['Add a cart', 'Added.', 'a tax', 'a fee', 'Done.']);
    });
  });

  it('is a prompt where it opened a turn that was stopped at once', async () => {
    const stopped = [
      event('task_started', {}),
      says('user', 'Add a tax'),
      event('turn_aborted', {}),
    ];
    const gists = await gistsOf(...both('Add a cart'), says('assistant', 'Added.'), ...stopped);
    expect(gists).toEqual(['Add a cart', 'Added.', 'Add a tax', 'Interrupted', 'Done.']);
  });

  it('is a prompt where the log is cut before its display, also in a version that marks turns', async () => {
    const turn = (message: string) => [event('task_started', {}), ...both(message)];
    const first = [...turn('Add a cart'), says('assistant', 'Done.'), event('task_complete', {})];
    const records = [header(1), ...first, ...turn('Add a tax')];
    const promptsOf = async (...logs: Fields[][]) => {
      const { session } = await readSession(logs.map((log) => source(jsonl(log), 'rollout.jsonl')));
      return session.nodes.flatMap(({ kind, id, label }) => (kind === 'turn' ? [[id, label]] : []));
    };
    expect(await promptsOf(records)).toHaveLength(2);
    expect(await promptsOf(records.slice(0, -1))).toEqual(await promptsOf(records));
  });

  it('is no second message where the display came first', async () => {
    const [first, second] = [both('Add a cart').reverse(), both('Add a tax').reverse()];
    expect(await gistsOf(...first, ...second)).toEqual(['Add a cart', 'Add a tax', 'Done.']);
  });

  it('does not make the notice of a compaction a reply', async () => {
    const notice = event('agent_message', { message: 'Compact task completed' });
    expect(await gistsOf(...both('Add a cart'), notice)).toEqual(['Add a cart', 'Done.']);
  });
});
