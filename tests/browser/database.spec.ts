import { readFileSync } from 'node:fs';
import { AgentFolder } from './live-support';
import { expect, importFiles, test } from './support';

const [DATABASE, LOG] = ['', '-wal'].map(
  (ending) => `tests/fixtures/databases/opencode.db${ending}`,
);

test('a database is read by SQLite, which is loaded only then', async ({ page }) => {
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await importFiles(page, DATABASE);
  await expect(page.getByTestId('import-status')).toContainText('came without opencode.db-wal');
  await expect(page.getByTestId('library-row')).toHaveCount(2);
  await importFiles(page, [DATABASE, LOG]);
  await expect(page.getByTestId('import-status')).toContainText(/Updated.*Page orders/);
  expect(scripts.filter((url) => url.includes('.wasm'))).toEqual([]);
});

test('a followed database brings what its log gains', async ({ page }) => {
  const folder = new AgentFolder(page);
  await folder.write('opencode.db', readFileSync(DATABASE));
  await folder.connect();
  await page.goto(`${page.url().split('#')[0]}#/library`);
  await page.getByTestId('library-row').filter({ hasText: 'Page orders' }).click();
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '1');
  await folder.write('opencode.db-wal', readFileSync(LOG));
  await expect(page.getByTestId('stat-prompts')).toHaveAttribute('value', '2');
});
