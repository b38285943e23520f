import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diffNodes, nodesOfPiece } from '../../../src/lib/core/tree/patch';
import { ClaudeLog } from '../../support/claude-log';
import { numbered } from '../../support/outline';
import { readSession } from '../../support/read';

const read = async (log: ClaudeLog) => (await readSession(String(log))).session;

it('labels steps by what was done, and a bare yes by what came of it', async () => {
  const log = new ClaudeLog()
    .prompt('Fix it')
    .say('Now let me test.')
    .run('cd /shop && npm test 2>&1', '2 failed, 9 passed', true);
  const session = await read(
    log.reply('Shall I fix the handler?').prompt('yes').edit('/src/handler.ts').reply('Fixed.'),
  );
  expect(numbered(session, '1.1')).toMatchObject({
    label: 'Ran npm test, 2 failed',
    hint: 'Now let me test.',
  });
  expect(numbered(session, '1.2')).toMatchObject({ kind: 'decision', hint: 'chose Yes' });
  expect(numbered(session, '2').label).toBe('“yes”, then: Edited handler.ts');
});

it('labels a step by its most telling call, and a reply without Markdown’s links', async () => {
  const log = new ClaudeLog()
    .prompt('Look')
    .run('ls -d src')
    .run('node seed.js')
    .reply('See [the notes](docs/notes.md).');
  log
    .prompt('Read')
    .call('Bash', { command: 'pwd' })
    .call('Read', { file_path: '/shop/cart.ts' })
    .result('cart');
  const session = await read(log);
  expect(['1.1', '1.2', '2.1'].map((number) => numbered(session, number).label)).toEqual([
    'Ran node seed.js and 1 more',
    'See the notes.',
    'Read cart.ts',
  ]);
});

it('opens chapters at pauses and commits, and leaves short sessions without', async () => {
  const log = new ClaudeLog();
  const chapters = async () => (await read(log)).nodes.filter((node) => node.kind === 'chapter');
  for (let index = 0; index < 5; index++) log.turn(`Survey part ${index}`);
  log.wait(180);
  for (let index = 0; index < 4; index++) log.turn(`Build part ${index}`);
  expect(await chapters()).toEqual([]);
  log.prompt('Commit this').run('git commit -m x', '[main a41f0c2] feat: add the webhook route');
  log.turn('Write the manual').turn('Proofread it');
  expect((await chapters()).map(({ label, hint, turns }) => [label, hint, turns])).toEqual([
    ['Survey part 0', 'Done.', ['1', '5']],
    ['Add the webhook route', 'Done.', ['6', '10']],
    ['Write the manual', 'Done.', ['11', '12']],
  ]);
});

it('tells working from waiting and finished', async () => {
  const state = async (log: ClaudeLog) => (await read(log)).summary.state;
  const running = () => new ClaudeLog().prompt('Go').call('Bash', { command: 'make' });
  expect(await state(running())).toBe('working');
  expect(await state(running().result('ok').compact('Summary'))).toBe('working');
  expect(await state(running().result('ok').record({ type: 'system', subtype: 'api_error' }))).toBe(
    'working',
  );
  expect(
    await state(
      running()
        .result('ok')
        .call('AskUserQuestion', { questions: [{ question: 'Which?' }] }),
    ),
  ).toBe('waiting');
  expect(await state(running().result('ok').reply('Built.'))).toBe('finished');
});

it('draws a chain that is 20,000 deep', async () => {
  const log = new ClaudeLog();
  for (let index = 0; index < 10_000; index++) log.turn(`Request ${index}`);
  expect((await read(log)).summary.stats.turns).toBe(10_000);
});

it('rebuilds any tree from the one before and their difference', () => {
  const trees = fc
    .uniqueArray(fc.tuple(fc.nat(30), fc.nat(1)), { selector: ([id]) => id })
    .map((ids) =>
      ids.map(([id, calls]) => ({
        id: String(id),
        parent: null,
        kind: 'turn' as const,
        label: '',
        calls,
        failed: 0,
      })),
    );
  const property = fc.property(trees, trees, (before, after) => {
    const pieces = diffNodes(before, after);
    expect(pieces.flatMap((piece) => nodesOfPiece(piece, before))).toEqual(after);
  });
  fc.assert(property, { seed: 7 });
});
