import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/chromium';
import { ClaudeLog } from '../support/claude-log';
import { dumpStorage } from './dump';
import { button } from './privacy-support';
import { pick, status, writeLargeLog } from './reliability-support';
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

/** A running browser removes files as it goes. */
function contentOf(path: string) {
  try {
    return readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return Buffer.alloc(0);
  }
}

function filesWithWord(profile: string) {
  const spellings = [Buffer.from(WORD), Buffer.from(WORD, 'utf16le')];
  return readdirSync(profile, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => spellings.some((spelling) => contentOf(path).includes(spelling)));
}

test('a profile holds a session only in IndexedDB, and nowhere after Erase, Delete or Redact', async ({
  appUrl,
  launchOptions,
}) => {
  const profile = mkdtempSync(join(tmpdir(), 'coppice-profile-'));
  const visit = async (act: (page: Page) => Promise<void>) => {
    const context = await chromium.launchPersistentContext(profile, {
      ...launchOptions,
      // Only the whole browser keeps a history of titles.
      executablePath: findChromium(),
      serviceWorkers: 'allow',
    });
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
  const remove = (query: string, action: string) => async (page: Page) => {
    await store(page);
    await palette(page, query);
    if (action === 'Redact') await page.getByLabel('Text to redact').fill(WORD);
    await page.getByRole('dialog').getByRole('button', { name: action, exact: true }).click();
    await expect.poll(() => filesWithWord(profile)).toEqual([]);
  };
  try {
    const holders = await visit(store);
    expect(holders).not.toEqual([]);
    expect(holders.filter((path) => !path.includes('IndexedDB'))).toEqual([]);
    expect(await visit(erase)).toEqual([]);
    expect(await visit((page) => store(page).then(() => erase(page)))).toEqual([]);
    expect(await visit(remove('Delete session', 'Delete'))).toEqual([]);
    expect(await visit(remove('Redact text everywhere', 'Redact'))).toEqual([]);
  } finally {
    rmSync(profile, { recursive: true });
  }
});

test('the room that failed imports took comes back', async ({ appUrl, launchOptions }, info) => {
  // Only a profile on disk keeps deleted records.
  const context = await chromium.launchPersistentContext(info.outputPath('profile'), {
    ...launchOptions,
    serviceWorkers: 'block',
  });
  try {
    const page = await context.newPage();
    const { origin } = new URL(appUrl);
    const devTools = await context.newCDPSession(page);
    await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1e6 });
    const used = async () => (await devTools.send('Storage.getUsageAndQuota', { origin })).usage;
    const path = writeLargeLog();
    await page.goto(appUrl);
    // Each attempt writes over 50 KB before it fails.
    for (let attempt = 0; attempt < 3; attempt++) {
      await page.reload();
      await pick(page, path);
      await expect(status(page)).toContainText('storage is full');
    }
    await expect.poll(used).toBeLessThan(100_000);
    await importText(page, `${log()}`);
  } finally {
    await context.close();
  }
});
