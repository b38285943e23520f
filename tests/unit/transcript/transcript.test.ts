import { describe, expect, test } from 'vitest';
import { editsOf, filesOf } from '../../../src/lib/core/transcript/changes';
import { describeSpending } from '../../../src/lib/core/transcript/spending';
import { overviewOf, pageOf } from '../../../src/lib/core/transcript/transcript';
import { ClaudeLog } from '../../support/claude-log';
import { readSession, source } from '../../support/read';

async function read(...logs: ClaudeLog[]) {
  const { session, load } = await readSession(
    logs.map((log, at) => source(String(log), `${at}.jsonl`)),
  );
  const id = (number: string) => session.nodes.find((node) => node.number === number)?.id ?? number;
  const page = (number: string, index = 0) => pageOf(session, id(number), index, load);
  const texts = async (number: string) =>
    (await page(number)).map((item) => item.said?.text ?? item.line?.subject);
  return { session, load, id, page, texts };
}

function delegation() {
  const task = 'Find every caller';
  const main = new ClaudeLog()
    .prompt('Look around')
    .call('Task', { description: 'Callers', prompt: task });
  const agent = new ClaudeLog('session-1', { isSidechain: true, agentId: 'a1' });
  agent.prompt(task).edit('/home/dev/shop/inner.ts').reply('Two callers.');
  main
    .wait(5)
    .result('Two callers.', { details: { agentId: 'a1' } })
    .reply('Done.');
  return [main, agent];
}

describe('a transcript', () => {
  test('of the session is the live line, and a branch keeps its own', async () => {
    const log = new ClaudeLog().turn('One', 'First');
    const fork = log.last;
    const { texts } = await read(log.turn('Dropped', 'No').from(fork).turn('Kept', 'Yes'));
    expect(await texts('session')).toEqual(['One', 'First', 'Kept', 'Yes']);
    expect(await texts('2')).toEqual(['Dropped', 'No']);
  });

  test('unfolds edits and failures in a turn, and all of a small step', async () => {
    const { page } = await read(
      new ClaudeLog().prompt('Go').run('ls', 'a').edit('/a.ts').run('make', 'no', true),
    );
    expect(
      (await page('1')).slice(1).map(({ line, body }) => [line?.status, line?.durationMs, !!body]),
    ).toEqual([
      ['completed', 2000, false],
      ['completed', 2000, true],
      ['failed', 2000, true],
    ]);
    expect((await page('1.1'))[0]?.body?.main).toMatchObject([{ text: 'ls' }, { text: 'a' }]);
  });

  test('of a subagent has its task, its report and then its own work', async () => {
    const { page } = await read(...delegation());
    const [call, ...inner] = await page('1.1');
    expect(call?.body?.main).toMatchObject([
      { title: 'Task', text: 'Find every caller' },
      { title: 'Report', text: 'Two callers.' },
    ]);
    expect(inner).toMatchObject([
      { opensSubagent: true, line: { subject: 'inner.ts' } },
      { said: { text: 'Two callers.' } },
    ]);
  });

  test('finds a result on the page of its call', async () => {
    const log = new ClaudeLog().prompt('Go');
    for (let count = 0; count < 50; count++) log.run(`echo ${count}`);
    const { session, id, page } = await read(log);
    const call = [...session.events.values()].find(({ entry }) => entry.gist === 'echo 41');
    const { found } = overviewOf(session, id('1'), call?.result?.entry.id);
    expect(
      (await page('1', found?.page)).find((item) => item.id === found?.item)?.line?.subject,
    ).toBe('echo 41');
  });

  test('names a task that an update gives only by its id', async () => {
    const log = new ClaudeLog().prompt('Go').call('TaskCreate', { subject: 'Write docs' });
    log.result('Task #1 created', { details: { task: { id: '1', subject: 'Write docs' } } });
    const { page } = await read(
      log.call('TaskUpdate', { taskId: '1', status: 'completed' }).result('ok'),
    );
    expect((await page('1')).at(-1)?.body?.main).toMatchObject([
      { todos: [{ text: 'Write docs', status: 'done' }] },
    ]);
  });

  test('tells tokens, and cost only where it is known', async () => {
    const { session, id } = await read(new ClaudeLog().prompt('Go').run('ls').reply('Done.'));
    expect(describeSpending(overviewOf(session, id('1')))).toBe(
      '20 tokens out · 1k in context · claude-test',
    );
    expect(describeSpending({ outputTokens: 0, costUsd: 0.0321, models: [] })).toBe('$0.032');
  });
});

describe('changes', () => {
  test('leave out what failed or was rejected', async () => {
    const edit = { file_path: '/home/dev/shop/b.ts', old_string: 'x', new_string: 'y' };
    const log = new ClaudeLog().prompt('Go').edit('/home/dev/shop/a.ts', 'one', 'two');
    log.call('Edit', edit).deny().call('Edit', edit).result('Not found', { error: true });
    const { session, id, load } = await read(log.edit('/home/dev/shop/a.ts', 'two', 'three'));
    expect(filesOf(session, id('1'))).toMatchObject([
      { name: 'a.ts', edits: 2, added: 2, removed: 2 },
    ]);
    const edits = await editsOf(session, id('1'), '/home/dev/shop/a.ts', [1, 5], load);
    expect(edits.map(({ diff }) => diff)).toEqual(['@@\n-two\n+three']);
  });

  test('count a subagent’s edits in its turn', async () => {
    const { session, id } = await read(...delegation());
    expect(filesOf(session, id('1')).map(({ name }) => name)).toEqual(['inner.ts']);
  });
});
