import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { describeSpending, spendingOf } from '../../../src/lib/core/transcript/spending';
import { loadBodies } from '../../../src/lib/core/transcript/bodies';
import { loadCall } from '../../../src/lib/core/transcript/calls';
import { diffLines, diffsOf } from '../../../src/lib/core/transcript/diffs';
import { partsOf } from '../../../src/lib/core/transcript/parts';
import { layoutOf, locate, locateLink } from '../../../src/lib/core/transcript/rows';
import { isListed } from '../../../src/lib/core/transcript/events';
import { ClaudeLog } from '../../support/claude-log';
import { readSession, source } from '../../support/read';

async function read(...logs: ClaudeLog[]) {
  const { session, load } = await readSession(
    logs.map((log, at) => source(String(log), `${at}.jsonl`)),
  );
  const id = (number: string) => session.nodes.find((node) => node.number === number)?.id ?? number;
  const rows = (line = 'session') => [...layoutOf(session, line).rows.values()];
  const bodies = (line = 'session') =>
    loadBodies(
      session,
      line,
      rows(line).map(({ key }) => key),
      load,
    );
  const texts = async (line) =>
    (await bodies(line)).flatMap(({ items }) =>
      items.map((item) => item.said?.text ?? item.line?.subject),
    );
  const kinds = (line?) =>
    rows(line)
      .map(({ kind }) => kind)
      .join(' ');
  return { session, load, id, rows, bodies, texts, kinds };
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

describe('the reader', () => {
  test('follows the live line, and leads to a branch and back', async () => {
    const log = new ClaudeLog().turn('One', 'First');
    const fork = log.last;
    log.turn('Dropped', 'No').turn('Dropped too', 'Never').from(fork).turn('Kept', 'Yes');
    const { session, id, texts, kinds } = await read(log);
    expect(await texts('session')).toEqual(['One', 'First', 'Kept', 'Yes']);
    expect(kinds()).toBe('start prompt reply end branch prompt reply end');
    expect(locate(session, id('3')).line).toBe(id('2'));
    expect(await texts(id('2'))).toEqual(['Dropped', 'No', 'Dropped too', 'Never']);
    expect(locateLink(session, id('2'))).toEqual({ line: 'session', row: `${id('2')}.branch` });
  });

  test('keeps a branch of a branch apart from it', async () => {
    const log = new ClaudeLog().turn('One', 'a');
    const first = log.last;
    const second = log.turn('Two', 'b').last;
    log.turn('Three', 'c').from(second).turn('Four', 'd').from(first).turn('Five', 'e');
    const { id, texts } = await read(log);
    expect(await texts(id('2'))).toEqual(['Two', 'b', 'Four', 'd']);
    expect(await texts(id('3'))).toEqual(['Three', 'c']);
  });

  test('folds the calls between two messages into one telling line', async () => {
    const log = new ClaudeLog()
      .prompt('Go')
      .call('Read', { file_path: '/home/dev/shop/a.ts' })
      .result('a')
      .reply('Now the fix.');
    log.edit('/home/dev/shop/webhook.ts', 'a', 'b');
    for (let run = 0; run < 2; run++)
      log.run('npm test', 'Exit code 1\nError: deadlock detected', true);
    log
      .reply('Another way.')
      .run('npm test', 'Exit code 1\nError: no', true)
      .run('npm test', 'Tests  7 passed (7)');
    log.run('git commit -m "Lock it"', '[main 7be20d1] Lock it');
    const { bodies } = await read(log.reply('Done.'));
    const lines = (await bodies()).flatMap(
      ({ phrases }) => phrases?.map(({ text }) => text).join(' · ') ?? [],
    );
    expect(lines).toEqual([
      '1 call · read a.ts',
      '3 calls · edited webhook.ts +1 −1 · npm test failed 2 times: Error: deadlock detected',
      '3 calls · npm test failed, then passed · committed 7be20d1',
    ]);
  });

  test('gives a subagent a line of its own, under its task and report', async () => {
    const { session, load, id, texts, kinds, rows, bodies } = await read(...delegation());
    expect(kinds()).toBe('start prompt agent reply end');
    expect((await bodies())[2].opens).toBe(id('1.1'));
    expect(await texts(id('1.1'))).toEqual(['Callers', 'inner.ts', 'Two callers.']);
    expect(partsOf(await loadCall(session, rows(id('1.1'))[1].events[0], load)).main).toMatchObject(
      [
        { title: 'Task', text: 'Find every caller' },
        { title: 'Report', text: 'Two callers.' },
      ],
    );
  });

  test('shows every event once and in order, finds it again, and keeps its keys as the log grows', async () => {
    const moves = fc.constantFrom('prompt', 'reply', 'run', 'edit', 'compact', 'think');
    await fc.assert(
      fc.asyncProperty(fc.array(moves, { maxLength: 90, size: 'max' }), async (all) => {
        const log = new ClaudeLog().prompt('Go');
        all.forEach((move, at) =>
          move === 'think'
            ? log.assistant({ type: 'thinking', thinking: 'Hmm.' })
            : log[move](`/step${at}`),
        );
        const { session, rows } = await read(log);
        const events = [...session.events.values()];
        const listed = rows().flatMap((row) => row.events);
        expect(listed.map(({ order }) => order)).toEqual(
          events.filter(isListed).map(({ order }) => order),
        );
        for (const event of events.filter(({ entry }) => entry.kind !== 'link')) {
          const { row, item } = locate(session, 'session', event.entry.id);
          expect(item).toBe((event.call ?? event).entry.id);
          expect(
            layoutOf(session, 'session')
              .rows.get(row)
              .events.some(({ entry }) => entry.id === item),
          ).toBe(true);
        }
        const grown = await read(log.turn('More'));
        const keys = new Set(grown.rows().map(({ key }) => key));
        expect(rows().filter((row) => row.events.length && !keys.has(row.key))).toEqual([]);
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test('names a task that an update gives only by its id', async () => {
    const log = new ClaudeLog().prompt('Go').call('TaskCreate', { subject: 'Write docs' });
    log.result('Task #1 created', { details: { task: { id: '1', subject: 'Write docs' } } });
    const { session, load, rows } = await read(
      log.call('TaskUpdate', { taskId: '1', status: 'completed' }).result('ok'),
    );
    const update = rows()
      .flatMap(({ events }) => events)
      .at(-1);
    expect(partsOf(await loadCall(session, update, load)).main).toMatchObject([
      { todos: [{ text: 'Write docs', status: 'done' }] },
    ]);
  });

  test('tells tokens, and cost only where it is known', async () => {
    const { session, id } = await read(new ClaudeLog().prompt('Go').run('ls').reply('Done.'));
    expect(describeSpending(spendingOf(session, id('1')))).toBe(
      '20 tokens out · 1k in context · claude-test',
    );
    const bill = { spends: [], loggedUsd: 0.0321 };
    expect(describeSpending({ outputTokens: 0, bill, models: [] })).toBe('$0.03');
  });
});

describe('line numbers', () => {
  const numbers = (change) => {
    const [{ text }] = diffsOf([{ path: 'a.ts', action: 'update', ...change }]);
    return diffLines(text, text, 0)
      .filter(({ sign }) => sign !== '@')
      .map(({ old, now }) => `${old ?? ''}:${now ?? ''}`);
  };

  test('come from a hunk header or a new file, and are never guessed', () => {
    expect(numbers({ patch: '@@ -7,2 +9,2 @@\n a\n-b\n+c' })).toEqual(['7:9', '8:', ':10']);
    expect(numbers({ action: 'create', after: 'a\nb\n' })).toEqual([':1', ':2']);
    expect(numbers({ before: 'a', after: 'b' })).toEqual([':', ':']);
    expect(numbers({ patch: '@@ function f\n-a\n+b' })).toEqual([':', ':']);
  });

  test('go on in a later part of a long diff', () => {
    const text = '@@ -1 +1 @@\n-x\n@@ -20,3 +30,3 @@\n a\n+b\n c';
    const start = text.indexOf(' c');
    expect(diffLines(text, text.slice(start), start)).toEqual([
      { sign: ' ', text: 'c', old: 21, now: 32 },
    ]);
  });
});
