import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { dumpStorage } from './dump';
import { button } from './privacy-support';
import { expect, importText, palette, test } from './support';

/** No four letters of it repeat, so the browser's compression leaves its first copy whole. */
const WORD = 'Zyxqvumbrajk';
const log = () => new ClaudeLog().turn(`Set up ${WORD}`);

test('redacted text leaves the search page, and stays out of later turns', async ({ page }) => {
  await importText(page, `${log()}`);
  await page.evaluate(() => (location.hash = '#/search'));
  await page.getByTestId('search-input').fill(WORD);
  await expect(page.getByTestId('search-hit').first()).toBeVisible();
  await palette(page, 'Redact text everywhere');
  await page.getByLabel('Text to redact').fill(WORD);
  await expect(page.getByRole('dialog')).toContainText('will change');
  await button(page, 'Redact').click();
  await expect(page.getByTestId('search-status')).toHaveText('No hits.');
  await importText(page, `${log().turn(`Visit ${WORD} again`)}`);
  const stored = await dumpStorage(page);
  expect(stored).toContain('Visit [REDACTED:word#1] again');
  expect(stored).not.toContain(WORD);
});

test('masking stays off when its preview is cancelled', async ({ page }) => {
  await importText(page, `${log()}`);
  await palette(page, 'Go to Settings');
  const masking = page.getByRole('switch', { name: 'Mask personal data everywhere' });
  await masking.click();
  await button(page, 'Cancel').click();
  await expect(masking).not.toBeChecked();
});

function filesWithWord(profile: string) {
  const spellings = [Buffer.from(WORD), Buffer.from(WORD, 'utf16le')];
  return readdirSync(profile, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => spellings.some((spelling) => readFileSync(path).includes(spelling)));
}

test('a profile holds a session only in IndexedDB, and nowhere after Erase', async ({
  appUrl,
  launchOptions,
}) => {
  const profile = mkdtempSync(join(tmpdir(), 'coppice-profile-'));
  const visit = async (act: (page: Page) => Promise<void>) => {
    const context = await chromium.launchPersistentContext(profile, launchOptions);
    try {
      const page = await context.newPage();
      await page.goto(appUrl);
      await expect(page.getByTestId('import-status')).toBeAttached();
      await act(page);
    } finally {
      await context.close();
    }
    return filesWithWord(profile);
  };
  const store = async (page: Page) => {
    await importText(page, `${log()}`);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(WORD);
  };
  const erase = async (page: Page) => {
    await palette(page, 'Erase everything');
    await Promise.all([page.waitForEvent('load'), button(page, 'Erase everything').click()]);
    await expect(button(page, 'Try a sample session')).toBeVisible();
  };
  try {
    const holders = await visit(store);
    expect(holders).not.toEqual([]);
    expect(holders.filter((path) => !path.includes('IndexedDB'))).toEqual([]);
    expect(await visit(erase)).toEqual([]);
    expect(await visit((page) => store(page).then(() => erase(page)))).toEqual([]);
  } finally {
    rmSync(profile, { recursive: true });
  }
});
