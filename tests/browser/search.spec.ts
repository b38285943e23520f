import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { dumpStorage } from './dump';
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

const OLDER = new ClaudeLog('older')
  .prompt('Why does the webhook time out? 결제가 느려요')
  .run('curl localhost/hook', 'webhook: <b>504</b>', true)
  .edit('/shop/src/hook.ts')
  .reply('The webhook waits on the database.')
  .turn('Write it down', 'Noted the webhook limit.')
  .turn('Test the webhook', 'Both webhooks pass.');
const NEWER = new ClaudeLog('newer')
  .wait(60)
  .prompt('Tidy the logs')
  .run('ls', 'webhook.log')
  .call('Edit', { file_path: '/shop/src/hook.ts', old_string: 'a', new_string: 'b' })
  .deny();

const hits = (page: Page) => page.getByTestId('search-hit');

async function openSearch(page: Page) {
  await importFiles(page, [logFile(String(OLDER), 'a.jsonl'), logFile(String(NEWER), 'b.jsonl')]);
  await page.getByRole('link', { name: 'Search', exact: true }).click();
}

async function search(page: Page, query: string) {
  await page.getByTestId('search-input').fill(query);
  await expect(page.getByTestId('search-status')).toHaveAttribute('data-state', 'done');
}

test('hits are grouped by session, conversation first, and open at their node', async ({
  page,
}) => {
  await openSearch(page);
  await expect(page.getByTestId('search-input')).toBeFocused();
  await expectAccessible(page);
  await search(page, 'EBHOO');
  await expect(page.getByTestId('search-status')).toHaveText('7 hits in 2 sessions.');
  await expect(page.getByTestId('search-session')).toHaveText([
    /^Why does.*6 hits/s,
    /^Tidy.*1 hit/s,
  ]);
  await expect(hits(page).first().locator('mark')).toHaveText('ebhoo');
  await expect(page.locator('[data-part=work]')).toHaveText([
    /webhook: <b>504<\/b>/,
    /webhook\.log/,
  ]);
  await expectAccessible(page);

  await page.getByTestId('search-more').click();
  await expect(hits(page)).toHaveCount(7);
  await page.getByTestId('search-input').press('Enter');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(detailPane(page)).toContainText('webhook: <b>504</b>');
  await page.goBack();
  await expect(page.getByRole('treegrid')).toBeFocused();
  await expect(hits(page)).toHaveCount(7);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});

test('filters answer which sessions changed a file, and what failed', async ({ page }) => {
  await openSearch(page);
  await search(page, 'file:hook.ts');
  await expect(page.getByTestId('search-session')).toHaveText([/^Why does/]);
  await search(page, 'is:error');
  await expect(hits(page)).toHaveText([/Failed\s+Edit/, /Failed\s+Bash/]);
  await search(page, 'is:prompt 느려');
  await expect(hits(page)).toHaveCount(1);
  await search(page, 'agent:codex webhook');
  await expect(page.getByTestId('search-status')).toHaveText('No hits.');
  await page.getByTestId('search-input').fill('is:open');
  await expect(page.getByTestId('search-status')).toContainText('error, prompt or correction');
});

test('the query is never in the URL or in storage', async ({ page }) => {
  await openSearch(page);
  await search(page, 'WEBHOOK WAITS');
  await hits(page).click();
  await expect(detailPane(page)).toContainText('waits on the database');
  const kept = await page.evaluate(() =>
    JSON.stringify([location.href, history.state, localStorage, sessionStorage]),
  );
  expect(kept + (await dumpStorage(page))).not.toContain('WAITS');
  await page.goBack();
  expect(page.url()).toMatch(/#\/search$/);
  await page.reload();
  await expect(page.getByTestId('search-input')).toHaveValue('');
});

test('a note is found from the palette, and so is a log that arrives later', async ({ page }) => {
  await importText(page, String(OLDER));
  await goToNode(page, '2', 'Notes');
  await detailPane(page)
    .getByRole('textbox', { name: /note/i })
    .fill('Ask Zanzibar about the logs');
  await page.keyboard.press('Tab');
  await palette(page, 'zanzibar');
  await expect(hits(page)).toHaveText([/2\s+Your note\s+Ask Zanzibar/]);
  await search(page, 'logs');
  await importText(page, String(NEWER));
  await page.keyboard.press('ControlOrMeta+Shift+f');
  await expect(page.getByTestId('search-status')).toHaveText('2 hits in 2 sessions.');
});

test('Ctrl+F steps through a session in reading order', async ({ page }) => {
  await importText(page, String(OLDER));
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('webhook');
  const [status, hit] = [page.getByTestId('find-status'), page.getByTestId('find-hit')];
  const texts = ['time out', '504', 'waits on', 'Noted', 'Test the', 'Both'];
  for (const [index, text] of texts.entries()) {
    await expect(status).toHaveText(`${index + 1} of 6`);
    await expect(hit).toContainText(text);
    await expect(detailPane(page)).toContainText(text);
    await page.keyboard.press('Enter');
  }
  await expect(status).toHaveText('1 of 6');
  await page.keyboard.press('Shift+Enter');
  await expect(status).toHaveText('6 of 6');
  await expectAccessible(page);
  await page.keyboard.type('zz');
  await expect(status).toHaveText('No hits');
  await page.keyboard.press('Escape');
  await expect(page.getByTestId('find-input')).toBeHidden();
  await expect(detailPane(page)).toBeVisible();
});

test('a hit deep in a long step is on screen, from a click and from its link', async ({ page }) => {
  const log = new ClaudeLog().prompt('Go');
  for (let count = 0; count < 12; count++)
    log.run(`echo ${count}`, count === 7 ? 'the quokka' : 'a line\n'.repeat(30), true);
  await importText(page, String(log.reply('Done.')));
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await search(page, 'quokka');
  const link = await hits(page).getByRole('link').getAttribute('href');
  const match = detailPane(page).getByText('the quokka');
  await hits(page).click();
  await expect(match).toBeInViewport();

  const tab = await page.context().newPage();
  await tab.goto(new URL(link!, page.url()).href);
  await expect(detailPane(tab).getByText('the quokka')).toBeInViewport();

  await page.keyboard.press('Escape');
  await expect(match).toBeHidden();
  await page.evaluate((link) => (location.hash = link!), link);
  await expect(match).toBeInViewport();
});

test('Back returns to a hit far down, after it was starred', async ({ page }) => {
  const logs = Array.from({ length: 30 }, (_, index) =>
    logFile(String(new ClaudeLog(`s${index}`).turn(`Mend webhook ${index}.`)), `${index}.jsonl`),
  );
  await importFiles(page, logs);
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await search(page, 'webhook');
  await page.getByTestId('search-input').press('Enter');
  await page.keyboard.press('End');
  const current = () =>
    page.getByRole('treegrid').evaluate((grid) => {
      const row = document.getElementById(grid.getAttribute('aria-activedescendant')!);
      return { text: row?.textContent, top: row?.getBoundingClientRect().top };
    });
  await expect.poll(async () => (await current()).top).toBeGreaterThan(500);
  const left = await current();
  await page.keyboard.press('Enter');
  const star = detailPane(page).getByRole('button', { name: 'Star', exact: true });
  await star.click();
  await expect(star).toHaveAttribute('aria-pressed', 'true');
  await page.goBack();
  await expect.poll(current).toEqual(left);

  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('Mend webhook 17.');
});
