import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importText,
  openSample,
  palette,
  test,
} from './support';
import { longLog, selectedNode } from './views-support';

const heading = (page: Page) => detailPane(page).getByRole('heading', { level: 2 }).first();
const title = (page: Page) => page.getByRole('heading', { level: 1 });

test('an address selects its node; reload and Back return to it', async ({ page }) => {
  await openSample(page);
  await palette(page, '7 fork');
  await expect(heading(page)).toHaveText('Make the webhook handler safe to retry');
  await expect(page).toHaveURL(/tab=resume&mode=fork$/);
  await palette(page, '7.5');
  await expect(heading(page)).toHaveText('Ran npm test, 2 failed');
  await expect(page).toHaveURL(/tab=resume$/);

  await page.reload();
  await expect(heading(page)).toHaveText('Ran npm test, 2 failed');
  await page.goBack();
  await expect(heading(page)).toHaveText('Make the webhook handler safe to retry');
  await page.keyboard.press('Escape');
  await expect(detailPane(page)).toBeHidden();

  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(title(page)).toHaveText('Settings');
  await palette(page, '4');
  await expect(heading(page)).toHaveText('Add the webhook route');
});

test('the palette finds labels and commands, and Escape closes it alone', async ({ page }) => {
  await openSample(page);
  await palette(page, 'memry cache');
  await expect(heading(page)).toHaveText('Try an in-memory cache of event ids');
  await palette(page, 'dark theme');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await page.keyboard.press('ControlOrMeta+k');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(detailPane(page)).toBeVisible();

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next tab');
  await expectAccessible(page);
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('tabs keep their place, last over a reload, and go by keys', async ({ page }) => {
  await importText(page, `${new ClaudeLog('a').turn('First session').turn('Its second turn')}`);
  await goToNode(page, '2');
  await importText(page, `${new ClaudeLog('b').turn('Second session')}`);
  await expect(heading(page)).toHaveText('Second session');
  await page.keyboard.press('[');
  await expect(heading(page)).toHaveText('Its second turn');

  await page.reload();
  const tabs = page.getByRole('navigation').getByRole('link', { name: /session$/ });
  await expect(tabs).toHaveText(['First session', 'Second session']);
  await expect(title(page)).toHaveText('First session');
  await page.keyboard.press('w');
  await expect(title(page)).toHaveText('Second session');
  await expect(tabs).toHaveCount(1);
});

test('a longer copy, imported in another window, moves nothing', async ({
  page,
  context,
  appUrl,
}) => {
  const log = new ClaudeLog().turn('One').turn('Two');
  await importText(page, `${log}`);
  await goToNode(page, '2');
  const other = await context.newPage();
  await other.goto(appUrl);
  await importText(other, `${log.turn('Three')}`);
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '3');
  await expect(heading(page)).toHaveText('Two');
});

test('a link to an unknown session says so', async ({ page, appUrl }) => {
  await page.goto(`${appUrl}#/s/0123456789abcdef`);
  await expect(page.getByText('not in this browser’s library')).toBeVisible();
});

test('at 390 px nothing overflows, and Back leads from the pane to the tree', async ({ page }) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await overflow()).toBe(0);
  await openSample(page);
  await goToNode(page, '7', 'Notes');
  expect((await detailPane(page).boundingBox())?.width).toBe(390);
  expect(await overflow()).toBe(0);
  await expectAccessible(page);
  await goToNode(page, '4');
  await page.goBack();
  await expect(detailPane(page)).toBeHidden();
  await expect(page.getByRole('tree', { name: 'Outline' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('switch', { name: 'Strict import' })).toBeVisible();
  expect(await overflow()).toBe(0);
  await expectAccessible(page);
});

test('at 390 px the header’s buttons share one row, and the menu has the rest', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openSample(page);
  const more = page.getByRole('button', { name: 'More for this session' });
  const { y } = (await more.boundingBox())!;
  for (const name of ['Resume', 'Share']) {
    const button = page.getByRole('button', { name });
    await expect(button).toBeInViewport({ ratio: 1 });
    expect((await button.boundingBox())?.y, String(name)).toBe(y);
  }
  await more.click();
  await expect(page.getByRole('menuitem', { name: 'Print' })).toBeEnabled();
  await page.getByRole('menuitem', { name: 'Improve labels' }).click();
  await expect(page.getByRole('dialog', { name: 'Improve labels' })).toBeVisible();
});

test('in a small window the pane’s tabs stay inside it', async ({ page }) => {
  await page.setViewportSize({ width: 960, height: 700 });
  await openSample(page);
  await goToNode(page, '7');
  const tabs = detailPane(page).getByRole('tablist');
  await expect(tabs.getByRole('tab')).toHaveCount(4);
  expect(await tabs.evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
});

test('arrows work at once, and keys typed while a session loads are not lost', async ({ page }) => {
  await importText(page, String(longLog(2)));
  await page.keyboard.press('2');
  await page.keyboard.press('ArrowDown');
  await expect(selectedNode(page)).toHaveAttribute('data-number', '1.1');
  await page.reload();
  await expect(page.getByRole('link', { name: 'Coppice' })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('nslow');
  await expect(page.getByLabel('Private note')).toHaveValue('slow');
  await expect(selectedNode(page)).toHaveAttribute('data-number', '1.2');
});

test('a reload and Back keep folds, filters, the scroll and a closed pane', async ({ page }) => {
  await importText(page, String(longLog(200)));
  for (const key of ['2', 'Shift+ArrowRight', 'Shift+E', 'Escape']) await page.keyboard.press(key);
  const tree = page.getByRole('tree', { name: 'Outline' });
  const state = () => tree.evaluate(({ scrollTop, scrollHeight }) => [scrollTop, scrollHeight]);
  await expect(detailPane(page)).toBeHidden();
  await tree.hover();
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => (await state())[0]).toBe(400);
  const left = await state();
  await page.reload();
  await expect.poll(state).toEqual(left);
  await expect(page.getByTestId('show')).toContainText('errors');
  await expect(detailPane(page)).toBeHidden();
  await page.getByRole('link', { name: 'Library' }).click();
  await expect(page.getByTestId('library-row')).toBeVisible();
  await page.goBack();
  await expect.poll(state).toEqual(left);
});
