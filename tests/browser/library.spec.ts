import type { Page } from '@playwright/test';
import { ClaudeLog } from '../support/claude-log';
import { expect, expectAccessible, importFiles, logFile, test } from './support';

const rows = (page: Page) => page.getByTestId('library-row');
const titles = (page: Page) => rows(page).getByRole('link');
const grid = (page: Page) => page.getByRole('treegrid', { name: 'Sessions' });
const files = (logs: unknown[]) => logs.map((log, index) => logFile(String(log), `${index}.jsonl`));

const inFolder = (id: string, cwd: string, minutes: number) =>
  new ClaudeLog(id, { cwd }).wait(minutes);

const LOGS = [
  inFolder('aa11', '/home/dev/shop', 40)
    .turn('Move checkout')
    .turn('Add retries', 'Retries are in.'),
  inFolder('bb22', '/home/dev/shop/.claude/worktrees/tax', 30).turn('Fix the tax rate'),
  inFolder('cc33', 'D:\\blog', 20)
    .prompt('Audit the links')
    .call('Task', { prompt: 'Check them' })
    .result('Fine', { details: { agentId: 'a1' } }),
  [
    {
      type: 'session',
      version: 3,
      id: 'dd44',
      timestamp: '2026-01-05T10:00:00Z',
      cwd: '/home/dev/shop',
    },
    {
      type: 'message',
      id: 'm1',
      parentId: null,
      timestamp: '2026-01-05T10:00:01Z',
      message: { role: 'user', content: 'Bump the version' },
    },
  ]
    .map((record) => `${JSON.stringify(record)}\n`)
    .join(''),
];

test('sessions are grouped by project and worktree, with their last exchange at hand', async ({
  page,
}) => {
  await importFiles(page, files(LOGS));
  await expect(grid(page).getByRole('row')).toHaveText([
    /shop\s+3 sessions/,
    /~\/shop/,
    /Move checkout\s+Claude Code\s+main\s+claude-test\s+2 prompts/,
    /Bump the version\s+Pi/,
    /Worktree tax/,
    /Fix the tax rate/,
    /blog\s+1 session/,
    /Audit the links\s+Missing: 1 subagent log/,
  ]);
  const glance = page.getByRole('region', { name: 'At a glance' });
  await rows(page).last().hover();
  await expect(glance).toContainText('Not imported yet: 1 subagent log');
  await grid(page).focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(glance).toContainText(/Add retries.*Retries are in\./s);
  await expect(page.getByTestId('storage-use')).toContainText(/\d [KM]B stored/);
  await expectAccessible(page);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 800 });
  await page.keyboard.press('Space');
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('filters, sorts and finds by the start of an id', async ({ page }) => {
  await importFiles(page, files(LOGS));
  await page.getByRole('button', { name: 'By project' }).click();
  await page.getByLabel('Sort').selectOption('By name');
  await expect(titles(page)).toHaveText([/^Audit/, /^Bump/, /^Fix/, /^Move/]);
  await page.getByLabel('Project', { exact: true }).selectOption('shop');
  await page.getByLabel('Agent', { exact: true }).selectOption('Claude Code');
  await expect(titles(page)).toHaveText([/^Fix/, /^Move/]);
  await page.getByLabel('Date').selectOption('Between…');
  await page.getByLabel('Last day').fill('2026-02-01');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows(page)).toHaveCount(4);

  await page.keyboard.press('/');
  await page.keyboard.type('BB2');
  await expect(titles(page)).toHaveText([/^Fix/]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Fix the tax rate');
});

test('renames, stars, opens and deletes by keyboard alone', async ({ page }) => {
  await importFiles(page, files(LOGS));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await grid(page).focus();
  await press('End', 's', 'r');
  await page.getByRole('dialog').getByRole('textbox').fill('Link audit');
  await press('Enter');
  await expect(page.getByRole('button', { name: 'Star Link audit' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Link audit');
  await page.goBack();
  await expect(grid(page)).toBeFocused();
  await press('ArrowLeft');
  await expect(rows(page)).toHaveCount(3);
  await press('ArrowRight', 'Home', 'Space', 'Delete');

  const question = page.getByRole('dialog');
  await expect(question).toContainText('Delete 3 sessions?');
  await press('Escape');
  await expect(rows(page)).toHaveCount(4);
  await press('Delete');
  await question.getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(titles(page)).toHaveText(['Link audit']);
  await page.reload();
  await page.getByRole('button', { name: 'Starred' }).click();
  await expect(titles(page)).toHaveText(['Link audit']);
});

test('a ticked session that a filter hides is not deleted', async ({ page }) => {
  await importFiles(page, files(LOGS));
  await rows(page).first().getByRole('checkbox').click();
  await rows(page)
    .last()
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });
  await expect(page.getByRole('button', { name: 'Delete 4 sessions…' })).toBeVisible();
  await page.getByLabel('Agent', { exact: true }).selectOption('Pi');
  await page.getByRole('button', { name: 'Delete 1 session…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows(page)).toHaveCount(3);
});

test('only a recent session is called working, and the browser is asked to keep the library', async ({
  page,
}) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => !!(document.body.dataset.asked = 'yes');
  });
  const now = new ClaudeLog('now', { timestamp: new Date().toISOString() });
  const logs = [now, new ClaudeLog('then')].map((log) =>
    log.prompt('Build it').call('Bash', { command: 'make' }),
  );
  await importFiles(page, files(logs));
  await expect(rows(page).first()).toContainText('working');
  await expect(rows(page).last()).not.toContainText('working');
  await expect(page.locator('body')).toHaveAttribute('data-asked', 'yes');
});

test('a long library draws only the rows in view', async ({ page }) => {
  const logs = Array.from({ length: 90 }, (_, n) =>
    new ClaudeLog(`s${n}x`).wait(-n).turn(`Task ${n}`),
  );
  await importFiles(page, files(logs));
  await expect(titles(page).first()).toHaveText('Task 0');
  expect(await rows(page).count()).toBeLessThan(50);
  await grid(page).press('End');
  await expect(titles(page).last()).toHaveText('Task 89');
  await expect(rows(page).last()).toBeInViewport();
});
