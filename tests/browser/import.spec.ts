import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import {
  expect,
  expectAccessible,
  importEnds,
  importFiles,
  importText,
  logFile,
  openSample,
  palette,
  test,
} from './support';

const logOf = (id: string, prompt: string) =>
  new ClaudeLog(id).turn(prompt).prompt('Test it').run('npm test', 'boom', true).reply('No.');
const status = (page: Page) => page.getByTestId('import-status');
const title = (page: Page) => page.getByRole('heading', { level: 1 });

async function deleteOpenSession(page: Page) {
  await palette(page, 'Delete session');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Drop logs here')).toBeVisible();
}

test('the empty page leads to the sample, with its figures final at done', async ({ page }) => {
  await expect(status(page)).toHaveAttribute('data-state', 'idle');
  await expectAccessible(page);
  await openSample(page);
  const figures = await page
    .locator('data')
    .evaluateAll((all) => all.map((data) => [data.dataset.testid, data.getAttribute('value')]));
  expect(Object.fromEntries(figures)).toMatchObject({
    'stat-prompts': '13',
    'stat-toolErrors': '5',
    'stat-branchPoints': '1',
    'stat-compactions': '1',
  });
  await expectAccessible(page);
});

test('a log can be dropped or pasted', async ({ page }) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], 'dropped.txt'));
      return data;
    },
    `${logOf('a', 'Dropped one')}`,
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await importEnds(page);
  await expect(title(page)).toHaveText('Dropped one');
  await expect(page.getByTestId('stat-compactions')).toHaveAttribute('value', '0');

  await page.evaluate((text) => navigator.clipboard.writeText(text), `${logOf('b', 'Pasted one')}`);
  await page.keyboard.press('ControlOrMeta+v');
  await expect(title(page)).toHaveText('Pasted one');
});

test('an empty or foreign file fails with its cause and changes nothing', async ({ page }) => {
  await importFiles(page, logFile('', 'empty.jsonl'), 'failed');
  await expect(status(page)).toContainText(/empty\.jsonl .*empty/i);
  await importFiles(page, logFile('name,size\na,1\n', 'table.csv'), 'failed');
  await expect(status(page)).toContainText(/table\.csv .*not/i);
  await expect(page.getByText('Drop logs here')).toBeVisible();
});

test('a broken line is reported by number, and refused when strict', async ({ page }) => {
  const broken = (id: string) => `${logOf(id, 'Has a bad line')}`.replace('\n', '\n{"type":\n');
  await importText(page, broken('a'));
  await palette(page, 'import’s report');
  await expect(page.getByRole('dialog')).toContainText(/Line 2\s*Broken line/);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('switch', { name: 'Strict import' }).check();
  await importFiles(page, logFile(broken('b')), 'failed');
  await expect(status(page)).toContainText(/line 2/i);
});

test('a deleted session comes back from its file, and from its folder only when asked', async ({
  page,
}, info) => {
  const folder = info.outputPath('logs');
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/a.jsonl`, `${logOf('a', 'Comes back')}`);
  await importFiles(page, `${folder}/a.jsonl`);
  await deleteOpenSession(page);
  await importFiles(page, `${folder}/a.jsonl`);
  await deleteOpenSession(page);

  await page.getByTestId('open-folder').setInputFiles(folder);
  await expect(status(page)).toContainText('that you deleted');
  await expect(page.getByText('Drop logs here')).toBeVisible();
  await status(page).getByRole('button', { name: 'Report' }).click();
  await page.getByRole('button', { name: 'Bring the deleted sessions back' }).click();
  await expect(title(page)).toHaveText('Comes back');
});

test('Cancel stores nothing, and the next import works', async ({ page }) => {
  // Pressed as soon as it is drawn, so that the size of the log does not matter.
  await status(page).evaluate((element) => {
    new MutationObserver((_, observer) => {
      element.querySelector('button')?.click();
      observer.disconnect();
    }).observe(element, { attributeFilter: ['data-state'] });
  });
  await page.getByTestId('open-files').setInputFiles(logFile(`${logOf('a', 'Cancelled')}`));
  await expect(status(page)).toContainText('Import cancelled');
  await importText(page, `${logOf('b', 'Kept')}`);
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Cancelled');
  await expect(page.getByRole('group', { name: 'Sessions' })).toHaveCount(0);
});

test('unavailable storage and a refused clipboard are named', async ({ page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    navigator.clipboard.write = () => Promise.reject(new DOMException('', 'NotAllowedError'));
  });
  await page.reload();
  await expect(page.getByRole('alert').first()).toContainText('Allow site data');
  await page.getByRole('combobox', { name: 'Find the logs of' }).selectOption('Codex');
  await page.getByRole('button', { name: 'Copy the path for Codex' }).click();
  await expect(page.getByText('refused access to the clipboard')).toBeVisible();
});

test('the empty page shows where an agent’s logs are, and opens that folder', async ({ page }) => {
  await page.getByRole('radio', { name: 'SSH host' }).click();
  await expect(page.getByTestId('log-location')).toContainText('ssh HOST');
  await page.getByRole('radio', { name: 'This computer' }).click();
  await page.getByRole('combobox', { name: 'Find the logs of' }).selectOption('Copilot Chat');
  await expect(page.getByTestId('log-location')).toContainText('workspaceStorage');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose this folder' }).click();
  await (await chooser).setFiles('tests/fixtures/logs/cursor');
  await expect(page.getByTestId('unknown-outcomes')).toHaveText('results not logged');
});

test('the message shortens a long title', async ({ page }) => {
  await importText(page, String(logOf('long', `Rename ${'every field, '.repeat(8)}`)));
  await expect(status(page)).toHaveText(/^\s*Imported “Rename .{40,53}…”\.\s*$/);
});

test.describe('on Windows', () => {
  test.use({ userAgent: 'Mozilla/5.0 (Windows NT 10.0; Win64; x64)' });

  test('the empty page gives that system’s folder, and a line for WSL', async ({ page }) => {
    await expect(page.getByTestId('log-location')).toHaveText('%USERPROFILE%\\.claude\\projects');
    await page.getByRole('radio', { name: 'WSL' }).click();
    await expect(page.getByTestId('log-location')).toContainText('wsl');
  });
});
