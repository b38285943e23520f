import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { dumpStorage, readStores } from './dump';
import { backUp, button, writeNote } from './privacy-support';
import {
  detailPane,
  expect,
  expectAccessible,
  goToNode,
  importFiles,
  importText,
  logFile,
  palette,
  test,
} from './support';

const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

const shop = () =>
  new ClaudeLog()
    .turn('Set up Quokkaburg', 'Write to mk@corp-mail.io about Quokkaburg.')
    .prompt('Deploy it')
    .run('cat .env', `GITHUB_TOKEN=${TOKEN}\nDB_PASSWORD=${'hunter'}2-Zebra`)
    .reply('Deployed.');

const other = () => new ClaudeLog('session-2').turn('Move quokkaburg to Postgres');
const title = (page: Page) => page.getByRole('heading', { level: 1 });

test('lists what was removed, and goes to its place', async ({ page }) => {
  await importText(page, `${shop()}`);
  await button(page, '2 secrets removed').click();
  const dialog = page.getByRole('dialog', { name: 'What was removed' });
  await expect(dialog.getByRole('heading', { level: 3 })).toHaveCount(2);
  await expect(dialog).not.toContainText('Zebra');
  await expectAccessible(page);
  await dialog
    .getByRole('button', { name: /2\.1 Tool output/ })
    .first()
    .click();
  await expect(detailPane(page)).toContainText('GITHUB_TOKEN=github-token #1');
});

test('a selection goes from the whole library and is stored nowhere', async ({ page }) => {
  await importText(page, `${other()}`);
  await importText(page, `${shop()}`, 'Quokkaburg.jsonl');
  await goToNode(page, '1');
  await writeNote(page, 'Remember Quokkaburg', () => dumpStorage(page));
  await detailPane(page).getByRole('tab', { name: 'Read' }).click();
  await detailPane(page)
    .locator('.markdown')
    .getByText('about Quokkaburg.')
    .evaluate((paragraph) => {
      const text = paragraph.lastChild!;
      const start = text.textContent!.indexOf('Quokkaburg');
      getSelection()!.setBaseAndExtent(text, start, text, start + 10);
    });
  await page.keyboard.press('Shift');
  await button(page, 'Redact…').click();
  const dialog = page.getByRole('dialog', { name: 'Redact everywhere' });
  await expect(dialog.getByRole('textbox')).toHaveValue('Quokkaburg');
  await expect(dialog).toContainText('5 places in 2 sessions');
  await expectAccessible(page);
  await button(page, 'Redact').click();
  await expect(dialog).toBeHidden();
  await expect(title(page)).toHaveText('Set up [REDACTED:word#1]');

  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await importText(page, `${shop()}`, 'Quokkaburg.jsonl');
  const stored = await dumpStorage(page);
  expect(stored).toContain('Remember [REDACTED:word#1]');
  expect(stored).not.toMatch(/quokka/i);
});

test('words and the strict setting apply to what is stored, after a preview', async ({ page }) => {
  await importText(page, `${shop()}`);
  await palette(page, 'Go to Settings');
  await page.getByRole('switch', { name: 'Mask personal data everywhere' }).click();
  await expect(page.getByRole('dialog')).toContainText('4 places in 1 session');
  expect(await dumpStorage(page)).toContain('corp-mail');
  await button(page, 'Redact').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await dumpStorage(page)).not.toContain('corp-mail');

  await page.getByLabel('Words to remove').fill('Quokkaburg');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('2 places in 1 session');
  await button(page, 'Cancel').click();
  await expectAccessible(page);
  expect(JSON.stringify((await readStores(page)).talk)).toContain('Quokkaburg');
  expect((await backUp(page)).text).not.toMatch(/quokka/i);
});

test('offers to redact again what older rules stored', async ({ page }) => {
  await importText(page, `${other()}`);
  await page.evaluate(async (token) => {
    const opening = indexedDB.open('coppice');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('threads', 'readwrite');
    const threads = transaction.objectStore('threads');
    const reading = threads.getAll();
    reading.onsuccess = () => threads.put({ ...reading.result[0], rules: 0, fileName: token });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, TOKEN);
  await page.reload();
  const offer = page.getByText('This version finds more secrets');
  await expect(offer).toBeVisible();
  await button(page, 'Redact the library again…').click();
  await button(page, 'Redact').click();
  await expect(offer).toBeHidden();
  expect(await dumpStorage(page)).not.toContain(TOKEN);
});

test('erasing empties every store and tab, and a backup brings the library back', async ({
  page,
  context,
}) => {
  await importText(page, `${other()}`);
  await importText(page, `${shop()}`);
  await goToNode(page, '1');
  await writeNote(page, 'Remember this', () => dumpStorage(page));
  await palette(page, 'Use the dark theme');
  const backup = await backUp(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(title(second)).toHaveText('Set up Quokkaburg');

  await page.bringToFront();
  await palette(page, 'Erase everything');
  await Promise.all([
    page.waitForEvent('load'),
    second.waitForEvent('load'),
    button(page, 'Erase everything').click(),
  ]);
  for (const tab of [page, second]) await expect(button(tab, 'Try a sample session')).toBeVisible();
  expect(Object.values(await readStores(page)).flatMap(({ keys }) => keys)).toEqual([]);
  await second.close();

  const file = { ...logFile('', 'renamed.bin'), buffer: backup.buffer };
  await importFiles(page, file);
  await expect(page.getByText('Restored 2 sessions and 1 note or mark.')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  const { threads, marks } = await readStores(page);
  expect(marks.values).toMatchObject([{ note: 'Remember this' }]);
  await importFiles(page, file);
  await expect(page.getByText('2 sessions were here already.')).toBeVisible();
  expect((await readStores(page)).talk.keys).toEqual(
    threads.values.flatMap(({ chunks }) => chunks).sort(),
  );

  await importFiles(page, logFile(backup.text.slice(0, -200)), 'failed');
  await expect(page.getByTestId('import-status')).toContainText('cut short');
  await importFiles(page, logFile(backup.text.replace(/"version":\d+/, '"version":99')), 'failed');
  await expect(page.getByTestId('import-status')).toContainText('newer Coppice');

  await palette(page, 'Erase everything');
  await Promise.all([page.waitForEvent('load'), button(page, 'Erase everything').click()]);
  await importFiles(page, logFile(backup.text.slice(0, -200)), 'failed');
  await expect(page.getByTestId('import-status')).toHaveText(
    /read\. Restored 1 session[^.]*\.\s*$/,
  );
});

test('a cancelled restore leaves nothing half stored', async ({ page }) => {
  // Only a session of some megabytes is written before its commit.
  const log = shop();
  for (let run = 0; run < 80; run++) log.run(`cat part${run}`, `line ${run}\n`.repeat(5000));
  await importText(page, `${log}`);
  const { buffer } = await backUp(page);
  const before = await dumpStorage(page);
  // While the library's lock is held, a restore writes its chunks and then has to wait.
  await page.evaluate(
    () => void navigator.locks.request('coppice-library', () => new Promise(() => {})),
  );
  await page.getByTestId('open-files').setInputFiles({ ...logFile(''), buffer });
  await expect.poll(async () => (await readStores(page)).pending.keys).toHaveLength(1);
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Restore cancelled.')).toBeVisible();
  await expect.poll(() => dumpStorage(page)).toBe(before);
});
