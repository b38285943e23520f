import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { serveBuild } from '../support/server';

export { expect };

/** `page` starts on the empty page of build/, and the test fails on any uncaught error in it. */
export const test = base.extend<object, { appUrl: string }>({
  appUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serveBuild();
      await use(server.url);
      server.stop();
    },
    { scope: 'worker' },
  ],
  page: async ({ page, appUrl }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await page.goto(appUrl);
    await expect(page.getByTestId('import-status')).toBeAttached();
    await use(page);
    expect(errors).toEqual([]);
  },
});

type Files = Parameters<Page['setInputFiles']>[1];

export async function importEnds(page: Page, state = 'done') {
  const status = page.getByTestId('import-status');
  await expect(status).toHaveAttribute('data-state', /done|failed/, { timeout: 60_000 });
  expect(await status.getAttribute('data-state'), (await status.textContent()) ?? '').toBe(state);
}

/** Picks files, by path or as buffers, and waits until they are stored. */
export async function importFiles(page: Page, files: Files, state = 'done') {
  await page.getByTestId('open-files').setInputFiles(files);
  await importEnds(page, state);
}

export const logFile = (text: string, name = 'log.jsonl') => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(text),
});

export const importText = (page: Page, text: string, name?: string) =>
  importFiles(page, logFile(text, name));

/** Opens the sample session from the empty page. */
export async function openSample(page: Page) {
  await page.getByRole('button', { name: 'Try a sample session' }).click();
  await importEnds(page);
}

/** Types into the palette and takes its first item: a command's title, `7` or `7 fork`. */
export async function palette(page: Page, query: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(query);
  await page.keyboard.press('Enter');
}

/** Picks an item of the header's menu (`session-menu`) or of the toolbar's (`show`). */
export async function fromMenu(page: Page, testid: string, name: string | RegExp) {
  await page.getByTestId(testid).click();
  await page.getByRole('menuitem', { name }).click();
}

export const detailPane = (page: Page) => page.getByRole('region', { name: 'Detail' });

export const nodeNumbered = (page: Page, number: string) =>
  page.locator(`[data-testid="node"][data-number="${number}"]`);

/** Selects a node by its number, and shows one of the pane's tabs if it is named. */
export async function goToNode(page: Page, number: string, tab?: string) {
  await palette(page, number);
  await expect(detailPane(page).locator('p').first()).toContainText(` ${number}`);
  if (tab) await detailPane(page).getByRole('tab', { name: tab }).click();
}

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}
