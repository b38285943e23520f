import { ClaudeLog } from '../support/claude-log';
import { agentOn, toolNames, turnToolsOn } from './agent-support';
import { detailPane, expect, expectAccessible, goToNode, importText, test } from './support';

const shop = () =>
  new ClaudeLog('shop-1')
    .prompt('Add a checkout page for Bluebird')
    .edit('/home/dev/shop/checkout.ts')
    .reply('The page is there.')
    .turn('Cache the prices in Redis', 'Cached for an hour.')
    .turn('Cache the stock in Redis', 'Stock expires after a minute.');

test('tools exist only while the switch is on', async ({ page }) => {
  expect(await toolNames(page)).toEqual([]);
  await turnToolsOn(page);
  const sign = page.getByRole('link', { name: 'Agent tools on' });
  await expect(sign).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect.poll(() => toolNames(page)).toHaveLength(14);
  await page.getByTestId('agent-tools').uncheck();
  expect(await toolNames(page)).toEqual([]);
  await expect(sign).toBeHidden();
  await turnToolsOn(page);

  await page.addInitScript(() =>
    Object.defineProperty(document, 'modelContext', { value: undefined }),
  );
  await page.reload();
  await expect(page.getByText('This browser has no WebMCP')).toBeVisible();
  await expect(sign).toBeHidden();
});

test('an agent finds its way back through a session', async ({ page }) => {
  await importText(page, String(shop()));
  await turnToolsOn(page);
  const { text, data, error } = agentOn(page);

  const { sessions } = await data('list_sessions');
  expect(sessions).toMatchObject([{ native_id: 'shop-1', turns: 3 }]);
  const { hits } = await data('search', { query: 'expires' });
  expect(hits).toMatchObject([{ session: sessions[0].id, node: expect.stringMatching(/^3/) }]);

  expect(await text('get_tree', { session: 'shop' })).toMatch(
    /1 Add a checkout[^]*1\.1 [^]*3 Cache/,
  );
  expect(await text('get_tree', { prompts_only: true })).not.toContain('1.1');
  expect(await text('get_tree', { filter: 'prices' })).not.toContain('stock');
  expect(await data('get_tree', { format: 'json', node: 1, limit: 1 })).toMatchObject({
    nodes: [{ number: '1', kind: 'turn' }],
    next_offset: 1,
  });

  expect(await text('get_brief', { node: 2 })).toContain('Cached for an hour');
  expect(await text('get_brief', { node: 'prices', mode: 'fork' })).not.toContain('for an hour');
  expect((await data('list_picks')).picks).toMatchObject([
    { node: '2', starred: true, picks: [{ mode: 'continue' }, { mode: 'fork' }] },
  ]);
  await data('unstar');
  expect((await data('list_picks')).picks).toMatchObject([{ node: '2', starred: false }]);
  expect(await text('compare', { a: 1, b: '3' })).toContain('Cache the stock');

  expect(await error('get_brief', { node: 'Cache Redis' })).toMatch(
    /ambiguous[^]*\n[23] [^]*\n[23] /,
  );
  expect(await error('get_brief', { node: 99 })).toContain('get_tree');
  expect(await error('get_brief', { mode: 'merge' })).toMatch(/"mode".*"continue" \| "fork"/);
  expect(await error('search', { q: 'x' })).toMatch(/"query" is required.*"q" is not an argument/);
  expect(await error('delete_node', { node: 2 })).toContain('Logged history');
});

test('an agent draws as the user watches, one undo step a call', async ({ page }) => {
  await turnToolsOn(page);
  const { text, data } = agentOn(page);
  const drawn = (label: string) => page.getByTestId('node').filter({ hasText: label });

  const topic = await data('new_topic', { title: 'Choose a queue' });
  await data('set_title', { title: 'Queues' });
  const redis = await data('branch', { label: 'Redis streams', content: 'Already deployed.' });
  expect(redis.parent).toBe(topic.node);
  await data('add_insight', { content: 'Loses data on failover' });
  expect((await data('add_insight', { content: 'Very quick' })).parent).toBe(redis.node);
  await data('branch', { label: 'Postgres', parent: 'choose queue' });
  await data('set_label', { label: 'Postgres outbox' });
  await expect(drawn('Postgres outbox')).toBeInViewport();
  await expect(drawn('Loses data on failover')).toBeVisible();
  await expectAccessible(page);

  expect(await data('delete_node', { node: 'redis' })).toMatchObject({ deleted: 3 });
  await expect(drawn('Redis streams')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+z');
  await expect
    .poll(() => text('get_tree'))
    .toMatch(/Queues[^]*Already deployed[^]*Very quick[^]*outbox/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => text('get_tree')).not.toContain('outbox');
  expect(await text('get_tree')).toContain('Postgres');
});

test('no tool tells a note, a new secret, or a word listed after the import', async ({ page }) => {
  await importText(page, String(shop()));
  await goToNode(page, '2', 'Notes');
  await detailPane(page).getByRole('textbox').last().fill('Zeppelin plans');
  await turnToolsOn(page);
  await page.getByLabel('Words to remove').fill('Bluebird');
  await page.keyboard.press('Enter');
  // The stored text keeps the word.
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  const { text, data, error } = agentOn(page);
  const token = ['ghp', 'R7kq2LmX9vB4nT6yW1zC8dF3hJ5sA0pE7uGi'].join('_');

  const told = [
    await text('list_sessions'),
    await text('get_brief', { node: 1 }),
    await text('add_insight', { content: `Deploy with ${token}` }),
    await text('get_tree'),
    await text('get_tree', { format: 'json' }),
    await text('search', { query: 'checkout' }),
    await text('list_picks'),
    await text('compare', { a: 1, b: 2 }),
    await text('set_label', { node: 1, label: '' }),
  ].join('\n');
  expect(told).toContain('Add a checkout page');
  expect(told).not.toMatch(/Bluebird|Zeppelin|R7kq2LmX/i);
  for (const query of ['Blueb', 'Zeppelin']) {
    expect((await data('search', { query })).hits).toEqual([]);
    expect(await text('get_tree', { filter: query })).toBe('No node passes the filter.');
    expect(await error('unstar', { node: query })).toContain('No node matches');
  }
  await expect(page.getByTestId('node').filter({ hasText: 'Bluebird' }).first()).toBeVisible();
  await goToNode(page, '2', 'Notes');
  await expect(detailPane(page).getByRole('textbox').last()).toHaveValue('Zeppelin plans');
});
