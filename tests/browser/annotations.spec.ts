import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importText,
  palette,
  test,
} from './support';

const heading = (page: Page) => detailPane(page).getByRole('heading', { level: 2 }).first();
const star = (page: Page) => detailPane(page).getByRole('button', { name: 'Star', exact: true });

async function answer(page: Page, text: string) {
  await page.getByRole('dialog').getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

test('a star, a name and a note survive a longer import and a reload', async ({ page }) => {
  const log = new ClaudeLog().turn('One').turn('Two');
  await importText(page, `${log}`);
  await goToNode(page, '2', 'Notes');
  await page.keyboard.press('s');
  await page.keyboard.press('r');
  await answer(page, 'The good one');
  await expect(heading(page)).toHaveText('The good one');
  const token = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  await page.getByLabel('Private note').fill(`Try ${token} again`);
  await goToNode(page, '1', 'Notes');
  await expect(page.getByLabel('Private note')).toHaveValue('');
  await palette(page, 'Rename the session');
  await answer(page, 'My title');

  await importText(page, `${log.turn('Three')}`);
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('My title');
  await goToNode(page, '2', 'Notes');
  await expect(heading(page)).toHaveText('The good one');
  await expect(star(page)).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByLabel('Private note')).toHaveValue(/^Try \[.+\] again$/);
  await expectAccessible(page);
});

test('undo and redo go back more than 50 steps', async ({ page }) => {
  await importText(page, `${new ClaudeLog().turn('One')}`);
  await goToNode(page, '1', 'Notes');
  await page.keyboard.press('r');
  await answer(page, 'Renamed');
  for (let step = 0; step < 55; step++) await page.keyboard.press('s');
  for (let step = 0; step < 55; step++) await page.keyboard.press('ControlOrMeta+z');
  await expect(heading(page)).toHaveText('Renamed');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(heading(page)).toHaveText('One');
  await expect(star(page)).toHaveAttribute('aria-pressed', 'false');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(heading(page)).toHaveText('Renamed');
});

test('in a new tree, nodes are added, moved and deleted', async ({ page }) => {
  await palette(page, 'New empty tree');
  await answer(page, 'Plan');
  await page.getByRole('button', { name: 'Add a topic' }).click();
  await answer(page, 'Caching');
  await expect(heading(page)).toHaveText('Caching');
  await page.getByRole('button', { name: 'Add an insight' }).click();
  await answer(page, 'Expiry is hard');
  await expect(heading(page)).toHaveText('Expiry is hard');

  await page.keyboard.press('m');
  await page.getByRole('option', { name: 'Plan' }).click();
  await palette(page, 'Caching');
  await page.getByRole('button', { name: 'Delete node' }).click();
  await expect(heading(page)).toHaveText('Plan');
  await palette(page, 'Expiry');
  await expect(heading(page)).toHaveText('Expiry is hard');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('Undone: Delete “Caching”')).toBeVisible();
  await palette(page, 'Caching');
  await expect(heading(page)).toHaveText('Caching');
});

test('a topic of an Entree tree can be rewritten', async ({ page }) => {
  const node = (id: string, parentId: string | null, children: string[]) => ({
    id,
    label: id,
    content: `About ${id}`,
    parentId,
    children,
  });
  const nodes = { Start: node('Start', null, ['Queues']), Queues: node('Queues', 'Start', []) };
  await importText(page, JSON.stringify({ id: 't', title: 'Ideas', rootId: 'Start', nodes }));
  await palette(page, 'Queues');
  await detailPane(page).getByRole('tab', { name: 'Notes' }).click();
  const text = page.getByRole('textbox', { name: 'Text' });
  await expect(text).toHaveValue('About Queues');
  await text.fill('Not needed');
  await text.blur();
  await page.keyboard.press('s');
  await expect(star(page)).toHaveAttribute('aria-pressed', 'true');
  await page.reload();
  await expect(text).toHaveValue('Not needed');
});
