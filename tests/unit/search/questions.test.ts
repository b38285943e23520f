/** Search through its service, with the questions that people bring to it. */

import { beforeAll, expect, test } from 'vitest';
import { parseQuery } from '$lib/core/search/query';
import { exits } from '$lib/services/exits';
import { search } from '$lib/services/search';
import { ClaudeLog } from '../../support/claude-log';

import { MemoryLibrary, source, sourceAt } from '../../support/read';

const LINE = 'const total = sum(items) -discount;';
const PULL = 'https://example.com/acme/shop/pull/41';

const shop = new ClaudeLog('shop', { cwd: '/home/dev/shop' })
  .prompt('Add the discount; testing isn’t possible here')
  .edit('/home/dev/shop/cart.ts', 'const total = 0;', LINE)
  .run('npm run migrate', 'ERROR: deadlock detected', true)
  .reply("Added it, but it's untested.")
  .prompt('No, that is wrong. Never round before the tax is added')
  .edit('/home/dev/shop/cart.ts', `${LINE}\nround(total);`, `${LINE}\ntax(total);`)
  .run('git commit -m "Add tax"', '[main a41f0c2] Add tax\n 1 file changed')
  .run('gh pr create --title "Tax"', PULL)
  .run('rm -rf dist')
  .reply('Opened it.')
  .wait(3 * 24 * 60)
  .turn('Was a41f0c2 deployed?', `Yes, see ${PULL}1.`);
const tools = new ClaudeLog('tools', { cwd: '/home/dev/shop-tools' }).turn(
  'Add the discount report',
);

const library = new MemoryLibrary();
beforeAll(() =>
  library.import(
    [shop, tools]
      .map((log, at) => source(String(log), `${at}.jsonl`))
      .concat(sourceAt('tests/fixtures/logs/codex/wrapped.jsonl')),
  ),
);

let searches = 0;
const hitsOf = (query: string) =>
  library.run(async () => {
    const id = ++searches;
    search.start(id, query, {});
    const hits = [];
    for (let batch; (batch = await search.next(id));)
      for (const { session, hits: own } of batch.found)
        hits.push(...(await search.locate(session, own)).map((hit) => ({ ...hit, session })));
    return hits;
  });
const places = async (query: string) =>
  (await hitsOf(query)).map(({ label, turn }) => `${label} ${turn?.number}`);

test.each([
  [`"testing isn't possible"`, ['Prompt 1']],
  ['it’s untested', ['Reply 1']],
  ['migrate deadlock', ['Output 1']],
  ['migrate deadlock -detected', []],
  ['untested OR deployed project:shop', ['Reply 1', 'Prompt 3']],
  ['is:prompt discount -testing', ['Prompt 1']],
  ['discount is:prompt project:shop', ['Prompt 1']],
  ['discount is:prompt project:sho', ['Prompt 1', 'Prompt 1']],
  ['rm -rf', ['Bash 2']],
  ['is:correction project:shop', ['Prompt 2']],
  ['project:shop after:2026-06-03', ['Prompt 3']],
  ['project:shop before:2026-06-03', ['Prompt 1', 'Prompt 2']],
])('%s', async (query, expected) => expect(await places(query)).toEqual(expected));

test.each([
  ['a41f0c2', 'Committed 2'],
  ['a41f0c2d5e6f708192a3b4c5d6e7f8091a2b3c4d', 'Committed 2'],
  [`${PULL}/files`, 'Opened 2'],
  [`  ${LINE}`, 'Wrote 1'],
])('%s leads to the turn that made it', async (query, expected) => {
  const makers = (await hitsOf(query)).filter(({ isMaker }) => isMaker);
  expect(makers.map(({ label, turn }) => `${label} ${turn?.number}`)).toEqual([expected]);
});

test('tool:bash means any agent’s shell', async () => {
  const labels = (await hitsOf('tool:bash agent:codex')).map(({ label }) => label);
  expect(labels.length).toBeGreaterThan(0);
  expect(labels.join()).not.toMatch(/bash/i);
});

test('a file’s history has each diff and the request behind it', async () => {
  const [first, second, ...others] = await hitsOf('file:cart.ts project:shop');
  expect(others).toEqual([]);
  expect([first.turn?.label, first.diff?.text]).toEqual([
    expect.stringContaining('Add the discount'),
    expect.stringContaining(`+${LINE}`),
  ]);
  expect(second.diff?.text).toContain('-round(total);\n+tax(total);');
});

test('corrections copy as Markdown, in the user’s whole words', async () => {
  const hits = await hitsOf('is:correction project:shop');
  const markdown = await library.run(() => exits.hits(hits[0].session, { hits }));
  expect(markdown).toContain(
    '2 · Prompt\n\n> No, that is wrong. Never round before the tax is added',
  );
});

test('days are local, and a bad one is named', () => {
  const now = new Date(2026, 2, 12, 15).getTime();
  expect(parseQuery('after:7d before:today', now)).toMatchObject({
    after: new Date(2026, 2, 5).getTime(),
    before: new Date(2026, 2, 12).getTime(),
  });
  expect(() => parseQuery('after:2026-02-30')).toThrow('Write a day as');
  expect(() => parseQuery('-verbose')).toThrow('Add a word');
});
