import type { Locator, Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { detailPane, expect, importEnds, logFile, test } from './support';
import { selectedNode } from './views-support';

const LOG = new ClaudeLog()
  .turn('Plan the checkout', 'Two steps.')
  .prompt('Store the carts')
  .edit('/home/dev/shop/cart.ts')
  .reply('Carts go into Postgres.')
  .turn('Ship it', 'Released.');

/** Presses Tab until the control has the focus, which must then be plain to see. */
async function tabTo(page: Page, control: Locator) {
  await expect(control).toBeVisible();
  const hasFocus = () => control.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 60 && !(await hasFocus()); presses++)
    await page.keyboard.press('Tab');
  await expect(control).toBeFocused();
  if ((await control.getAttribute('role')) !== 'tree')
    await expect(control).not.toHaveCSS('outline-style', 'none');
}

test('the main job takes no pointer: import, walk, read, find, and copy both briefs', async ({
  page,
}) => {
  const { keyboard } = page;
  const chooser = page.waitForEvent('filechooser');
  await tabTo(page, page.getByRole('button', { name: 'Open files' }).first());
  await keyboard.press('Enter');
  await (await chooser).setFiles(logFile(String(LOG)));
  await importEnds(page);

  await tabTo(page, page.getByRole('tree', { name: 'Map' }));
  await keyboard.press('End');
  await keyboard.press('Enter');
  await expect(detailPane(page)).toContainText('Turn 3');

  await keyboard.press('ControlOrMeta+f');
  await keyboard.type('postgres');
  await expect(page.getByTestId('find-status')).toContainText('1');
  await keyboard.press('Enter');
  await expect(page.getByTestId('transcript')).toContainText('Carts go into Postgres.');
  await expect(selectedNode(page)).toHaveAttribute('data-number', /^2/);
  await keyboard.press('Escape');

  const briefs: string[] = [];
  for (const [key, mode] of [
    ['c', 'Continue'],
    ['Shift+F', 'Fork'],
  ]) {
    await keyboard.press(key);
    await expect(page.getByRole('radio', { name: mode })).toBeChecked();
    const brief = page.getByTestId('resume-text');
    await expect(brief).toHaveValue(/Store the carts/);
    await tabTo(page, page.getByRole('button', { name: 'Copy brief' }));
    await keyboard.press('Enter');
    briefs.push(await brief.inputValue());
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe(briefs.at(-1));
  }
  expect(briefs[0]).not.toBe(briefs[1]);

  await tabTo(page, page.getByRole('link', { name: 'Picks' }));
  await keyboard.press('Enter');
  await tabTo(page, page.getByRole('link', { name: /Carts go into Postgres.*forked/ }));
  await keyboard.press('Enter');
  await expect(detailPane(page)).toContainText('Carts go into Postgres');
});
