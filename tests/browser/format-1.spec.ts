import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { detailPane, expect, goToNode, importFiles, test } from './support';

const dump = JSON.parse(readFileSync('tests/fixtures/format-1/database.json', 'utf8'));
const recordsOf = (store: string) =>
  dump.stores.find(({ name }) => name === store).records.map(({ value }) => value);

/** Both fixtures hold the same library. */
async function expectWholeLibrary(page: Page) {
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  const sessions = recordsOf('sessions');
  expect(sessions).toHaveLength(4);
  for (const { id, title, format, stats } of sessions) {
    await page.evaluate((hash) => (location.hash = hash), `#/s/${id}/outline`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    for (const name of ['prompts', 'toolCalls'])
      await expect(page.getByTestId(`stat-${name}`)).toHaveAttribute('value', `${stats[name]}`);
    if (format === 'own-tree')
      await expect(page.getByTestId('node').last()).toContainText('Moon phases');
    if (format !== 'claude-code') continue;
    await goToNode(page, '1', 'Notes');
    await expect(page.getByLabel('Private note')).toHaveValue('Ask about leap seconds.');
    await detailPane(page).getByRole('tab', { name: 'Resume' }).click();
    await expect(page.getByTestId('resume-text')).toHaveValue(/coppice origin/);
  }
  await expect(page.getByRole('link', { name: 'Picks' })).toBeVisible();
}

test('a backup of format 1 restores whole', async ({ page }) => {
  await importFiles(page, 'tests/fixtures/format-1/backup.jsonl.gz');
  await expectWholeLibrary(page);
});

test('a database of format 1 opens whole', async ({ page, appUrl }) => {
  // A page of the same origin on which the app does not run.
  await page.goto(new URL('icon.svg', appUrl).href);
  await page.evaluate(async ({ name, version, stores }) => {
    indexedDB.deleteDatabase(name);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, indexes, records } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
      }
    };
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    opening.result.close();
  }, dump);
  await page.goto(appUrl);
  await expectWholeLibrary(page);
});
