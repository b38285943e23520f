import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeNamed, sessionNamed } from '../../../src/lib/core/agent-tools/names';
import { pageOf } from '../../../src/lib/core/agent-tools/page';
import { readInput } from '../../../src/lib/core/agent-tools/schemas';
import { describeTree } from '../../../src/lib/core/agent-tools/tree';
import { labelsRequest } from '../../../src/lib/core/model-help/request';
import { ClaudeLog } from '../../support/claude-log';
import { outgoingOf } from '../../support/outgoing';
import { readSession } from '../../support/read';

test('pages hold every item once, however long the items are', () => {
  const lengths = fc.array(fc.nat(30_000), { maxLength: 20 });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 1, max: 9 }), (sizes, limit) => {
      const seen: number[] = [];
      for (let offset: number | undefined = 0; offset !== undefined;) {
        const page = pageOf(sizes, { offset, limit }, (size) => 'x'.repeat(size));
        expect(page.items.join('').length).toBeLessThanOrEqual(40_000);
        seen.push(...page.items.map(({ length }) => length));
        offset = page.next_offset;
      }
      expect(seen).toEqual(sizes);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('null means left out, and a wrong call is told what the tool takes', () => {
  expect(readInput('get_brief', { node: 7, session: null })).toEqual({ node: 7, mode: 'continue' });
  expect(() => readInput('set_title', { name: 'x' })).toThrow('set_title takes: session, title.');
  expect(() => readInput('search', { query: ' ' })).toThrow('"query"');
});

test('a name that fits several things is never guessed', async () => {
  const log = new ClaudeLog().turn('Fix the 404 page').turn('Run it again').turn('Run it again');
  const { session } = await readSession(String(log));
  expect(nodeNamed(session.nodes, 'fix page').number).toBe('1');
  expect(() => nodeNamed(session.nodes, 'run it again')).toThrow(/\n2 .*\n3 /);
  expect(() => nodeNamed(session.nodes, '4')).toThrow('No node matches');

  const sessions = ['abcd-1', 'abcd-2'].map((id) => ({
    id,
    threads: [id],
    nativeIds: [`n${id}`],
    title: 'Shop',
  }));
  expect(sessionNamed(sessions, 'nabcd-2').id).toBe('abcd-2');
  for (const name of ['nabc', 'shop'])
    expect(() => sessionNamed(sessions, name)).toThrow('ambiguous');
});

test.each([0, 1])(
  'a command hidden from the model stays hidden (after %i prompts)',
  async (before) => {
    const messages = [
      ...Array(before).fill({ role: 'user', content: 'Tidy the tables' }),
      {
        role: 'bashExecution',
        command: 'cat diary',
        output: 'dear diary',
        excludeFromContext: true,
      },
      { role: 'bashExecution', command: 'ls harbour', output: 'boats' },
    ];
    const records = [
      { type: 'session', version: 3, id: 'pi-1', cwd: '/home/dev/tides' },
      ...messages.map((message, at) => ({
        type: 'message',
        id: `e${at}`,
        parentId: at ? `e${at - 1}` : null,
        message,
      })),
    ];
    const read = await readSession(records.map((one) => `${JSON.stringify(one)}\n`).join(''));
    expect(JSON.stringify(read.session.nodes)).toContain('cat diary');
    for (const told of [
      describeTree(await outgoingOf(read, 'agent'), readInput('get_tree', {})),
      (await labelsRequest(await outgoingOf(read, 'others'), 2000)).text,
    ]) {
      expect(told).toContain('ls harbour');
      expect(told).not.toContain('diary');
    }
  },
);
