import { ClaudeLog } from '../support/claude-log';
import { dumpStorage, readStores } from './dump';
import { expect, goToNode, importText, palette, test } from './support';

test('a kept tree comes back with its summary before any worker has answered', async ({ page }) => {
  const log = new ClaudeLog();
  for (let index = 0; index < 1100; index++) log.turn(`Check the prices of aisle ${index}`);
  await importText(page, String(log));
  await expect.poll(async () => (await readStores(page)).trees.keys.length).toBe(1);
  const summary = await page.getByTestId('summary').innerText();

  await page.addInitScript(() => (Worker.prototype.postMessage = () => {}));
  await page.reload();
  await expect(page.getByTestId('node').first()).toBeVisible();
  await expect(page.getByTestId('summary')).toHaveText(summary, { useInnerText: true });
});

test('a large tree is kept for reopening, and never outlives what it was drawn from', async ({
  page,
}) => {
  const value = ['Tundra', 'Kettle', '8841'].join('');
  const log = new ClaudeLog();
  for (let index = 0; index < 1100; index++) log.turn(`Try ${value} in aisle ${index}`);
  const kept = async () => (await readStores(page)).trees.keys.length;
  await importText(page, String(log));
  // Not waited for: `done` says that they are there.
  expect(await page.getByTestId('stat-prompts').count()).toBe(1);
  expect(await page.getByTestId('node').count()).toBeGreaterThan(1);
  await expect.poll(kept).toBe(1);
  expect(JSON.stringify((await readStores(page)).trees)).toContain(value);

  await page.reload();
  await expect(page.getByTestId('node').first()).toBeVisible();
  await goToNode(page, '1100', 'Resume');
  await expect(page.getByTestId('resume-text')).toHaveValue(/in aisle 1099/);

  await importText(page, String(log.prompt('Look').run('cat .env', `DB_PASSWORD=${value}`)));
  expect(await dumpStorage(page)).not.toContain(value);
  await goToNode(page, '1101');

  await expect.poll(kept).toBe(1);
  await palette(page, 'Delete session');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(kept).toBe(0);
});
